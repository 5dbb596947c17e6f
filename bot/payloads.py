"""All that a button can carry, by name."""

from functools import cache

from bot.games import GAMES
from bot.ui import menu  # noqa: F401 (defines the common screens)
from bot.ui.buttons import Action
from bot.ui.view import Screen
from rules.core.data import Frozen
from rules.core.move import Command


@cache
def payloads(game: str) -> dict[str, type[Frozen]]:
    """For a table of this game; with "", for a chat with no table. Base classes are left out."""

    def family(base: type[Frozen]) -> list[type[Frozen]]:
        return [kind for child in base.__subclasses__() for kind in (child, *family(child))]

    foreign = tuple(f"{root}.{other}." for other in GAMES if other != game for root in ("rules", "bot.games"))
    kinds = list(dict.fromkeys(kind for base in (Command, Screen, Action) for kind in family(base)))
    kinds = [kind for kind in kinds if not kind.__module__.startswith(foreign) and not kind.__subclasses__()]
    by_name = {kind.__name__: kind for kind in kinds}
    if len(by_name) < len(kinds):
        raise TypeError(f"Two kinds of button in {game} share a name")
    return by_name
