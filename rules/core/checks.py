"""Calling a check, in the terms that every game shares. How it is rolled is each game's own."""

from typing import TYPE_CHECKING

from rules.core.command import Command

if TYPE_CHECKING:
    from rules.core.move import AnyMove


class Call(Command):
    # With none, everyone who can act.
    characters: tuple[int, ...] = ()
    # The game's own key for a skill or an attribute. With none, each picks theirs.
    skill: str = ""
    # On the game's own scale. None is the usual one, or the scene's.
    difficulty: int | None = None
    purpose: str = ""
    # The GM rolls it at once, and the table sees no dice.
    hidden: bool = False

    def play(self, move: "AnyMove") -> None:
        move.gm_only()
        move.game.call_check(move, self)
