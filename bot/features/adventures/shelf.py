"""The adventures that come with the bot: `locales/<language>/adventures/<game>.md`, then `<game>2.md`."""

from functools import cache

from bot.features.adventures.format.reading import Adventure, read_adventure
from bot.language.locales import LOCALES
from bot.ui import AnyView
from bot.ui.registry import Registry


@cache
def built_in(registry: Registry, language: str) -> dict[str, Adventure]:
    """By the name of the file. Each game's come in the order of their story."""
    folder = LOCALES / language / "adventures"
    paths = (path for game in registry.games for path in sorted(folder.glob(f"{game}*.md")))
    return {path.stem: read_adventure(path.read_text(encoding="utf-8"), registry, language) for path in paths}


def of_this_game(view: AnyView) -> dict[str, Adventure]:
    shelf = built_in(view.registry, view.table.language)
    return {key: one for key, one in shelf.items() if one.game == view.table.game}
