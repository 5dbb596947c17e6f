"""One move across the field: where it ends, and making it."""

from typing import Literal, get_args

from rules.core import TABLE, Event, Frozen, Who, changed, refuse
from rules.core.script import Place
from rules.western import ground
from rules.western.state import Fighter, Gait, Spot, Stance, Stride
from rules.western.table import Western, WesternMove, take_action
from rules.western.threats import threaten

GAITS: tuple[Gait, ...] = get_args(Gait)
# What made them go, if it was no move of their own choosing.
Drive = Literal["", "wavering", "panic", "steel", "bullets", "rally"]


class Leg(Frozen):
    end: Spot
    gait: Gait
    metres: int
    stance: Stance = Stance.OPEN


class Moved(Event):
    who: Who
    gait: Gait
    metres: int
    at: int
    place: Place | None
    stance: Stance
    drive: Drive = ""
    # The enemies whom they are now next to.
    upon: tuple[Who, ...] = ()


class TookStance(Event):
    who: Who
    stance: Stance
    drive: Drive = ""


class LeftField(Event):
    who: Who


def gaits(state: Western, fighter: Fighter) -> tuple[Gait, ...]:
    """Those that are left in this turn. A jog's price is paid by the shot after it."""
    if fighter.gait(state.turn):
        return ()
    return GAITS[:1] if "action" in fighter.done else GAITS


def leg_toward(state: Western, fighter: Fighter, goal: Spot, among: tuple[Gait, ...]) -> Leg:
    """At the slowest gait that gets there, or else as far as the fastest goes. It ends in cover if it can."""
    here = ground.spot_of(state, fighter)
    metres = abs(goal.at - here.at)
    gait = next((one for one in among if getattr(state.house, one) >= metres), among[-1])
    if metres > (reach := getattr(state.house, gait)):
        goal, metres = Spot(here.at + reach * ground.sign(goal.at - here.at)), reach
    covered = ground.has_cover(state, goal) and not ground.enemies_at(state, fighter, goal)
    return Leg(goal, gait, metres, Stance.COVER if covered else Stance.OPEN)


def chosen_leg(state: Western, fighter: Fighter, goal: Spot, gait: Gait | None = None) -> Leg:
    """Refuses one that the fighter may not make."""
    left = gaits(state, fighter) or refuse("western.moved", name=fighter.name)
    if gait and gait not in left:
        refuse("western.walk_only", name=fighter.name)
    if goal == ground.spot_of(state, fighter):
        refuse("western.there_already", name=fighter.name)
    leg = leg_toward(state, fighter, goal, (gait,) if gait else left)
    if fighter.under("go_to_ground", state.turn) and leg.gait != "sprint" and leg.stance is not Stance.COVER:
        refuse("western.shuns_bullets", name=fighter.name)
    there = after(state, fighter, leg)
    for enemy in state.enemies(fighter):
        if fighter.runs_from(enemy.id, state.turn) and ground.came_nearer(state, there, enemy):
            refuse("western.runs_from", name=fighter.name, other=enemy.name)
    return leg


def after(state: Western, fighter: Fighter, leg: Leg, drive: Drive = "") -> Fighter:
    """The fighter as the move would leave them."""
    start = ground.spot_of(state, fighter).at
    away = drive in ("panic", "steel") or (leg.gait == "sprint" and _withdraws(state, fighter, leg))
    stride = (
        Stride(state.turn, start, leg.gait, bool(drive), away, tuple(fighter.shooters(state.turn)))
        if state.fight
        else None
    )
    return changed(fighter, spot=leg.end, stance=leg.stance, stride=stride, sheltered=False)


def leaves(state: Western, fighter: Fighter, leg: Leg, drive: Drive = "") -> bool:
    """On a long field, neither a step back nor going to a place is leaving it."""
    beyond = (ground.nearest_enemy(state, fighter, leg.end.at) or 0) > state.house.leave_beyond
    was = ground.nearest_enemy(state, fighter, ground.spot_of(state, fighter).at) or 0
    meant = _withdraws(state, fighter, leg) and (leg.gait == "sprint" or was <= state.house.leave_beyond)
    return bool(state.fight) and beyond and (drive == "panic" or meant)


def go(move: WesternMove, fighter: Fighter, leg: Leg, drive: Drive = "", *, threatens: bool = True) -> None:
    state = move.state
    gone = leaves(state, fighter, leg, drive)
    move.state = state.with_figure(fighter := _obeyed(after(state, fighter, leg, drive), leg.gait))
    if leg.gait == "sprint":
        take_action(move, fighter)
    upon = () if drive else tuple(enemy.who for enemy in ground.enemies_at(state, fighter, leg.end))
    place = ground.place_at(state, leg.end)
    move.tell(Moved(TABLE, fighter.who, leg.gait, leg.metres, leg.end.at, place, leg.stance, drive, upon))
    if gone:
        move.tell(LeftField(TABLE, move.update(fighter.id, fled=True).who))
    elif threatens and not drive:
        threaten(move, [fighter])


def take_stance(move: WesternMove, fighter: Fighter, stance: Stance, drive: Drive = "") -> None:
    """It counts as a walk."""
    leg = Leg(ground.spot_of(move.state, fighter), "walk", 0, stance)
    stood = after(move.state, fighter, leg, drive)
    move.state = move.state.with_figure(_obeyed(changed(stood, stride=_this_turns(move, fighter, stood))))
    move.tell(TookStance(TABLE, fighter.who, stance, drive))


def go_to_ground(move: WesternMove, fighter_id: int) -> None:
    """One who would not face the bullets, and has not chosen how, drops where they are."""
    fighter = move.character(fighter_id)
    turn = move.state.turn
    if (
        fighter.under("go_to_ground", turn)
        and fighter.stance is Stance.OPEN
        and fighter.gait(turn) != "sprint"
    ):
        covered = ground.has_cover(move.state, ground.spot_of(move.state, fighter))
        take_stance(move, fighter, Stance.COVER if covered else Stance.PRONE, "bullets")


def _this_turns(move: WesternMove, was: Fighter, now: Fighter) -> Stride | None:
    return was.stride if was.gait(move.state.turn) else now.stride


def _obeyed(fighter: Fighter, gait: Gait = "walk") -> Fighter:
    """Less the compulsions that the move has carried out."""
    met = {
        "take_cover": fighter.stance is Stance.COVER,
        "go_to_ground": fighter.stance is not Stance.OPEN or gait == "sprint",
    }
    return changed(fighter, effects=tuple(e for e in fighter.effects if not met.get(e.kind)))


def _withdraws(state: Western, fighter: Fighter, leg: Leg) -> bool:
    """It goes away from the enemy, and toward no place of the field."""
    start = ground.spot_of(state, fighter).at
    was, now = (ground.nearest_enemy(state, fighter, at) or 0 for at in (start, leg.end.at))
    way = ground.sign(leg.end.at - start)
    return now > was and all((place.at - leg.end.at) * way < 0 for place in ground.places(state))


def needs_cover(state: Western, fighter: Fighter) -> None:
    if not ground.has_cover(state, ground.spot_of(state, fighter)):
        refuse("western.no_cover")
    if ground.in_melee(state, fighter):
        refuse("western.in_melee", name=fighter.name)
