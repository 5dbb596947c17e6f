"""What a check may have at stake: a contest, a common effort, a clock."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.language import names
from bot.language.morphology import readings
from bot.language.names import Named
from bot.language.typed import Typed
from bot.language.words import words
from bot.ui import AnyView, Html
from rules.core import GM, Who, changed, limits, refuse
from rules.core.checks import Call
from rules.core.events import Audience
from rules.core.things import Clock, Person, Stakes


def read_stakes(view: AnyView, typed: str) -> tuple[str, Stakes, tuple[int, ...]]:
    """Also takes out the names of rollers who have no sheet, as the game does not know them."""
    text, clocks = Typed(typed), view.peek.story.clocks
    people = [Named(who.id, who.name) for who in outsiders(view, GM if view.by_gm else view.reader)]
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
        stakes = ticking(stakes, clock)
    stakes = changed(stakes, on_failure=failure or stakes.on_failure, on_success=success or stakes.on_success)
    if view.by_gm:
        _refuse_unknown_stakes(text.rest, everyone)
    others: list[int] = []
    found = names.addressed(text.rest, everyone) if people and names.opening(text.rest, everyone) else []
    for mention in reversed(found):
        if all(person in people for person in mention.people):
            others.insert(0, _only(text.rest, mention))
            text.rest = f"{text.rest[: mention.start]} {text.rest[mention.end :]}"
    left = text.rest.replace(",", " ,").split()
    while others and left and limits.fold(left[0]) in {",", *words("words.names.and")}:
        del left[0]
    return " ".join(left).replace(" ,", ",").strip(" ,;:"), stakes, tuple(others)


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


def tells_a_secret(view: AnyView, call: Call) -> bool:
    """Whether words typed behind the screen would tell the table of a secret clock or person."""
    story = view.peek.story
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


def ticking(stakes: Stakes, clock: Clock) -> Stakes:
    """A lone clock ticks on a failure. In a chase the first is the party's, and ticks on a success."""
    if not clock.rival:
        return changed(stakes, on_failure=clock.id)
    return changed(stakes, on_success=min(clock.id, clock.rival), on_failure=max(clock.id, clock.rival))


def outsiders(view: AnyView, reader: Audience) -> list[Who]:
    """Someone of the story who has entered a fight rolls as that fighter."""
    in_game, sheets = view.state.names, {c.id for c in view.state.characters}
    enemies = [Who(id, name) for name, id in in_game.items() if id not in sheets]
    return [*enemies, *(p.who for p in view.peek.story.people.seen_by(reader) if p.name not in in_game)]


def rollers(view: AnyView, call: Call, *ids: int) -> list[Who]:
    """A panel that names what the table has not seen moves to the private chat."""
    story = view.peek.story
    staked = [story.clocks.find(call.stakes.on_failure), story.clocks.find(call.stakes.on_success)]
    met = [story.people.find(id) for id in (*call.characters, call.stakes.against)]
    if any(thing and thing.to == GM for thing in (*staked, *met)):
        view.gm_secret()
    known = {id: name for name, id in view.state.names.items()}
    known |= {person.id: person.name for person in story.people.all}
    return [Who(id, known.get(id) or refuse("no_character")) for id in ids]


def summary(view: AnyView, call: Call) -> Iterator[Html]:
    stakes = call.stakes
    if tells_a_secret(view, call):
        yield view.t("check.tells_a_secret")
    if stakes.against:
        yield view.t("check.summary_against", who=rollers(view, call, stakes.against))
    if stakes.together:
        yield view.t("event.core.GroupCalled")
    for clock_id, on_success in ((stakes.on_success, True), (stakes.on_failure, False)):
        if clock := view.peek.story.clocks.find(clock_id):
            yield view.t("event.core.ClockStaked", name=clock.name, on_success=on_success)
