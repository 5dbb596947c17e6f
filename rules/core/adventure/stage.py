"""What an adventure asks of a game. A game with none of it can still have scenes and choices."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rules.core.adventure.script import Opponent, Trial
from rules.core.dice import Odds
from rules.core.refusal import refuse

if TYPE_CHECKING:
    from rules.core.move import Command


class Stage:
    # The least and greatest amount of each hardship that the game has, and of a check's difficulty.
    hardships: Mapping[str, tuple[int, int]] = MappingProxyType({})
    difficulties = (0, 0)

    def opponents(self, command: Any) -> tuple[Opponent, ...]:
        """Those whom the game's own command for typed enemies would bring in."""
        refuse("not_in_this_game")

    def muster(self, opponents: Sequence[Opponent]) -> "Command":
        refuse("not_in_this_game")

    def start_fight(self, move: Any) -> None:
        """After the muster, if that has not started it."""

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence["Command"]:
        """One that is refused, as for a hero who has left, is passed over."""
        return ()

    def odds(self, state: Any, hero: Any, trial: Trial) -> Odds | None:
        return None

    def routine(self, state: Any) -> "Command | None":
        """Comes before the game's own routine: the companion's moves, and keeping the heroes in the story."""
        return None
