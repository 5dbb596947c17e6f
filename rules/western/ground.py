"""What follows from where everyone stands: distances, facing, flank and rear, and a shot's terms."""

from statistics import median
from typing import Literal

from rules.core.script import Place
from rules.western.state import Fighter, Side, Spot, Stance
from rules.western.table import Western

# The book's «10 метров или ближе».
NEAR = 10
Angle = Literal["front", "flank", "rear"]
Term = Literal["close", "long", "cover", "prone", "leaning", "jog", "dodging", "opening", "low", "qualm"]


def places(state: Western) -> tuple[Place, ...]:
    """The usual two have no names."""
    return state.field or (Place("", 0, cover=True), Place("", state.house.usual_distance, cover=True))


def spot_at(place: Place) -> Spot:
    return Spot(place.at, place.aside)


def spot_of(state: Western, fighter: Fighter) -> Spot:
    return fighter.spot or spot_at(places(state)[-1 if fighter.side is Side.FOES else 0])


def place_at(state: Western, spot: Spot) -> Place | None:
    return next((one for one in places(state) if (one.at, one.aside) == (spot.at, spot.aside)), None)


def has_cover(state: Western, spot: Spot) -> bool:
    return bool((place := place_at(state, spot)) and place.cover)


def distance(state: Western, one: Fighter, other: Fighter) -> int:
    return abs(spot_of(state, one).at - spot_of(state, other).at)


def next_to(state: Western, one: Fighter, other: Fighter) -> bool:
    return spot_of(state, one) == spot_of(state, other)


def enemies_at(state: Western, fighter: Fighter, spot: Spot) -> list[Fighter]:
    """One who has lost their head is nobody to fight with."""
    return [one for one in state.enemies(fighter) if not one.panic and spot_of(state, one) == spot]


def in_melee(state: Western, fighter: Fighter) -> bool:
    return bool(enemies_at(state, fighter, spot_of(state, fighter)))


def nearest_enemy(state: Western, fighter: Fighter, at: int) -> int | None:
    """How far the nearest is from that point."""
    return min((abs(spot_of(state, enemy).at - at) for enemy in state.enemies(fighter)), default=None)


def nearest_cover(state: Western, fighter: Fighter) -> Spot | None:
    """That no enemy holds. Of two as near, the one farther from the enemy."""
    here = spot_of(state, fighter)
    enemies = {(spot_of(state, one), bool(one.panic)) for one in state.enemies(fighter)}
    free = (spot_at(p) for p in places(state) if p.cover and (spot_at(p), False) not in enemies)

    def rank(cover: Spot) -> tuple[int, bool, int]:
        room = min((abs(spot.at - cover.at) for spot, _ in enemies), default=0)
        return abs(cover.at - here.at), cover != here, -room

    return min(free, key=rank, default=None)


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def facing(state: Western, side: Side) -> int:
    """+1 or −1: where most of its enemies stand, as seen from its middle."""
    fighting = [(f.side, spot_of(state, f).at) for f in state.standing if not f.panic]
    own = [at for whose, at in fighting if whose is side]
    middle = median(own) if own else None
    most = 0 if middle is None else sum(sign(at - middle) for whose, at in fighting if whose is not side)
    if most:
        return sign(most)
    if state.fight and state.fight.facing:
        return state.fight.facing[side]
    first, *_, last = places(state)
    return (sign(last.at - first.at) or 1) * (-1 if side is Side.FOES else 1)


def faces(state: Western, fighter: Fighter) -> int:
    """As their side does, but one who has gone round the enemy turns to face them."""
    here = spot_of(state, fighter).at
    most = sum(sign(spot_of(state, one).at - here) for one in state.enemies(fighter) if not one.panic)
    return sign(most) or facing(state, fighter.side)


def way_out(state: Western, fighter: Fighter) -> int:
    """+1 or −1: where the fewest enemies are."""
    here = spot_of(state, fighter).at
    most = sum(sign(spot_of(state, enemy).at - here) for enemy in state.enemies(fighter))
    return -(sign(most) or facing(state, fighter.side))


def angle(shooter: Spot, target: Spot, ahead: int) -> Angle:
    if sign(shooter.at - target.at) == -ahead:
        return "rear"
    return "flank" if shooter.aside and not target.aside else "front"


def angle_of(state: Western, shooter: Fighter, target: Fighter) -> Angle:
    return angle(spot_of(state, shooter), spot_of(state, target), faces(state, target))


def only_dodges(state: Western, fighter: Fighter) -> bool:
    return fighter.under("dodge", state.turn) and in_melee(state, fighter)


def terms(state: Western, attacker: Fighter, target: Fighter, *, blow: bool = False) -> dict[Term, int]:
    """All that is added to the test of a shot or a blow."""
    house, turn, metres = state.house, state.turn, distance(state, attacker, target)
    found: dict[Term, int] = {}
    if not blow:
        covered = (
            target.stance is Stance.COVER
            and not next_to(state, attacker, target)
            and angle_of(state, attacker, target) == "front"
        )
        leans = target.under("exposed", turn)
        far = house.far_penalty if metres > house.far_range else house.long_penalty
        found = {
            "close": house.close_bonus * (metres <= house.close_range),
            "long": -far * (metres > house.long_range),
            "cover": -house.cover_penalty * (covered and not leans),
            "leaning": -house.low_penalty * (covered and leans),
            "prone": -house.low_penalty * (target.stance is Stance.PRONE),
            "opening": max(target.effect("shots_at", turn), 0),
            "low": min(target.effect("shots_at", turn), 0),
        }
    found["jog"] = -house.jog_penalty * (attacker.gait(turn) == "jog")
    found["dodging"] = -house.dodge_penalty * only_dodges(state, target)
    found["qualm"] = attacker.effect("qualm", turn, target.id)
    return {term: value for term, value in found.items() if value}


def came_nearer(state: Western, mover: Fighter, other: Fighter) -> bool:
    """By their latest move. One who has run past has not."""
    if not mover.stride:
        return False
    start, end, there = mover.stride.start, spot_of(state, mover).at, spot_of(state, other).at
    return abs(there - end) < abs(there - start)


def pressing_on(state: Western, fighter: Fighter) -> Fighter | None:
    """The enemy into whose fire they have walked or jogged in this turn."""
    if not fighter.stride or fighter.stride.forced or fighter.gait(state.turn) not in ("walk", "jog"):
        return None
    # Fire that opens on one who has already got into cover is not fire that they went into.
    known = fighter.stride.under_fire if fighter.stance is Stance.COVER else fighter.shooters(state.turn)
    shooters = (enemy for enemy in state.enemies(fighter) if enemy.id in known)
    return next((enemy for enemy in shooters if came_nearer(state, fighter, enemy)), None)


def faces_bullets(state: Western, fighter: Fighter) -> bool:
    return bool(pressing_on(state, fighter)) if fighter.advancing is None else fighter.advancing


def charges(state: Western, fighter: Fighter, other: Fighter) -> bool:
    """They are upon the other, or have come at them in this turn or the last."""
    lately = fighter.stride and not fighter.stride.forced and fighter.stride.turn >= state.turn - 1
    coming = bool(lately) and came_nearer(state, fighter, other)
    return not fighter.panic and (next_to(state, fighter, other) or coming)
