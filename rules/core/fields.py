"""A sheet's fields: their bounds, who edits and who sees them, and changing one."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.core import limits
from rules.core.command import Command
from rules.core.data import Frozen
from rules.core.events import TABLE, Audience, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import Refusal, refuse, within
from rules.core.table import Character, Figure, SheetEntry

# What play can bring a field to, where that is past what may be typed.
_MOST_GROWN = 10_000
LARGEST_ENTRY = 999_999
ENTRIES_EACH, ENTRIES_IN_ALL = 80, 2000
# In characters, names and texts together.
WRITTEN_EACH, WRITTEN_IN_ALL = 5000, 100_000


class Field(Frozen):
    low: int = 0
    high: int = 1
    group: str = ""
    # Its player may change it, and not only the GM.
    by_player: bool = False
    # It is known only to its sheet's audience.
    secret: bool = False
    grows: bool = False

    @property
    def is_flag(self) -> bool:
        return (self.low, self.high) == (0, 1)


class ValueSet(Event):
    who: Who
    value: str
    was: int
    now: int


class ChangedInSecret(Event):
    """The GM has changed a number that the table does not know."""

    who: Who
    value: str
    stand_in = True


class EntryChanged(Event):
    who: Who
    # None before it was written, or once it is erased.
    was: SheetEntry | None
    now: SheetEntry | None


class SheetCopied(Event):
    """How a pasted sheet was read."""

    who: Who
    entries: tuple[SheetEntry, ...] = ()
    # The names of those that mean nothing to the game's rules.
    unknown: tuple[str, ...] = ()
    # Each line that was left out, and why.
    left_out: tuple[tuple[str, Refusal], ...] = ()


class BuildDealt(Event):
    """The player gave only a name."""

    who: Who


class Fields:
    """A game lists its fields, and says what else follows from a change."""

    all: Mapping[str, Field] = MappingProxyType({})

    def of(self, sheet: Any) -> Mapping[str, Field]:
        return self.all

    def audience(self, sheet: Any) -> Audience:
        return TABLE

    def value(self, sheet: Any, key: str) -> int:
        return int(getattr(sheet, key))

    def in_formula(self, sheet: Any, key: str) -> int:
        return self.value(sheet, key)

    def change(self, move: AnyMove, sheet: Any, key: str, now: int) -> None:
        self.tell(move, sheet, key, now)
        move.update_figure(sheet.id, **{key: as_stored(sheet, key, now)})

    def tell(self, move: AnyMove, sheet: Figure, key: str, now: int) -> None:
        to = self.audience(sheet) if self.of(sheet)[key].secret else TABLE
        move.tell(ValueSet(to, sheet.who, key, self.value(sheet, key), now))

    def acknowledge(self, move: AnyMove, sheet: Figure, key: str) -> None:
        """A change that is made in the table's sight gets a card, even if its numbers are secret."""
        if self.audience(sheet) != TABLE and not move.secret:
            move.tell(ChangedInSecret(TABLE, sheet.who, key))

    def is_sound(self, sheet: Any) -> bool:
        """Whether a sheet that came from a file has every value within its limits."""
        return are_sound(sheet.entries) and all(
            field.low <= self.value(sheet, key) <= (_MOST_GROWN if field.grows else field.high)
            for key, field in self.of(sheet).items()
        )

    # The fields that a sheet has by name. Unless its game says otherwise, they are its player's own.

    def of_entry(self, state: Any, entry: SheetEntry) -> Field:
        if entry.top is None:
            return Field(-LARGEST_ENTRY, LARGEST_ENTRY, by_player=True)
        return Field(0, entry.top, by_player=True)

    def is_fixed(self, state: Any, entry: SheetEntry) -> bool:
        """The game's rules name it, so it cannot be erased or change its kind."""
        return False

    def other_names(self, state: Any) -> Mapping[str, str]:
        """What else people call some of them."""
        return {}

    def from_paper(self, state: Any, entry: SheetEntry) -> SheetEntry:
        """As the game would have it written."""
        return entry

    def put(self, move: AnyMove, sheet: Character, entry: SheetEntry) -> None:
        """A change in play, with all that follows from it."""
        move.tell(EntryChanged(self.audience(sheet), sheet.who, entry_of(sheet, entry.name), entry))
        store(move, sheet.id, [entry])

    def copy(self, move: AnyMove, sheet: Character, entries: Sequence[SheetEntry], *, new: bool) -> None:
        """From paper, so nothing follows from them. A `new` sheet has been made for them."""
        store(move, sheet.id, entries)


class SetValue(Command):
    figure: int
    value: str
    now: int

    def play(self, move: AnyMove) -> None:
        fields: Fields = move.game.fields
        sheet = move.figure(self.figure)
        field = fields.of(sheet).get(self.value) or refuse("settled")
        may_edit(move, sheet, field)
        if within(self.now, field.low, field.high) == fields.value(sheet, self.value):
            refuse("no_change")
        if field.secret:
            fields.acknowledge(move, sheet, self.value)
        fields.change(move, sheet, self.value, self.now)


def may_edit(move: AnyMove, sheet: Figure, field: Field) -> None:
    move.controls(sheet) if field.by_player else move.gm_only()


def as_stored(sheet: Figure, key: str, number: int) -> object:
    """The number as the field's own type: a flag, a stance, a wound."""
    return type(getattr(sheet, key))(number)


def entry_of(sheet: Character, name: str) -> SheetEntry | None:
    wanted = limits.fold(name)
    for entry in sheet.entries:
        if limits.fold(entry.name) == wanted:
            return entry
    return None


def store(move: AnyMove, character: int, entries: Sequence[SheetEntry]) -> None:
    """Each in place of the one with its name, or else last."""
    had = move.character(character).entries
    now = tuple({limits.fold(entry.name): entry for entry in (*had, *entries)}.values())
    move.update(character, entries=now)
    if len(now) > len(had) or _size(now) > _size(had):
        check_room(move, now)


def check_room(move: AnyMove, entries: Sequence[SheetEntry]) -> None:
    """Once a sheet at the table has come to have these."""
    if len(entries) > ENTRIES_EACH or _size(entries) > WRITTEN_EACH:
        refuse("sheet_full", limit=ENTRIES_EACH, letters=WRITTEN_EACH)
    every = [entry for sheet in move.characters for entry in sheet.entries]
    if len(every) > ENTRIES_IN_ALL or _size(every) > WRITTEN_IN_ALL:
        refuse("sheets_full", limit=ENTRIES_IN_ALL, letters=WRITTEN_IN_ALL)


def are_sound(entries: Sequence[SheetEntry]) -> bool:
    names = {limits.fold(entry.name) for entry in entries}
    return (
        len(names) == len(entries) <= ENTRIES_EACH
        and _size(entries) <= WRITTEN_EACH
        and all(
            0 < len(entry.name) <= limits.NAME
            and len(entry.text) <= limits.NOTE
            and abs(entry.value or 0) <= LARGEST_ENTRY
            and (entry.top is None or (entry.value is not None and 0 <= entry.top <= LARGEST_ENTRY))
            for entry in entries
        )
    )


def _size(entries: Sequence[SheetEntry]) -> int:
    return sum(len(entry.name) + len(entry.text) for entry in entries)
