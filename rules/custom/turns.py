"""Whose turn it is, and when a fight is over."""

from rules.core import TABLE, Event, Who, changed
from rules.core.fights import FightEnded, update_fight
from rules.custom.amounts import bind, throw
from rules.custom.state import Battle, CustomMove, Sheet
from rules.custom.terms import sheet_scope


class OrderSet(Event):
    # Each with their initiative.
    order: tuple[tuple[Who, int], ...]


def spend_turn(move: CustomMove, character: int) -> None:
    if (fight := move.state.fight) and character in fight.due and character not in fight.acted:
        update_fight(move, acted=(*fight.acted, character))


def watch_fight(move: CustomMove) -> None:
    if not (fight := move.state.fight):
        return
    standing = [sheet for sheet in move.characters if sheet.here]
    if len({sheet.foe for sheet in standing}) < 2:
        move.set(fight=None, last_fight=fight)
        move.tell(FightEnded(TABLE, any(not sheet.foe for sheet in standing)))
        return
    fight = _with_newcomers(move, fight, standing)
    waiting = {sheet.id for sheet in standing}.difference(fight.acted)
    if due := tuple(id for id in fight.due if id in waiting):
        move.set(fight=changed(fight, due=due))
        return
    if not _next(move, fight, standing):
        fight = changed(fight, acted=(), round=fight.round + 1)
    move.set(fight=changed(fight, due=_next(move, fight, standing), beat=move.new_id()))


def _next(move: CustomMove, fight: Battle, standing: list[Sheet]) -> tuple[int, ...]:
    """Those of the GM's who come in a row are one turn, and so one tap."""
    order, left = move.state.system.order, [sheet for sheet in standing if sheet.id not in fight.acted]
    if order != "initiative":
        heroes = [sheet for sheet in left if not (sheet.foe or sheet.run_by_gm)]
        return tuple(sheet.id for sheet in heroes or left if order == "sides" or not sheet.foe)
    places = {id: n for n, (id, _) in enumerate(fight.order)}
    left.sort(key=lambda sheet: places[sheet.id])
    gms = next((n for n, sheet in enumerate(left) if not sheet.run_by_gm), len(left))
    return tuple(sheet.id for sheet in left[: gms or 1])


def _with_newcomers(move: CustomMove, fight: Battle, standing: list[Sheet]) -> Battle:
    system, known = move.state.system, dict(fight.order)
    if system.order != "initiative" or not (new := [sheet for sheet in standing if sheet.id not in known]):
        return fight
    for sheet in new:
        known[sheet.id] = _initiative(move, sheet)
    # A hero wins a tie.
    ranked = sorted(
        (sheet for sheet in move.characters if sheet.id in known),
        key=lambda one: (known[one.id] * (1 if system.lowest_first else -1), one.foe),
    )
    move.tell(OrderSet(TABLE, tuple((sheet.who, known[sheet.id]) for sheet in ranked if sheet.here)))
    return changed(fight, order=tuple((sheet.id, known[sheet.id]) for sheet in ranked))


def _initiative(move: CustomMove, sheet: Sheet) -> int:
    dice = bind(move.state.system.initiative, sheet_scope(move.state.system, sheet))[0]
    return throw(dice, lambda count, sides: move.throw(count, sides, hidden=False, player=sheet.player)).total
