"""What a check may have at stake: a contest, a common effort, a clock. Typed, or in its panel."""

import re
from collections.abc import Awaitable, Callable, Iterator
from itertools import pairwise
from typing import Any, TypeVar, cast

from aiogram.fsm.state import State, StatesGroup

from bot.language import names
from bot.language.morphology import readings
from bot.language.names import Named
from bot.language.typed import Typed
from bot.language.words import words
from bot.ui.buttons import Button, Go, go
from bot.ui.caller import Caller
from bot.ui.flow import Flow, Next
from bot.ui.lines import quoted, said
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.texts import Html, short
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.checks import Call, Stakes
from rules.core.data import changed
from rules.core.events import GM, Audience, Event, Who
from rules.core.refusal import refuse
from rules.core.story.clocks import Clock
from rules.core.story.contests import ContestDecided, GroupDecided
from rules.core.story.people import Person

flow = Flow("stakes")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Next]])
# A step of the calling panel, which stands above this file.
_TERMS = "Calling:terms"


class Staking(StatesGroup):
    against = State()
    clock = State()


def with_stakes(handler: Handler) -> Handler:
    """For a game's /check: it reads what the stakes leave of the words, and its call is given the stakes."""

    async def staked(
        message: Any, prose: Prose, view: AnyView, caller: Caller, arguments: str, replied: int | None
    ) -> Next:
        given = {"view": view, "caller": caller, "arguments": arguments, "replied": replied}
        if not view.by_gm:
            view.my_character()
        limits.phrase(arguments, 2 * limits.PHRASE)
        rest, stakes, outsiders = _read(view, arguments)
        if not view.by_gm:
            # In a player's own check these words are its purpose.
            named_first = names.opening(rest, view.named(view.state.characters))
            return (
                refuse("gm_calls_contest")
                if stakes.against and named_first
                else await handler(message, **given)
            )
        plain = stakes == Stakes() and not outsiders
        read = await handler(message, **given | ({} if plain else {"arguments": rest}))
        drafts = [one for one in (read.draft if isinstance(read, Go) else [read]) if isinstance(one, Call)]
        if plain and not drafts:
            return read
        call = drafts[0] if drafts else Call()
        call = changed(
            call, characters=(*call.characters, *outsiders), stakes=stakes, purpose=prose(call.purpose)
        )
        if (stakes.against and not call.characters) or (
            plain and isinstance(read, Go) and read.step != _TERMS
        ):
            return Go("Calling:who", (call,))
        unsure = (
            (plain and isinstance(read, Go))
            or (call.hidden and not (plain or view.may(call)))
            or _tells_a_secret(view, call)
        )
        return Go(_TERMS, (call,)) if unsure else call

    return cast(Handler, staked)


def _read(view: AnyView, typed: str) -> tuple[str, Stakes, tuple[int, ...]]:
    """Also takes out the names of rollers who have no sheet, as the game does not know them."""
    text, clocks = Typed(typed), view.rules.story.clocks
    people = [Named(who.id, who.name) for who in _outsiders(view, GM if view.by_gm else view.reader)]
    everyone = [*view.named(c for c in view.state.characters if c.presence != "gone"), *people]
    named_clocks = [Named(clock.id, clock.name) for clock in clocks.all] if view.by_gm else []
    against = _after(text, "words.names.against", everyone) or (
        _second_of_two(text, everyone) if view.by_gm else 0
    )
    stakes = Stakes(against, _together(text))
    failure, success, either = (
        _clock_after(text, key, named_clocks)
        for key in ("words.on_failure", "words.on_success", "words.clock")
    )
    if clock := clocks.find(either):
        stakes = _ticking(stakes, clock)
    stakes = changed(stakes, on_failure=failure or stakes.on_failure, on_success=success or stakes.on_success)
    if view.by_gm:
        _refuse_unknown_stakes(text.rest, everyone)
    outsiders: list[int] = []
    found = names.addressed(text.rest, everyone) if people and names.opening(text.rest, everyone) else []
    for mention in reversed(found):
        if all(person in people for person in mention.people):
            outsiders.insert(0, _only(text.rest, mention))
            text.rest = f"{text.rest[: mention.start]} {text.rest[mention.end :]}"
    left = text.rest.replace(",", " ,").split()
    while outsiders and left and limits.fold(left[0]) in {",", *words("words.names.and")}:
        del left[0]
    return " ".join(left).replace(" ,", ",").strip(" ,;:"), stakes, tuple(outsiders)


