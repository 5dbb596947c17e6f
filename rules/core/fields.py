"""A sheet's fields: their bounds, who edits and who sees them, and changing one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from rules.core.command import Command
from rules.core.data import Frozen
from rules.core.events import TABLE, Audience, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.table import Figure

# What play can bring a field to, where that is past what may be typed.
_MOST_GROWN = 10_000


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


class Fields:
    """A game lists its fields, and says what else follows from a change."""

    all: Mapping[str, Field] = MappingProxyType({})

    def of(self, sheet: Any) -> Mapping[str, Field]:
        return self.all

    def audience(self, sheet: Any) -> Audience:
        return TABLE

    def value(self, sheet: Any, key: str) -> int:
        return int(getattr(sheet, key))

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
        return all(
            field.low <= self.value(sheet, key) <= (_MOST_GROWN if field.grows else field.high)
            for key, field in self.of(sheet).items()
        )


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
