"""A sheet by the file: its fields' bounds, a blank one, a ready one, and one from paper."""

from collections.abc import Mapping, Sequence

from rules.core import TABLE, Character, Command, Event, Who, changed, refuse, within
from rules.core.adventure.effects import try_to
from rules.core.adventure.narrator import as_gm
from rules.core.entries import modifier_of
from rules.core.fields import Field, Fields, check_room, entry_of, store
from rules.core.limits import fold
from rules.core.story.belongings import GiveItem
from rules.core.table import SheetEntry
from rules.core.things import Belongings
from rules.custom.effects import track_of, write
from rules.custom.state import Custom, CustomMove, Sheet
from rules.custom.system import Ready, System
from rules.custom.terms import blank, sheet_scope


class ReadyTaken(Event):
    who: Who
    name: str


class TakeReady(Command):
    """In place of all that the sheet has. -1 is a blank one."""

    character: int
    number: int

    def play(self, move: CustomMove) -> None:
        sheet, heroes = move.own(self.character), move.state.system.heroes
        if move.state.fight and not move.by_gm:
            refuse("in_a_fight")
        ready = heroes[self.number] if within(self.number, -1, len(heroes) - 1) >= 0 else Ready("")
        seat(move, sheet.id, ready.entries)
        if move.character(sheet.id).entries == sheet.entries:
            refuse("no_change")
        equip(move, sheet.id, ready)
        move.tell(ReadyTaken(TABLE, sheet.who, ready.name))


class CustomFields(Fields):
    def of_entry(self, state: Custom, entry: SheetEntry) -> Field:
        if not (rule := state.system.field(entry.name)):
            return super().of_entry(state, entry)
        return Field(rule.low, rule.high if entry.top is None else entry.top, rule.group, not rule.by_gm)

    def is_fixed(self, state: Custom, entry: SheetEntry) -> bool:
        return bool(state.system.field(entry.name))

    def other_names(self, state: Custom) -> Mapping[str, str]:
        return {name: rule.name for rule in state.system.fields for name in (rule.name, *rule.aliases)}

    def from_paper(self, state: Custom, entry: SheetEntry) -> SheetEntry:
        return as_ruled(state.system, entry)

    def put(self, move: CustomMove, sheet: Character, entry: SheetEntry) -> None:
        before = move.character(sheet.id)
        was = entry_of(before, entry.name)
        write(move, before, entry)
        if was and was.value is not None and entry.value is not None:
            track_of(move, entry).follow(move, before, entry.value - was.value)

    def copy(self, move: CustomMove, sheet: Character, entries: Sequence[SheetEntry], *, new: bool) -> None:
        if new:
            seat(move, sheet.id, entries)
            equip(move, sheet.id, Ready(""))
        else:
            store(move, sheet.id, entries)


def as_ruled(system: System, entry: SheetEntry) -> SheetEntry:
    """«Хиты 12» are all there are, if the game's begin full. Of «Сила 16 (+3)» a game may take only the 3."""
    rule = system.field(entry.name)
    if not rule or entry.value is None:
        return entry
    if rule.top and entry.top is None and rule.start == rule.top:
        return SheetEntry(entry.name, entry.value, max(entry.value, 0), entry.text)
    if not rule.low <= entry.value <= rule.high and (bonus := modifier_of(entry)) is not None:
        return SheetEntry(entry.name, bonus, entry.top, str(entry.value))
    return entry


def filled(
    system: System, given: Sequence[SheetEntry], *, minor: bool = False, from_paper: bool = True
) -> tuple[SheetEntry, ...]:
    """With the rest of the game's fields. A `minor` sheet gets only those that a blow can change."""
    own = {fold(entry.name): as_ruled(system, entry) if from_paper else entry for entry in given}
    sheet, needed = Sheet(id=0, name=""), _struck(system) if minor else set()
    for rule in system.fields:
        entry = own.pop(fold(rule.name), None)
        if entry or not minor or rule.name in needed:
            usual = blank(system, rule.name, sheet_scope(system, sheet))
            if entry and entry.value is not None and entry.top is None and usual.top is not None:
                entry = changed(entry, top=max(usual.top, entry.value))
            sheet = changed(sheet, entries=(*sheet.entries, changed(entry or usual, name=rule.name)))
    return (*sheet.entries, *own.values())


def seat(move: CustomMove, character: int, given: Sequence[SheetEntry], *, minor: bool = False) -> None:
    check_room(move, move.update(character, entries=filled(move.state.system, given, minor=minor)).entries)


def equip(move: CustomMove, character: int, ready: Ready) -> None:
    move.update(character, ready=ready.name)
    others = (item for item in move.story.belongings.all if item.owner != character)
    move.set_story(belongings=Belongings(tuple(others)))
    told = len(move.events)
    with as_gm(move):
        for name, count in ready.gear:
            try_to(move, GiveItem(character, name, count).play)
    del move.events[told:]


def _struck(system: System) -> set[str]:
    effects = (effect for roll in system.rolls for band in roll.bands for effect in band.effects)
    felling = (one for one in system.triggers if any(e.kind in ("out", "dead") for e in one.effects))
    return {effect.name for effect in effects if effect.on_target} or {one.field for one in felling}
