"""What a game tells the common rules about itself. It supplies what it has; the rest has defaults."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from msgspec import structs

from rules.core import limits
from rules.core.checks import Checks
from rules.core.command import Command
from rules.core.data import changed
from rules.core.fields import Fields
from rules.core.fights import Fights
from rules.core.move import C, Move
from rules.core.stage import Stage
from rules.core.table import S
from rules.core.tracks import Track


class Option(NamedTuple):
    """A move that a character might make, of a kind that the game names."""

    kind: str
    move: Command
    # Its target, its patient or its prompt.
    about: int = 0


class Game(ABC, Generic[S, C]):
    key: str
    # The state of a new table.
    start: S
    # The package whose commands can be played, and whose events can be stored.
    package: str
    # How many kinds of ready character there are.
    archetypes: int = 1
    # The size of each stock random table, and those whose replacement must keep that size.
    decks: Mapping[str, int] = MappingProxyType({})
    fixed_decks: frozenset[str] = frozenset()
    # The least and greatest value of each house rule that is a number. The others are on or off.
    house_limits: Mapping[str, tuple[int, int]] = MappingProxyType({})
    fields = Fields()
    stress: Track | None = None
    checks = Checks()
    fights = Fights()
    stage = Stage()

    @abstractmethod
    def new_character(self, move: Move[S, C], name: str, archetype: int) -> C:
        """A ready sheet with a new id, not yet at the table."""

    def outfit(self, move: Move[S, C], character: C) -> None:
        """The new sheet is at the table now, and can be given things."""

    def bare(self, state: S) -> S:
        """A new table's state, under this one's rules."""
        return changed(self.start, house=state.house)

    def figures(self, house: Any, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        """Those that the texts of its rules may name."""
        return structs.asdict(house)

    def deck_sizes(self, deck: str) -> tuple[int, int]:
        """The fewest and the most entries of a table's own replacement for it."""
        return (self.decks[deck], self.decks[deck]) if deck in self.fixed_decks else (1, limits.DECK_CARDS)

    def usual_dice(self, state: S) -> str:
        return "1d6"

    def options(self, state: S, character: C) -> Iterable[Option]:
        """All that they might try now. `engine.legal_options` keeps those that the rules allow."""
        return ()

    def routine(self, state: S) -> Command | None:
        """What the bot does next at a table with no GM, or None when it is for the players to move."""
        return None

    def check_house(self, state: S) -> None:
        """Refuses house rules that contradict each other, or rules from a file that cannot be played."""

    def withdraw(self, move: Move[S, C], character: C) -> None:
        """The character has left the scene: nothing may wait for it any more."""

    def close_scene(self, move: Move[S, C]) -> None:
        """Ends what lasts for a scene."""

    def settle(self, move: Move[S, C]) -> None:
        """Runs after every move, for what follows from the state rather than from one command."""

    def without_secrets(self, state: S) -> S:
        """For a new GM who took the table over: nothing that the old one rolled or planned in secret."""
        return state

    def upgrade(self, version: int, state: Any, events: list[Any]) -> None:
        """Brings a stored state or a move's events, as plain data, from this format to the next."""
