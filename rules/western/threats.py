"""The stressful situations that the field brings up by itself, and their tests."""

from typing import Literal

from rules.core import TABLE, Event, Who, limits
from rules.core.script import Place
from rules.western import ground
from rules.western.dice import test
from rules.western.prompts import Dilemma, Situation, Threat
from rules.western.state import Effect, Fighter, Fire, Stance, Weapon
from rules.western.stress import change_stress
from rules.western.table import Western, WesternMove, add_effect, affect


class Arose(Event):
    """A situation and its cause: who, from where and how far."""

    situation: Situation | Literal["crossfire"]
    whom: tuple[Who, ...]
    by: Who
    at: int
    place: Place | None
    metres: int
    angle: ground.Angle = "front"
    # Those who come together with them.
    others: tuple[Who, ...] = ()


def tell_cause(
    move: WesternMove,
    situation: Situation | Literal["crossfire"],
    whom: list[Fighter],
    by: Fighter,
    *others: Who,
) -> None:
    state, spot = move.state, ground.spot_of(move.state, by)
    nearest = min(whom, key=lambda one: ground.distance(state, by, one))
    place, metres = ground.place_at(state, spot), ground.distance(state, by, nearest)
    angle = ground.angle_of(state, by, nearest) if situation == "crossfire" else "front"
    move.tell(
        Arose(TABLE, situation, tuple(one.who for one in whom), by.who, spot.at, place, metres, angle, others)
    )


def threatened(state: Western, mover: Fighter) -> dict[Situation, list[Fighter]]:
    """By the move that they have just made. The blade is the worse, and stands for both."""
    found: dict[Situation, list[Fighter]] = {}
    walks = mover.gait(state.turn) == "walk" and mover.stance is Stance.OPEN
    engaged = ground.in_melee(state, mover)
    for enemy in state.enemies(mover) if state.fight else ():
        if enemy.panic or not ground.came_nearer(state, mover, enemy):
            continue
        steel = mover.weapon is Weapon.BLADE and ground.distance(state, mover, enemy) <= ground.NEAR
        situation: Situation = "steel" if steel else "menace"
        # One who has closed with somebody is not walking at the others.
        menaces = walks and (not engaged or ground.next_to(state, mover, enemy))
        if (steel or menaces) and (situation, mover.id) not in enemy.met:
            found.setdefault(situation, []).append(enemy)
    return found


def threaten(move: WesternMove, movers: list[Fighter]) -> None:
    """Those who come at somebody together are one threat, and so is one that comes before the answer."""
    threats: dict[tuple[Situation, int], list[Fighter]] = {}
    for mover in (one for one in movers if one.conscious):
        for situation, enemies in threatened(move.state, mover).items():
            for enemy in enemies:
                move.update(enemy.id, met=(*enemy.met, (situation, mover.id)))
                if all(one.situation != situation for one in move.state.asked(Dilemma, enemy.id)):
                    threats.setdefault((situation, enemy.id), []).append(mover)
    alike: dict[tuple[Situation, tuple[int, ...]], list[int]] = {}
    for (situation, enemy_id), comers in threats.items():
        alike.setdefault((situation, tuple(one.id for one in comers)), []).append(enemy_id)
    for (situation, group), ids in alike.items():
        first, *others = map(move.character, group)
        tell_cause(move, situation, [move.character(id) for id in ids], first, *(one.who for one in others))
        for enemy in map(move.character, ids):
            # The GM's people take the test, and under adrenaline there is nothing to choose.
            if enemy.run_by_gm or enemy.adrenaline or len(move.state.prompts) >= limits.PROMPTS:
                withstands(move, enemy.id, situation, first.id)
            else:
                move.ask(Threat(id=move.new_id(), who=enemy.who, situation=situation, against=first.who))


def put_under_fire(move: WesternMove, shooter: Fighter, target: Fighter) -> None:
    state, turn = move.state, move.state.turn
    if not state.fight:
        return
    earlier = (fire for fire in target.fire if fire.by != shooter.id and fire.turn >= turn - 1)
    move.update(target.id, fire=(*earlier, Fire(shooter.id, turn)))
    spot, faces = ground.spot_of(state, target), ground.faces(state, target)
    angles = {
        enemy.id: ground.angle(ground.spot_of(state, enemy), spot, faces)
        for enemy in state.enemies(target)
        if not enemy.panic
    }
    if angles.get(shooter.id, "front") == "front" or "front" not in angles.values():
        return
    caught = [one for one in beside(state, target) if not one.crossfire]
    # In later turns its stress says that it goes on.
    if anew := [one for one in caught if not one.crossfire_turns]:
        tell_cause(move, "crossfire", anew, shooter)
    for one in caught:
        move.update(one.id, crossfire=True)


def beside(state: Western, fighter: Fighter) -> list[Fighter]:
    """All of their side at their place, themselves included."""
    return [one for one in state.standing if one.side is fighter.side and ground.next_to(state, one, fighter)]


def withstands(move: WesternMove, fighter_id: int, situation: Situation, other: int) -> bool:
    """Takes the situation's test, and what failing it brings."""
    turn = move.state.turn
    if test(move, fighter_id, "character", situation):
        return True
    if situation == "steel":
        add_effect(move, fighter_id, Effect("run_from_steel", turn, turn + 1, against=other))
        move.update(fighter_id, bolts=bool(move.state.fight))
    elif situation == "menace":
        affect(move, fighter_id, "rolls", -2, next_turn=True)
        change_stress(move, fighter_id, 1, "menace")
    elif situation == "back":
        affect(move, fighter_id, "hold_fire")
    elif not move.character(fighter_id).effect("qualm", turn, other):
        add_effect(move, fighter_id, Effect("qualm", 0, None, -3, other))
    return False
