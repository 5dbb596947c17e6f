"""What a game tells the common rules about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from rules.core.table import Character, S

if TYPE_CHECKING:
    from rules.core.move import Move

C = TypeVar("C", bound=Character)


class Game(ABC, Generic[S, C]):
    key: str
    # The state of a new table.
    start: S
    archetypes: tuple[str, ...]
    # The size of each stock random table, and those whose replacement must keep that size.
    decks: Mapping[str, int]
    fixed_decks: frozenset[str] = frozenset()
    # The least and greatest value of each house rule that is a number. The others are on or off.
    house_limits: Mapping[str, tuple[int, int]]

    @abstractmethod
    def new_character(self, move: "Move[S, C]", name: str, archetype: int) -> C:
        """A ready sheet with a new id, not yet at the table."""

    @abstractmethod
    def usual_dice(self, state: S) -> str: ...

    @abstractmethod
    def check_house(self, state: S) -> None:
        """Refuses house rules that contradict each other."""

    @abstractmethod
    def is_sound(self, character: C) -> bool:
        """Whether a sheet that came from a file has every value within its limits."""

    @abstractmethod
    def withdraw(self, move: "Move[S, C]", character: C) -> None:
        """The character has left the scene: nothing may wait for it any more."""

    @abstractmethod
    def close_scene(self, move: "Move[S, C]") -> None: ...

    @abstractmethod
    def settle(self, move: "Move[S, C]") -> None:
        """Runs after every move, for what follows from the state rather than from one command."""

    @abstractmethod
    def to_act(self, state: S) -> tuple[int, ...] | None:
        """In a fight, the characters whose turn it is (none: the GM's). Outside one, None."""

    @abstractmethod
    def without_secrets(self, state: S) -> S:
        """For a new GM who took the table over: nothing that the old one rolled or planned in secret."""

    def names(self, state: S) -> dict[str, int]:
        """Every name in use, with the id of its sheet."""
        return {character.name: character.id for character in state.characters}
