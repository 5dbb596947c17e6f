"""The suggester at a table: with its game's themes, and its GM's own skills."""

from collections.abc import Sequence
from functools import lru_cache

from bot.features.checks.terms import skills
from bot.features.declarations.suggester import Fits, Gist, Suggestion, suggest, theme_of
from bot.language.locales import LANGUAGES
from bot.ui import AnyView, per_game
from bot.ui.texts import stock_decks
from rules.core.limits import fold, unstyled

SKILLS = "skills"


@per_game
def themes(view: AnyView) -> Fits:
    """For each theme of locales/*/declarations, the skills that serve it, the best first."""
    return {}


def fitting_skills(view: AnyView, words: str | Gist) -> Suggestion:
    """By their keys in `Call`."""
    return suggest(unstyled(words) if isinstance(words, str) else words, table_fits(view), keywords(view))


def table_fits(view: AnyView) -> Fits:
    """A new name takes the theme that it stands for. With no theme or keywords, it only renames its place."""
    served, table = themes(view), view.table
    if SKILLS not in table.decks:
        return served
    names = skills(view)
    stock = _stock_keys(table.game, tuple(names))
    own = {key: _theme_of(name, tuple(served)) for key, name in names.items() if fold(name) not in stock}
    renamed = {key: key for key, theme in own.items() if not theme and names[key] not in table.keywords}
    heirs = renamed | {stock[fold(name)]: key for key, name in names.items() if key not in own}
    fits = {}
    for theme, keys in served.items():
        takers = [key for key, taken in own.items() if taken == theme]
        if takers or keys[0] in heirs:
            fits[theme] = [*takers, *(heirs[key] for key in keys if key in heirs)]
    return fits


@per_game
def keywords(view: AnyView) -> dict[str, Sequence[str]]:
    """A skill's own name is one of them: «использую Взлом»."""
    table = view.table
    if not (table.decks or table.keywords):
        return {}
    return {key: (name, *table.keywords.get(name, ())) for key, name in skills(view).items()}


@lru_cache(maxsize=8)
def _stock_keys(game: str, keys: tuple[str, ...]) -> dict[str, str]:
    decks = (stock_decks(language, game)[SKILLS] for language in LANGUAGES)
    return {fold(name): key for deck in decks for name, key in zip(deck, keys, strict=True)}


_theme_of = lru_cache(maxsize=1024)(theme_of)
