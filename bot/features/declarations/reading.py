"""A player's words as a deed at their table: what is likely done, and to whom."""

import re
from functools import lru_cache

from bot.features.declarations.deeds import Deed
from bot.features.declarations.fitting import fitting_skills
from bot.features.declarations.named import Naming, by_likelihood, namings
from bot.features.declarations.suggester import LONGEST_TITLE, Gist, Setting, gist_of
from bot.features.declarations.suggester.clues import reader_for
from bot.features.declarations.suggester.cues import ALLY, FOE, SELF
from bot.language.names import Named
from bot.ui import AnyView
from rules.core import limits
from rules.core.things import Excerpt

_SPOILER = re.compile(f"{limits.SPOILER}[^{limits.SPOILER}]*{limits.SPOILER}?")
# One message's words are read for its move, for its card and as an answer to the card before.
_namings = lru_cache(16)(namings)


def deed_part(view: AnyView, character: int, post: str) -> tuple[str, Excerpt | None]:
    """The words that stand for it on a card: all of a short one."""
    if len(post) <= LONGEST_TITLE:
        return post, None
    # A title has no styles, so it must not be made of hidden words.
    gist, named = _understood(view, character, limits.unstyled(_SPOILER.sub("\n", post)))
    themes = tuple((theme, round(100 * chance)) for theme, chance in gist.themes.items())
    return gist.part.rstrip(".,;:… "), Excerpt(themes, named)


def read(view: AnyView, character: int, text: str, excerpt: Excerpt | None = None) -> Deed:
    plain = limits.unstyled(text)
    gist, named = _understood(view, character, plain)
    if excerpt and excerpt.themes:
        themes = {theme: chance / 100 for theme, chance in excerpt.themes}
        gist, named = gist._replace(themes=themes, theme=next(iter(themes))), excerpt.named
    skills = fitting_skills(view, gist)
    return Deed(character, plain, gist, skills, next(iter(skills.choices), ""), named, bool(excerpt))


def setting_of(view: AnyView, character: int, text: str) -> tuple[Setting, list[Naming]]:
    state, side, speaker = view.state, view.game.fights.side, view.peek.character(character)
    roles = {one.id: ALLY if side(one) == side(speaker) else FOE for one in state.figures} | {character: SELF}
    # An earlier scene's «Бандит» must not take the name from those who are fighting now.
    past = {one.id for one in state.characters if one.run_by_gm and not one.here}
    found = _namings(text, tuple(Named(one.id, one.name) for one in state.figures if one.id not in past))
    tokens = reader_for(text).grammar.language.tokens
    cast = {word: roles[one.people[0].id] for one in found for word in tokens(text[one.start : one.end])}
    facts = {option.kind for option in view.game.options(state, speaker) if option.about}
    # Always there outside a fight, these would only tell the weights which game it is.
    facts -= set() if view.in_fight else {"move", "rally"}
    facts |= {fact for fact, holds in (("fight", view.in_fight), ("alone", view.table.narrated)) if holds}
    return Setting(tuple(sorted(facts)), tuple(cast.items())), found


def _understood(view: AnyView, character: int, text: str) -> tuple[Gist, tuple[tuple[int, ...], ...]]:
    setting, found = setting_of(view, character, text)
    gist = gist_of(text, setting)
    return gist, by_likelihood(text, gist, [one for one in found if one.people[0].id != character])