def _refuse_unknown_stakes(text: str, people: list[Named]) -> None:
    """A clock or a rival that is not known must not pass for the purpose. «Украсть часы» is one."""
    typed = re.findall(r"[\w+-]+|[,;]", text)
    for place, (word, following) in enumerate(pairwise(typed)):
        before, after = (
            readings(limits.fold(one))[0] for one in (typed[place - 1] if place else "", following)
        )
        led = place and limits.fold(typed[place - 1]) in words("words.stake.before")
        an_object = before.is_verb or (not led and before.known and before.tags & {"ADJF", "PREP"})
        if limits.fold(word) in words("words.clock") | words("words.on_failure") | words("words.on_success"):
            name = next(
                (
                    one
                    for one in typed[place + 1 :]
                    if limits.fold(one) not in {",", *words("words.stake.between")}
                ),
                "",
            )
            if name and (name.istitle() or not (an_object or after.tags & {"PREP", "gent"}) or led):
                refuse("unknown_clock", piece=name[:40])
        elif (
            limits.fold(word) in words("words.names.against")
            and following.istitle()
            and names.addressed(text, people)
        ):
            refuse("unknown_rival", piece=following[:40])


def _tells_a_secret(view: AnyView, call: Call) -> bool:
    """Whether words typed behind the screen would tell the table of a secret clock or person."""
    story = view.rules.story
    things: list[Clock | Person] = [*story.clocks.all, *story.people.all]
    secret = [Named(thing.id, thing.name) for thing in things if thing.to == GM]
    return view.actor.behind_screen and not call.hidden and bool(names.mentions(call.purpose, secret))


def _together(text: Typed) -> bool:
    """«Вместе с…» belongs to the purpose."""
    pairs = pairwise(map(limits.fold, text.rest.split()))
    if any(word in words("words.together") and after in words("words.with") for word, after in pairs):
        return False
    return text.word("words.together")


def _after(text: Typed, key: str, known: list[Named]) -> int:
    """Takes one of these words with the name that follows it. With no name, it is part of the purpose."""
    for word in re.finditer(r"\w+", text.rest):
        following = text.rest[word.end() :]
        if limits.fold(word[0]) in words(key) and (mention := names.opening(following, known)):
            text.rest = (
                f"{text.rest[: word.start()].rstrip(' ,;')} {following[mention.end :].lstrip(' ,;:')}".strip()
            )
            return _only(following, mention)
    return 0


def _second_of_two(text: Typed, known: list[Named]) -> int:
    """«Состязание Кира и Борис»."""
    rest = Typed(text.rest)
    if not rest.word("words.contest") or len(sides := names.addressed(rest.rest, known)) != 2:
        return 0
    text.rest = rest.rest[: sides[0].end] + rest.rest[sides[1].end :]
    return _only(rest.rest, sides[1])


def _clock_after(text: Typed, key: str, known: list[Named]) -> int:
    """As `_after`, with the small words around: «если провал, то Тревога +1»."""
    leads, links = ("|".join(map(re.escape, words(f"words.stake.{side}"))) for side in ("before", "between"))
    keys = "|".join(map(re.escape, words(key)))
    pattern = rf"(?<!\w)(?:(?:{leads}) )?(?:{keys})(?!\w)(?:[ ,:—–-]|\+1(?!\d)|(?<= )(?:{links})(?= ))*"
    for words_before in re.finditer(pattern, text.rest, re.IGNORECASE):
        following = text.rest[words_before.end() :]
        if mention := names.opening(following, known):
            after = re.sub(r"^ ?\+1(?!\d)", "", following[mention.end :])
            if step := re.match(r" ?(\+\d+)", after):
                refuse("clock_by_one", piece=step[1])
            text.rest = f"{text.rest[: words_before.start()].rstrip(' ,;')} {after.lstrip(' ,;:')}".strip()
            return _only(following, mention)
    return 0


def _only(text: str, mention: names.Mention) -> int:
    """The refusal lists no names, as some of them may be secret."""
    if len(mention.people) > 1:
        refuse("which_one", piece=text[mention.start : mention.end])
    return mention.people[0].id


def _ticking(stakes: Stakes, clock: Clock) -> Stakes:
    """A lone clock ticks on a failure. In a chase the first is the party's, and ticks on a success."""
    if not clock.rival:
        return changed(stakes, on_failure=clock.id)
    return changed(stakes, on_success=min(clock.id, clock.rival), on_failure=max(clock.id, clock.rival))


def _outsiders(view: AnyView, reader: Audience) -> list[Who]:
    """Someone of the story who has entered a fight rolls as that fighter."""
    in_game, sheets = view.presenter.game.names(view.state), {c.id for c in view.state.characters}
    enemies = [Who(id, name) for name, id in in_game.items() if id not in sheets]
    return [*enemies, *(p.who for p in view.rules.story.people.seen_by(reader) if p.name not in in_game)]


