"""/check, /fight, /stress and /panic at a Western table. Arguments skip the steps that they answer."""

from bot.views.typed import Typed
from bot.views.view import Screen
from bot.views.western import words
from bot.views.western.events import Nerves, Panics, Tests
from bot.views.western.fight import Fights, read_gang
from bot.views.western.words import WesternView
from rules.core.engine import Play, together
from rules.core.refusal import refuse
from rules.western.actions import MakeTest
from rules.western.panic import CallPanicTest
from rules.western.state import ATTRIBUTES
from rules.western.stress import AddStress
from rules.western.turn import Opening, StartFight


def typed(view: WesternView, command: str, arguments: str) -> Screen | Play:
    if command == "fight":
        return _fight(view, arguments) if arguments else Fights()
    text = Typed(arguments)
    named = text.named({fighter.name: fighter.id for fighter in view.state.characters if fighter.here})
    if text.word("words.everyone"):
        named = [fighter.id for fighter in view.state.standing if not fighter.run_by_gm]
    hidden = command != "stress" and text.word("words.secretly")
    attribute = text.one_of({f"words.western.{a}": a for a in ATTRIBUTES}) if command == "check" else None
    number = None if command == "panic" else text.number()
    text.done(f"western.usage.{command}")
    if command == "panic":
        return together(*(CallPanicTest(id, hidden) for id in named)) if named else Panics()
    if command == "stress":
        if number is None:
            return Nerves(*named[:1])
        return together(
            *(AddStress(id, number) for id in named or refuse("western.usage.stress", piece=arguments[:40]))
        )
    named = named or ([] if view.by_gm else [words.my_fighter(view).id])
    if not (named and attribute):
        return Tests(named[0] if named else 0, number or 0, hidden)
    return together(*(MakeTest(id, attribute, number or 0, hidden) for id in named))


def _fight(view: WesternView, arguments: str) -> Play:
    """An opening alone starts the fight. A gang joins it, and starts it if there is none."""
    text = Typed(arguments)
    openings: dict[str, Opening] = {"words.western.lull": "lull", "words.western.sudden": "sudden"}
    opening = text.one_of(openings)
    if opening and not text.rest:
        return StartFight(opening)
    gang = read_gang(text.rest if opening else arguments)
    return gang if view.state.fight else together(gang, StartFight(opening or "plain"))
