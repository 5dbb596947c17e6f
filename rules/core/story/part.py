"""One thing of the story. The table's state holds it, so its file imports `Move` for types only."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from rules.core.data import Frozen

if TYPE_CHECKING:
    from rules.core.move import AnyMove


P = TypeVar("P", bound="Part")


class Part(Frozen):
    def follow(self, move: AnyMove) -> None:
        """Runs after every move, for what follows from its events: a roll's score, a removed character."""

    def without_secrets(self: P) -> P:
        """For a new GM who took the table over."""
        return self

    def is_sound(self, move: AnyMove) -> bool:
        """Whether what came from a file is within its limits, and names only what exists."""
        return True

    @property
    def ids(self) -> list[int]:
        """Those that it has taken from the table's serial."""
        return []
