"""From a player's words to the moves that they may name. What no game or adventure takes is a check."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.features.declarations.deeds import MEANINGS, PROPOSALS, Choice, Deed, Meaning, Proposal
from bot.features.declarations.fitting import fitting_skills, table_fits, themes
from bot.features.declarations.reading import deed_part, read
from bot.features.declarations.suggester import SURE, Suggestion, is_yes, shared_words
from bot.ui import AnyView, Flow
from rules.core import refuse
from rules.core.checks import Check
from rules.core.story.declarations import DeclareDeed

flow = Flow()
# A reading less likely than this gets no button.
_WORTH_A_BUTTON = 0.04
_SPEECH = re.compile(r'[:—–] ?[«"“]|^[—–«"“]')


def deed_in(view: AnyView, character: int, text: str) -> DeclareDeed | None:
    """None if all is only told. A bare yes or no names no move."""
    if is_yes(text) is not None:
        return None
    title, excerpt = deed_part(view, character, text)
    deed = read(view, character, title, excerpt)
    if not (title and (meaning := meaning_of(view, deed))):
        return None
    named = meaning.choices[: 1 if meaning.sure else None]
    refused = bool(named) and not any(any(propose(view, deed, choice).ways) for choice in named)
    guessed = not meaning.sure and all(choice.kind == "act" for choice in named)
    return DeclareDeed(character, title, excerpt, refused, guessed or bool(_SPEECH.search(text)))


def meaning_of(view: AnyView, deed: Deed) -> Meaning | None:
    """Each likely theme comes to some move, or to none, and the move that gathers most chance is first."""
    chances: dict[object, float] = defaultdict(float)
    meanings: dict[object, Meaning | None] = {}
    for theme, meaning in by_theme(view, deed, deed.gist.themes):
        chances[_move(meaning)] += deed.gist.themes[theme]
        meanings.setdefault(_move(meaning), meaning)
    first, *others = sorted(chances, key=lambda move: -chances[move])
    if not (best := meanings[first]) or not best.sure:
        return best
    if (chances[first] >= SURE or not others) and deed.gist.own and not deed.excerpt:
        return best
    rivals = (meanings[move] for move in others if chances[move] >= _WORTH_A_BUTTON)
    return Meaning([best.choices[0], *(one.choices[0] for one in rivals if one and one.sure)])


def by_theme(view: AnyView, deed: Deed, tried: Iterable[str]) -> Iterator[tuple[str, Meaning | None]]:
    fits = {} if deed.skills.by_keyword else table_fits(view)
    for theme in tried:
        skill = next(iter(fits.get(theme, ())), deed.skill)
        taken = deed._replace(gist=deed.gist._replace(theme=theme), skill=skill)
        yield theme, next(filter(None, (reader(view, taken) for reader in view.added(MEANINGS))), None)


def _move(meaning: Meaning | None) -> object:
    """An attack is one move whatever its skill, while a plain check is nothing but its skill."""
    if not (meaning and meaning.choices):
        return meaning and ("why not", meaning.line)
    first = meaning.choices[0]
    return first if first.kind == "act" else (first.kind, first.about, meaning.sure)


def propose(view: AnyView, deed: Deed, choice: Choice) -> Proposal:
    proposals = (proposer(view, deed, choice) for proposer in view.added(PROPOSALS))
    return next(filter(None, proposals), None) or refuse("declaration_gone")


@lru_cache(8)
def called_checks(view: AnyView, character: int) -> tuple[Check, ...]:
    """Asked for each theme, and a view's table does not change."""
    return tuple(view.peek.prompt(option.about, Check) for option in view.options(character, "called"))


@lru_cache(8)
def _wanted(view: AnyView, character: int) -> dict[str, Suggestion]:
    """The skills that the purposes of those checks call for."""
    purposes = {check.purpose for check in called_checks(view, character)}
    return {purpose: fitting_skills(view, purpose) for purpose in purposes}


@flow.adds(MEANINGS, 20)
def as_called_check(view: AnyView, deed: Deed) -> Meaning | None:
    """An open question comes first, if the words plainly answer it."""
    if not (deed.gist.theme == "testing" or _is_risky(view, deed)):
        return None
    for check in called_checks(view, deed.character):
        wanted = _wanted(view, deed.character)[check.purpose]
        if deed.gist.theme == "testing":
            return Meaning([Choice("called", check.id, check.skill or next(iter(wanted.choices), ""))], True)
        # One stat may serve both a leap and a shot, and words about a fighter are likelier the shot.
        apart = (
            view.in_fight and (deed.named or deed.gist.ordinal) and not shared_words(deed.text, check.purpose)
        )
        if deed.skill in wanted.choices[: wanted.sure] and not apart:
            return Meaning([Choice("called", check.id, deed.skill)], sure=True)
    return None


@flow.adds(MEANINGS, 90)
def as_other_answer(view: AnyView, deed: Deed) -> Meaning | None:
    """A check of nerve must not pass for the game's own test of it, such as one for panic."""
    asked = any(deed.character in one.awaited and not isinstance(one, Check) for one in view.prompts)
    braves = deed.gist.theme in ("nerve", "endurance", "recovering", "testing")
    return Meaning(line=view.t("declared.answer_first")) if asked and braves else None


@flow.adds(MEANINGS, 100)
def as_check(view: AnyView, deed: Deed) -> Meaning | None:
    if not _is_risky(view, deed):
        return None
    own = Choice("act", 0, deed.skill)
    if not (checks := called_checks(view, deed.character)):
        # Money may change hands with no roll at all.
        return Meaning(
            [own], deed.gist.theme != "paying" and (deed.skills.sure or not deed.skills.by_keyword)
        )
    check = max(
        reversed(checks), key=lambda one: (shared_words(deed.text, one.purpose), one.skill == deed.skill)
    )
    called = Choice("called", check.id, deed.skill)
    if deed.skill == check.skill or not (check.purpose or check.skill):
        return Meaning([called], sure=True)
    both = [called, own] if shared_words(deed.text, check.purpose) else [own, called]
    return Meaning(both, line=view.t("declared.or_called"))


def _is_risky(view: AnyView, deed: Deed) -> bool:
    return deed.gist.theme in themes(view) or deed.skills.by_keyword
