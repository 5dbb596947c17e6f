"""The adventures that come with the bot: `locales/<language>/adventures/<game>.md`."""

from functools import cache

from bot.features.adventures.format.reading import Adventure, read_adventure
from bot.language.locales import LOCALES
from bot.ui.registry import Registry


@cache
def built_in(registry: Registry, language: str) -> dict[str, Adventure]:
    """By game."""
    paths = (LOCALES / language / "adventures" / f"{game}.md" for game in registry.games)
    found = (read_adventure(p.read_text(encoding="utf-8"), registry, language) for p in paths if p.exists())
    return {adventure.game: adventure for adventure in found}
