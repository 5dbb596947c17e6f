"""What an adventure asks of a game. A game with none of it can still have scenes and choices."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.core.command import Command
from rules.core.refusal import refuse
from rules.core.script import Place


class Stage:
    # The least and greatest amount of each hardship that the game has.
    hardships: Mapping[str, tuple[int, int]] = MappingProxyType({})

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        """One that is refused, as for a hero who has left, is passed over."""
        return ()

    def lay_out(self, places: tuple[Place, ...]) -> Command:
        refuse("not_in_this_game")

    def routine(self, state: Any) -> Command | None:
        """Comes before the game's own routine: the companion's moves, and keeping the heroes in the story."""
        return None
