"""/check, /fight, /stress and /panic at a Western table. Arguments skip the steps that they answer."""

from bot.games.western import words
from bot.games.western.checks import Tests, spared
from bot.games.western.events import Nerves, Panics
from bot.games.western.fight import Fights, read_gang
from bot.games.western.words import WesternView
from bot.ui.typed import Named, Typed, says_only
from bot.ui.view import Screen
from rules.core.engine import Play, together
from rules.core.refusal import refuse
from rules.western.actions import MakeTest
from rules.western.panic import CallPanicTest
from rules.western.state import ATTRIBUTES, Fighter
from rules.western.stress import AddStress
from rules.western.turn import EndFight, Opening, StartFight


def typed(view: WesternView, command: str, arguments: str) -> Screen | Play:
    if command == "fight":
        return _fight(view, arguments) if arguments else Fights()
    return {"check": _check, "stress": _stress, "panic": _panic}[command](view, arguments)


def _check(view: WesternView, arguments: str) -> Screen | Play:
    text, named = _people(view, arguments)
    hidden = text.word("words.secretly")
    attribute = text.one_of({f"words.western.{a}": a for a in ATTRIBUTES})
    modifier = text.number() or 0
    text.word("words.western.filler")
    text.done("western.usage.check")
    if not (named or view.by_gm):
        named = [words.my_fighter(view)]
    if not named:
        return Tests(0, modifier, hidden, attribute or "")
    # Only the form can ask whether the test is against the unarmed target.
    if len(named) == 1 and (not attribute or spared(view, named[0], attribute)):
        return Tests(named[0].id, modifier, hidden)
    attribute = attribute or refuse("western.which_attribute")
    return together(*(MakeTest(fighter.id, attribute, modifier, hidden) for fighter in named))


def _stress(view: WesternView, arguments: str) -> Screen | Play:
    view.rules.gm_only()
    text, named = _people(view, arguments)
    amount = text.number()
    text.done("western.usage.stress")
    if amount is None and len(named) <= 1:
        return Nerves(named[0].id if named else 0)
    if amount is None or not named:
        refuse("western.name_and_number")
    return view.those_that_apply([AddStress(fighter.id, amount) for fighter in named])


def _panic(view: WesternView, arguments: str) -> Screen | Play:
    text, named = _people(view, arguments)
    hidden = text.word("words.secretly")
    text.done("western.usage.panic")
    if not named:
        return Panics(hidden)
    return view.those_that_apply([CallPanicTest(fighter.id, hidden) for fighter in named])


def _people(view: WesternView, arguments: str) -> tuple[Typed, list[Fighter]]:
    """Who is named, in the table's order, and the rest of the text."""
    text = Typed(arguments)
    ids = list(text.people([Named(fighter.id, fighter.name) for fighter in view.state.characters]))
    if text.word("words.everyone"):
        ids += [fighter.id for fighter in view.state.standing if not fighter.run_by_gm]
    return text, [fighter for fighter in view.state.characters if fighter.id in ids]


def _fight(view: WesternView, arguments: str) -> Play:
    """An opening alone starts the fight. A gang joins it, and starts it if there is none."""
    if says_only(arguments, "words.end"):
        return EndFight()
    text = Typed(arguments)
    openings: dict[str, Opening] = {"words.western.lull": "lull", "words.western.sudden": "sudden"}
    opening = text.one_of(openings)
    if opening and not text.rest:
        return StartFight(opening)
    gang = read_gang(text.rest if opening else arguments)
    return gang if view.state.fight else together(gang, StartFight(opening or "plain"))
