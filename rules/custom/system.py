"""A game's rules as data. docs/games.md describes the file that they are read from."""

from functools import cached_property
from typing import Literal

from rules.core import Frozen
from rules.core.data import Bulky
from rules.core.fields import LARGEST_ENTRY
from rules.core.limits import fold
from rules.core.table import SheetEntry

MOST_FIELDS = 60
MOST_ROLLS = 30
MOST_BANDS = 30
MOST_BOOSTS = 6
MOST_DIFFICULTIES = 10
MOST_SIDE_DICE = 3
MOST_EFFECTS = 5
MOST_TRIGGERS = 20
MOST_READY = 30
MOST_TOKENS = 60
# In bytes as it is stored, which every move reads and writes.
LARGEST_SYSTEM = 48 * 1024

# An amount, a roll or a condition, with each operation after its operands. `amounts.py` has the tokens.
Expression = tuple[int | str, ...]


class FieldRule(Frozen, array_like=True):
    name: str
    group: str = ""
    # With none it holds words or dice, and begins as `text`.
    start: Expression = ()
    # A counter's.
    top: Expression = ()
    text: str = ""
    aliases: tuple[str, ...] = ()
    low: int = -LARGEST_ENTRY
    high: int = LARGEST_ENTRY
    by_gm: bool = False
    # The field that goes with it, as an attribute does with a skill.
    base: str = ""


class Effect(Frozen, array_like=True):
    # note: the outcome's name is written into a field of words.
    kind: Literal["add", "take", "set", "roll", "note", "out", "dead"]
    # A field's, or a roll's.
    name: str = ""
    amount: Expression = ()
    on_target: bool = False


class Band(Frozen, array_like=True):
    """An outcome. The first whose condition holds is the roll's."""

    name: str
    when: Expression
    # None where the roll only picks a result.
    success: bool | None = None
    effects: tuple[Effect, ...] = ()
    text: str = ""


class Boost(Frozen):
    """What a player may choose for a roll, and its price."""

    name: str
    cost: tuple[Effect, ...] = ()
    dice: int = 0
    bonus: Expression = ()
    # 1: two throws, and the better outcome counts. -1: the worse.
    twice: int = 0
    instead: Expression = ()
    # It is taken once the dice have fallen. With no bonus, they are thrown anew.
    after: bool = False


class RollRule(Frozen):
    name: str
    dice: Expression
    bands: tuple[Band, ...]
    # For a pool that has come to no dice.
    at_zero: Expression = ()
    # Thrown along, and not added to the total.
    side_dice: tuple[tuple[str, Expression], ...] = ()
    # The fields that may stand in each of its one or two places.
    places: tuple[tuple[str, ...], ...] = ()
    # So may those that only a sheet has.
    own_fields: bool = False
    # The usual one first.
    difficulties: tuple[tuple[str, int], ...] = ()
    boosts: tuple[Boost, ...] = ()
    # It is paid for every roll.
    cost: tuple[Effect, ...] = ()
    # The lower the total, the better.
    under: bool = False
    # Of its section in the rulebook.
    heading: str = ""

    @property
    def usual(self) -> int:
        return self.difficulties[0][1] if self.difficulties else 0


class Trigger(Frozen, array_like=True):
    """A threshold of a track."""

    field: str
    when: Expression
    effects: tuple[Effect, ...] = ()
    text: str = ""
    # As the file has it.
    written: str = ""


class Ready(Frozen, array_like=True):
    """A ready character or enemy: what differs from a blank sheet."""

    name: str
    entries: tuple[SheetEntry, ...] = ()
    gear: tuple[tuple[str, int], ...] = ()


class System(Bulky):
    title: str = ""
    fields: tuple[FieldRule, ...] = ()
    rolls: tuple[RollRule, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    heroes: tuple[Ready, ...] = ()
    foes: tuple[Ready, ...] = ()
    # heroes: enemies take no turns, and harm comes of the heroes' own rolls.
    order: Literal["sides", "heroes", "initiative"] = "sides"
    initiative: Expression = ()
    lowest_first: bool = False
    # The names of rolls.
    attacks: tuple[str, ...] = ()
    panic: str = ""
    # The counter that /stress marks, and a scene's chart shows.
    stress: str = ""
    # By a field's or a roll's name, the words that call for it.
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # The checksum of the file that it was read from. A free table has none.
    edition: int = 0

    @cached_property
    def _by_name(self) -> dict[str, FieldRule]:
        return {fold(field.name): field for field in reversed(self.fields)}

    def field(self, name: str) -> FieldRule | None:
        return self._by_name.get(fold(name))

    def roll(self, name: str) -> RollRule | None:
        return next((roll for roll in self.rolls if roll.name == name), None)
