"""What an outcome or a threshold does to a sheet. Every number on it is a track."""

from collections.abc import Mapping, Sequence

from rules.core import TABLE, Event, Who, by_id, limits, refuse
from rules.core.checks import Call, answered, call_check
from rules.core.fields import WRITTEN_EACH, EntryChanged, entry_of, store
from rules.core.formula import Result
from rules.core.table import SheetEntry
from rules.core.tracks import StressChanged, Track
from rules.custom.amounts import Scope, Value, bind, dice_in, numeric, throw, value_of
from rules.custom.skills import Skill, key_of
from rules.custom.state import CustomMove, Sheet
from rules.custom.system import Effect, Trigger
from rules.custom.terms import knowing, sheet_scope


class AmountRolled(Event):
    who: Who
    field: str
    result: Result


class ThresholdReached(Event):
    who: Who
    # Its place in the file.
    number: int
    text: str = ""


class Fell(Event):
    who: Who
    dead: bool = False


class Rose(Event):
    who: Who


class FieldTrack(Track):
    """A number of a sheet, with the thresholds that the file gives it."""

    def __init__(self, name: str, low: int, high: int) -> None:
        self._name, self.bottom, self.top = name, low, high

    def level(self, sheet: Sheet) -> int:
        return self._entry(sheet).value or 0

    def put(self, move: CustomMove, sheet: Sheet, now: int, cause: str, rise: int = 0) -> None:
        was = self._entry(sheet)
        write(move, sheet, SheetEntry(was.name, now, was.top, was.text))

    def follow(self, move: CustomMove, was: Sheet, amount: int, spared: str = "") -> None:
        """A threshold is reached by coming to it, or by being pushed against it at the track's end."""
        system, before = move.state.system, self._entry(was)
        triggers = [(n, one) for n, one in enumerate(system.triggers) if one.field == before.name]
        if not triggers:
            return
        sheet = move.character(was.id)
        now = self._entry(sheet)
        facts = {"$gained": max(amount, 0), "$lost": max(-amount, 0)}
        holding = [(n, one) for n, one in triggers if _holds(move, one, sheet, now, facts)]
        if sheet.fallen and not any(_fells(one) for _, one in holding) and now != before:
            felling = (one for one in system.triggers if _fells(one))
            if not any((e := entry_of(sheet, t.field)) and _holds(move, t, sheet, e, {}) for t in felling):
                move.update(
                    sheet.id, presence="here" if sheet.presence == "out" else sheet.presence, fallen=False
                )
                move.events += [Rose(TABLE, sheet.who)] * (sheet.presence == "out")
        for number, trigger in holding:
            fresh = now == before or not _holds(move, trigger, was, before, {})
            # Once a move, so that thresholds which feed each other come to an end.
            told = ThresholdReached(TABLE, sheet.who, number, trigger.text)
            if fresh and amount and told not in move.events:
                move.tell(told)
                known = {"$level": now.value or 0, "$top": now.top or 0, **facts}
                scope = knowing(sheet_scope(system, move.character(sheet.id)), known)
                bring(move, trigger.effects, sheet.id, 0, scope, trigger.text)

    def _entry(self, sheet: Sheet) -> SheetEntry:
        return entry_of(sheet, self._name) or refuse("settled")


def track_of(move: CustomMove, entry: SheetEntry) -> FieldTrack:
    field, now = move.game.fields.of_entry(move.state, entry), entry.value or 0
    return FieldTrack(entry.name, min(field.low, now), max(field.high, now))


def write(move: CustomMove, sheet: Sheet, entry: SheetEntry) -> None:
    was = entry_of(sheet, entry.name)
    move.tell(EntryChanged(TABLE, sheet.who, was, entry))
    if was and entry.name == move.state.system.stress and not sheet.foe:
        move.tell(StressChanged(TABLE, sheet.who, _charted(was), _charted(entry)))
    store(move, sheet.id, [entry])


