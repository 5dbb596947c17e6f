"""What a game tells the common rules about itself. It supplies what it has; the rest has defaults."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Generic, TypeVar

from rules.core.adventure.stage import Stage
from rules.core.events import Who
from rules.core.refusal import refuse
from rules.core.table import Character, S

if TYPE_CHECKING:
    from rules.core.checks import Call
    from rules.core.move import Command, Move

C = TypeVar("C", bound=Character)


class Game(ABC, Generic[S, C]):
    key: str
    # The state of a new table.
    start: S
    # The modules whose commands can be played, and whose events can be stored.
    mechanics: tuple[ModuleType, ...] = ()
    # How many kinds of ready character there are.
    archetypes: int = 1
    # The size of each stock random table, and those whose replacement must keep that size.
    decks: Mapping[str, int] = MappingProxyType({})
    fixed_decks: frozenset[str] = frozenset()
    # The least and greatest value of each house rule that is a number. The others are on or off.
    house_limits: Mapping[str, tuple[int, int]] = MappingProxyType({})
    stage = Stage()

    @abstractmethod
    def new_character(self, move: "Move[S, C]", name: str, archetype: int) -> C:
        """A ready sheet with a new id, not yet at the table."""

    def usual_dice(self, state: S) -> str:
        return "1d6"

    def call_check(self, move: "Move[S, C]", call: "Call") -> int:
        """Opens the check and returns its id. The caller has checked the rights."""
        refuse("not_in_this_game")

    def roll_for(self, move: "Move[S, C]", check: int, call: "Call", who: Who, bonus: int) -> None:
        """Someone of the story, who has no sheet, takes part in a check."""
        refuse("not_in_this_game")

    def bonus_of(self, state: S, id: int) -> int:
        """To the rolls of someone who has a name in the game, but no sheet."""
        return 0

    def enlist(self, move: "Move[S, C]", name: str, bonus: int) -> None:
        """Someone of the story fights the party."""
        refuse("not_in_this_game")

    def routine(self, state: S) -> "Command | None":
        """What the bot does next at a table with no GM, or None when it is for the players to move."""
        return None

    def check_house(self, state: S) -> None:
        """Refuses house rules that contradict each other."""

    def is_sound(self, character: C) -> bool:
        """Whether a sheet that came from a file has every value within its limits."""
        return True

    def withdraw(self, move: "Move[S, C]", character: C) -> None:
        """The character has left the scene: nothing may wait for it any more."""

    def close_scene(self, move: "Move[S, C]") -> None:
        """Ends what lasts for a scene."""

    def settle(self, move: "Move[S, C]") -> None:
        """Runs after every move, for what follows from the state rather than from one command."""

    def to_act(self, state: S) -> tuple[int, ...] | None:
        """In a fight, the characters whose turn it is (none: the GM's). Outside one, None."""
        return None

    def turn(self, state: S) -> int:
        """Changes whenever those who are to act should be called anew."""
        return 0

    def without_secrets(self, state: S) -> S:
        """For a new GM who took the table over: nothing that the old one rolled or planned in secret."""
        return state

    def names(self, state: S) -> dict[str, int]:
        """Every name in use, with the id of its sheet."""
        return {character.name: character.id for character in state.characters}
