"""A table takes a game's rules, or a corrected file of them. No sheet loses a value."""

from rules.core import TABLE, Event, changed, refuse
from rules.core.checks import CalledOff
from rules.core.fields import check_room
from rules.core.limits import distinct, fold
from rules.core.table import SheetEntry
from rules.custom.sheets import filled
from rules.custom.skills import find_skill, key_of
from rules.custom.state import CustomMove, Sheet
from rules.custom.system import System
from rules.custom.terms import blank, sheet_scope


class RulesAdopted(Event):
    title: str
    # It had a file before.
    corrected: bool = False


class FreeTableOpened(Event):
    pass


class DiceChosen(Event):
    """A free table's."""

    roll: str


def adopt(move: CustomMove, system: System) -> None:
    move.gm_only()
    before = move.state
    if system == before.system:
        refuse("no_change")
    sheets = tuple(
        changed(sheet, entries=carried_over(before.system, system, sheet)) for sheet in before.characters
    )
    fight = before.fight
    if fight and (system.order, system.initiative) != (before.system.order, before.system.initiative):
        fight = changed(fight, order=(), due=())
    move.set(system=system, characters=sheets, fight=fight, attempts=(), last_fight=None)
    for sheet in sheets:
        check_room(move, sheet.entries)
    if system.edition:
        move.tell(RulesAdopted(TABLE, system.title, bool(before.system.edition)))
    elif system.rolls:
        move.tell(DiceChosen(TABLE, system.rolls[0].name))
    for check in before.prompts:
        was, now = find_skill(before, check.skill), find_skill(move.state, check.skill)
        if was and now and (not was.imposed or was.roll.boosts == now.roll.boosts):
            # One that was called with no number takes the usual one.
            same = was.roll.difficulties == now.roll.difficulties or (check.difficulty and not was.roll.bands)
            difficulty = check.difficulty if same else now.roll.usual
            move.ask(changed(check, skill=key_of(system, now), difficulty=difficulty))
        else:
            move.close(check.id)
            move.tell(CalledOff(TABLE, check.purpose))


def carried_over(was: System, system: System, sheet: Sheet) -> tuple[SheetEntry, ...]:
    """A field that the file has dropped stays as the sheet's own. One that it has renamed keeps its value."""
    names = {fold(entry.name) for entry in sheet.entries}
    renamed = {
        fold(a): rule.name for rule in system.fields if fold(rule.name) not in names for a in rule.aliases
    }
    given = []
    for entry in sheet.entries:
        name = renamed.get(fold(entry.name), entry.name)
        if not system.field(name) and (before := was.field(name)):
            # The file may have gone back to an older name.
            older = (one for one in map(system.field, before.aliases) if one and fold(one.name) not in names)
            name = next((one.name for one in older), name)
        renamed = {alias: other for alias, other in renamed.items() if other != name}
        old, entry, rule = was.field(entry.name), changed(entry, name=name), system.field(name)
        if old and rule and entry.value is not None and old.top and rule.top and old.top != rule.top:
            # A top that the old file gave follows the new one, as far as the value lets it.
            tops = [
                blank(one, field.name, sheet_scope(one, sheet)).top
                for one, field in ((was, old), (system, rule))
            ]
            follows = entry.top in (tops[0], max(tops[0] or 0, entry.value))
            entry = changed(entry, top=max(tops[1] or 0, entry.value)) if follows else entry
        if rule and bool(rule.start) != (entry.value is not None):
            # It has become a field of another kind, so the old value steps aside.
            entry = changed(entry, name=distinct(name, [*names, *(one.name for one in system.fields)]))
        if entry.value is not None or entry.text or rule:
            given.append(entry)
    return filled(system, given, minor=sheet.run_by_gm, from_paper=False)
