"""What an adventure or a campaign asks of a game. With none of it, it still has scenes and choices."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.core.command import Command
from rules.core.events import Event
from rules.core.refusal import refuse
from rules.core.script import Place


class Stage:
    # The least and greatest amount of each hardship that the game has.
    hardships: Mapping[str, tuple[int, int]] = MappingProxyType({})

    # What a hero keeps between two stories, beside what every character has. None: the sheet as it is.
    lasting: Sequence[str] | None = None

    def improvements(self, move: Any, sheet: Any) -> Sequence[str]:
        """What a growth can go to, by keys of the game's own."""
        return ()

    def improve(self, move: Any, sheet: Any, key: str) -> int | None:
        """Returns the new value, if it is a number."""
        return None

    def can_pay(self, sheet: Any, stress: int) -> bool:
        return False

    def deed_done(self, event: Event) -> bool | None:
        """Whether a check has succeeded, if the event is of one. Each moves the clock of a job."""
        return event.score.success if event.score else None

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        """One that is refused, as for a hero who has left, is passed over."""
        return ()

    def lay_out(self, places: tuple[Place, ...]) -> Command:
        refuse("not_in_this_game")

    def routine(self, state: Any) -> Command | None:
        """Comes before the game's own routine: the companion's moves, and keeping the heroes in the story."""
        return None
