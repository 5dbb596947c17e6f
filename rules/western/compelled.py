"""What the book makes a character do happens, as soon as they have a move to spend on it."""

from rules.core import changed
from rules.western import ground
from rules.western.state import Fighter, Side, Spot, Stance
from rules.western.strides import Drive, Leg, gaits, go, leg_toward, take_stance
from rules.western.table import WesternMove


def watch_field(move: WesternMove) -> None:
    if not move.state.fight:
        return
    for fighter in move.state.standing:
        if fighter.panic:
            # The turn in which it begins is the friends' chance to catch hold of them.
            if fighter.panic.running and fighter.panic.since_turn < move.state.turn:
                _run(move, fighter, ground.way_out(move.state, fighter), "panic")
        elif fighter.bolts:
            _bolt(move, fighter)
        elif fighter.under("take_cover", move.state.turn):
            _seek_cover(move, fighter)
    facing = tuple(ground.facing(move.state, side) for side in Side)
    if facing != move.state.fight.facing:
        move.set(fight=changed(move.state.fight, facing=facing))


def _run(move: WesternMove, fighter: Fighter, way: int, drive: Drive) -> bool:
    if able := "sprint" in gaits(move.state, fighter):
        metres = move.state.house.sprint
        end = Spot(ground.spot_of(move.state, fighter).at + way * metres)
        go(move, fighter, Leg(end, "sprint", metres), drive)
    return able


def _bolt(move: WesternMove, fighter: Fighter) -> None:
    state = move.state
    if holder := next((one for one in state.enemies(fighter) if fighter.runs_from(one.id, state.turn)), None):
        way = ground.sign(ground.spot_of(state, fighter).at - ground.spot_of(state, holder).at)
        if not _run(move, fighter, way or ground.way_out(state, fighter), "steel"):
            return
    move.update(fighter.id, bolts=False)


def _seek_cover(move: WesternMove, fighter: Fighter) -> None:
    """With none on the field, they drop. A walk that would not get there waits for the next turn's run."""
    state = move.state
    if not (left := gaits(state, fighter)):
        return
    cover = ground.nearest_cover(state, fighter)
    leg = cover and leg_toward(state, fighter, cover, left)
    if leg and leg.end != cover and "sprint" not in left:
        return
    fighter = move.update(fighter.id, effects=tuple(e for e in fighter.effects if e.kind != "take_cover"))
    if fighter.stance is Stance.COVER or ground.in_melee(state, fighter):
        return
    if leg and cover != ground.spot_of(state, fighter):
        go(move, fighter, leg, "wavering")
    elif cover or fighter.stance is Stance.OPEN:
        take_stance(move, fighter, Stance.COVER if cover else Stance.PRONE, "wavering")
