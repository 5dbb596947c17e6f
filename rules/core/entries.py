"""Changing the fields that a sheet has by name: a pasted sheet's, a game file's, a player's own counters."""

import re

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.fields import LARGEST_ENTRY, EntryChanged, Fields, entry_of, may_edit
from rules.core.formula import Formula, FormulaError, parse
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.table import Character, SheetEntry

_MOST_DICE = 30


class SetEntry(Command):
    """A number alone keeps a counter's top."""

    character: int
    entry: SheetEntry

    def play(self, move: AnyMove) -> None:
        sheet = move.own(self.character)
        now = checked(move, sheet, self.entry)
        if now == entry_of(sheet, now.name):
            refuse("no_change")
        _acknowledge(move, sheet)
        move.game.fields.put(move, sheet, now)


class ShiftEntry(Command):
    """It stops at the field's bound."""

    character: int
    name: str
    amount: int

    def play(self, move: AnyMove) -> None:
        sheet = move.own(self.character)
        was = entry_of(sheet, self.name) or refuse("settled")
        field = move.game.fields.of_entry(move.state, was)
        may_edit(move, sheet, field)
        if was.value is None:
            refuse("entry_is_text", name=was.name)
        # One that a corrected game has left past its bound may come back by steps.
        now = min(max(was.value + self.amount, min(field.low, was.value)), max(field.high, was.value))
        if now == was.value:
            refuse("entry_at_bound" if self.amount else "no_change", name=was.name, n=now)
        _acknowledge(move, sheet)
        move.game.fields.put(move, sheet, SheetEntry(was.name, now, was.top, was.text))


class EraseEntry(Command):
    character: int
    name: str

    def play(self, move: AnyMove) -> None:
        sheet, fields = move.own(self.character), move.game.fields
        was = entry_of(sheet, self.name) or refuse("settled")
        if fields.is_fixed(move.state, was):
            refuse("entry_is_fixed", name=was.name)
        _acknowledge(move, sheet)
        move.update(sheet.id, entries=tuple(entry for entry in sheet.entries if entry != was))
        move.tell(EntryChanged(fields.audience(sheet), sheet.who, was, None))


def checked(move: AnyMove, sheet: Character, entry: SheetEntry) -> SheetEntry:
    """As it would stand on the sheet. Refuses what the field cannot hold, or the actor may not write."""
    fields: Fields = move.game.fields
    entry = changed(entry, name=limits.name(entry.name), text=limits.phrase(entry.text, limits.NOTE))
    if was := entry_of(sheet, entry.name):
        entry = changed(entry, name=was.name)
        if None not in (was.value, entry.value):
            entry = changed(entry, top=was.top if entry.top is None else entry.top)
        elif was.value != entry.value and fields.is_fixed(move.state, was):
            refuse("entry_is_text" if was.value is None else "entry_is_number", name=was.name)
    if entry.top is not None:
        within(entry.top, 0, LARGEST_ENTRY)
    field = fields.of_entry(move.state, entry)
    may_edit(move, sheet, field)
    if entry.value is not None and not field.low <= entry.value <= field.high:
        reason = "entry_out_of_range" if entry.top is None else "counter_out_of_range"
        refuse(reason, name=entry.name, low=field.low, high=field.high)
    return entry


def modifier_of(entry: SheetEntry) -> int | None:
    """Of «Сила 14 (+2)», what is added to a roll."""
    signed = entry.value is not None and entry.top is None and re.fullmatch(r"[-+]\d{1,3}|0", entry.text)
    return int(entry.text) if signed else None


def dice_of(entry: SheetEntry) -> Formula | None:
    """A line such as «Меч: 1к8+2» can be rolled."""
    if entry.value is not None or not 1 < len(entry.text) <= limits.NAME:
        return None
    try:
        formula = parse(entry.text)
    except FormulaError:
        return None
    return formula if formula.repeats == 1 and not formula.threshold and formula.dice <= _MOST_DICE else None


def _acknowledge(move: AnyMove, sheet: Character) -> None:
    # Even the name of a secret sheet's entry is a secret.
    move.game.fields.acknowledge(move, sheet, "")
