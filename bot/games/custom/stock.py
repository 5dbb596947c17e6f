"""The games that come with the bot. They are files like any GM's."""

from functools import cache

from bot.games.custom.format.reading import GameFile, read_game
from bot.language.locales import LOCALES
from bot.ui.texts import texts
from rules.custom.system import System

STOCK = ("d100", "2d6", "pool", "d20")
# Its rolls are those that a free table's GM picks from.
FREE = "free"


def stock_text(language: str, name: str) -> str:
    return (LOCALES / language / "games" / f"{name}.md").read_text(encoding="utf-8")


@cache
def stock_game(language: str, name: str) -> GameFile:
    return read_game(stock_text(language, name), language)


def free_table(language: str) -> System:
    return System(texts(language).plain("custom.free_table"))
