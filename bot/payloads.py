"""All that a button can carry, by name."""

from functools import cache

from bot.games import GAMES
from bot.views import menu  # noqa: F401 (defines the common screens)
from bot.views.buttons import Action
from bot.views.view import Screen
from rules.core.data import Frozen, family
from rules.core.move import Command


@cache
def payloads(game: str) -> dict[str, type[Frozen]]:
    """For a table of this game; with "", for a chat with no table. Base classes are left out."""
    foreign = tuple(f"{root}.{other}." for other in GAMES if other != game for root in ("rules", "bot.views"))
    kinds: list[type[Frozen]] = [
        kind for base in (Command, Screen, Action) for kind in family(base, "rules", "bot")
    ]
    kinds = [kind for kind in kinds if not kind.__module__.startswith(foreign) and not kind.__subclasses__()]
    by_name = {kind.__name__: kind for kind in kinds}
    if len(by_name) < len(kinds):
        raise TypeError(f"Two kinds of button in {game} share a name")
    return by_name
