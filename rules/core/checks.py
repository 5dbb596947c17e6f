"""Calling a check, in the terms that every game shares. How it is rolled is each game's own."""

from typing import TYPE_CHECKING

from rules.core.command import Command
from rules.core.data import Frozen

if TYPE_CHECKING:
    from rules.core.move import AnyMove


class Stakes(Frozen, array_like=True):
    # The other side of a contest.
    against: int = 0
    # The rollers succeed or fail as one.
    together: bool = False
    # Clocks. One segment for a contest or a group, and otherwise one for each roller.
    on_failure: int = 0
    on_success: int = 0


class Call(Command):
    # Sheets, enemies or people of the story. With none, everyone who can act.
    characters: tuple[int, ...] = ()
    # The game's own key for a skill or an attribute. With none, each picks theirs.
    skill: str = ""
    # On the game's own scale. None is the usual one, or the scene's.
    difficulty: int | None = None
    purpose: str = ""
    # The GM rolls it at once, and the table sees no dice.
    hidden: bool = False
    stakes: Stakes = Stakes()

    def play(self, move: "AnyMove") -> None:
        move.gm_only()
        move.story.contests.call(move, self)