def bring(
    move: CustomMove, effects: Sequence[Effect], roller: int, target: int, scope: Scope, name: str
) -> None:
    """It never refuses: an effect on a field that the sheet lacks, or on nobody, is passed over."""
    for effect in effects:
        id = target if effect.on_target else roller
        sheet = next((one for one in move.characters if one.id == id and one.presence != "gone"), None)
        if not sheet:
            continue
        if effect.kind in ("out", "dead"):
            fall(move, sheet, dead=effect.kind == "dead")
        elif effect.kind == "roll":
            _ask_roll(move, sheet, effect.name)
        elif (entry := entry_of(sheet, effect.name)) and effect.kind == "note":
            _note(move, sheet, entry, name)
        elif entry and entry.value is not None:
            amount = _amount(move, effect, sheet, scope)
            by = amount - entry.value if effect.kind == "set" else max(amount, 0)
            track_of(move, entry).shift(move, sheet.id, -by if effect.kind == "take" else by)


def afford(move: CustomMove, costs: Sequence[Effect], sheet: Sheet, scope: Scope) -> None:
    """What is taken must be there, and a track that is to fill must have some room."""
    left: dict[str, int] = {}
    for cost in (cost for cost in costs if cost.kind in ("add", "take")):
        entry = entry_of(sheet, cost.name)
        if not entry or entry.value is None:
            refuse("custom.cannot_pay", name=sheet.name, field=cost.name)
        field, now = move.game.fields.of_entry(move.state, entry), left.get(cost.name, entry.value)
        price = value_of([1 if dice_in((token,)) else token for token in bind(cost.amount, scope)[0]])
        left[cost.name] = now + price if cost.kind == "add" else now - price
        if now >= field.high if cost.kind == "add" else left[cost.name] < max(field.low, min(entry.value, 0)):
            refuse("custom.cannot_pay", name=sheet.name, field=cost.name)


def _amount(move: CustomMove, effect: Effect, sheet: Sheet, scope: Scope) -> int:
    # No armour is not worth a word.
    bound = tuple(
        0 if isinstance(one, Value) and not one.number else one for one in bind(effect.amount, scope)[0]
    )
    if not dice_in(bound):
        return value_of(bound)
    result = throw(bound, lambda count, sides: move.throw(count, sides, hidden=False))
    move.tell(AmountRolled(TABLE, sheet.who, effect.name, result))
    return result.total


def fall(move: CustomMove, sheet: Sheet, *, dead: bool) -> None:
    if sheet.here or (dead and not sheet.claimable):
        move.update(sheet.id, presence="gone" if dead else "out", stepped_out=False, fallen=not dead)
        move.tell(Fell(TABLE, sheet.who, dead))
        for check in move.state.prompts:
            if sheet.id in check.waiting and by_id(move.table.state.prompts, check.id):
                answered(move, check, sheet.id)


def _ask_roll(move: CustomMove, sheet: Sheet, name: str) -> None:
    """Only of a player: the GM's own characters would bury the fight in questions."""
    system, prompts = move.state.system, move.state.prompts
    if (roll := system.roll(name)) and sheet.player and sheet.can_be_asked and len(prompts) < limits.PROMPTS:
        key = key_of(system, Skill(roll))
        new = (check for check in prompts if not by_id(move.table.state.prompts, check.id))
        if not any(check.skill == key and sheet.id in check.waiting for check in new):
            call_check(move, Call((sheet.id,), key))


def _note(move: CustomMove, sheet: Sheet, entry: SheetEntry, name: str) -> None:
    text = ", ".join(filter(None, (entry.text, name)))
    written = sum(len(one.name) + len(one.text) for one in sheet.entries)
    if entry.value is None and name and len(text) <= limits.NOTE and written + len(name) + 2 <= WRITTEN_EACH:
        write(move, sheet, SheetEntry(entry.name, text=text))


def _holds(
    move: CustomMove, trigger: Trigger, sheet: Sheet, entry: SheetEntry, facts: Mapping[str, int]
) -> bool:
    when = numeric(trigger.when, sheet_scope(move.state.system, sheet))
    return bool(value_of(when, {"$level": entry.value or 0, "$top": entry.top or 0, **facts}))


def _fells(trigger: Trigger) -> bool:
    return any(effect.kind == "out" for effect in trigger.effects)


def _charted(entry: SheetEntry) -> int:
    return min(max(entry.value or 0, 0), 999)