def rollers(view: AnyView, call: Call, *ids: int) -> list[Who]:
    """A panel that names what the table has not seen moves to the private chat."""
    story = view.rules.story
    staked = [story.clocks.find(call.stakes.on_failure), story.clocks.find(call.stakes.on_success)]
    met = [story.people.find(id) for id in (*call.characters, call.stakes.against)]
    if any(thing and thing.to == GM for thing in (*staked, *met)):
        view.gm_secret()
    known = {id: name for name, id in view.presenter.game.names(view.state).items()}
    known |= {person.id: person.name for person in story.people.all}
    return [Who(id, known.get(id) or refuse("no_character")) for id in ids]


def summary(view: AnyView, call: Call) -> Iterator[Html]:
    stakes = call.stakes
    if _tells_a_secret(view, call):
        yield view.t("check.tells_a_secret")
    if stakes.against:
        yield view.t("check.summary_against", who=rollers(view, call, stakes.against))
    if stakes.together:
        yield view.t("event.core.GroupCalled")
    for clock_id, on_success in ((stakes.on_success, True), (stakes.on_failure, False)):
        if clock := view.rules.story.clocks.find(clock_id):
            yield view.t("event.core.ClockStaked", name=clock.name, on_success=on_success)


def ways(view: AnyView, call: Call) -> Iterator[Button]:
    if len(call.characters) == 1:
        if _rivals(view, call):
            yield view.to("button.against", go(Staking.against, call))
    else:
        together = not call.stakes.together
        yield view.to("button.together", _back(call, together=together, against=0), on=together)
    if view.rules.story.clocks.seen_by(view.reader):
        yield view.to("button.stake_clock", go(Staking.clock, call))


@flow.step(Staking.against)
def against(view: AnyView, call: Call) -> Page:
    view.rules.gm_only()
    offered = [view.button(short(who.name, 18), _back(call, against=who.id)) for who in _rivals(view, call)]
    nobody = view.to("button.no_contest", _back(call, against=0)) if call.stakes.against else None
    return Page([view.t("check.against_whom")], [*offered, nobody])


@flow.step(Staking.clock)
def clock(view: AnyView, call: Call) -> Page:
    view.rules.gm_only()
    offered, clocks = [], view.rules.story.clocks
    for one in clocks.seen_by(view.reader):
        if one.id < one.rival:
            chase = Go(_TERMS, (changed(call, stakes=_ticking(call.stakes, one)),))
            offered.append(
                view.to(
                    "button.stake_chase",
                    chase,
                    first=short(one.name),
                    second=short(clocks.get(one.rival).name),
                )
            )
        elif not (one.rival or one.full):
            offered.append(
                view.to(
                    "button.stake", _back(call, on_failure=one.id), on_success=False, name=short(one.name)
                )
            )
            offered.append(
                view.to("button.stake", _back(call, on_success=one.id), on_success=True, name=short(one.name))
            )
    if call.stakes.on_failure or call.stakes.on_success:
        offered.append(view.to("button.no_clock", _back(call, on_failure=0, on_success=0)))
    return Page([view.t("check.which_clock")], offered)


def contest_terms(view: AnyView, check: int) -> Html | None:
    """For a game's question, in place of the difficulty and the odds. None if the check is no contest."""
    if not (contest := view.rules.story.contests.contest(check)):
        return None
    seen = [score.total for score in contest.scores if score.who.id not in contest.unseen]
    return view.t("contest.to_beat", total=seen[0]) if seen else view.t("contest.terms")


def verdict(view: AnyView, event: Event) -> Html | None:
    if isinstance(event, GroupDecided):
        line = said(view, event, success=event.success)
    elif isinstance(event, ContestDecided):
        winner, loser = event.sides
        line = said(view, event, "tie" if event.tie else "", winner=winner, loser=loser)
        if event.totals:
            line = view.t("contest.totals", verdict=line, first=event.totals[0], second=event.totals[1])
        line = quoted(view, line, event.purpose)
    else:
        return None
    return line


def _rivals(view: AnyView, call: Call) -> list[Who]:
    present = [character.who for character in view.state.characters if character.here]
    return [who for who in (*_outsiders(view, view.reader), *present) if who.id not in call.characters]


def _back(call: Call, **stakes: int | bool) -> Go:
    return Go(_TERMS, (changed(call, stakes=changed(call.stakes, **stakes)),))
