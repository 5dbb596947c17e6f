"""Whom each fighter attacks: their own pick, or one that spreads the side's blows."""

from collections import Counter

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.eden import turn
from rules.eden.fate import resulting
from rules.eden.state import Enemy, Hero, Side
from rules.eden.table import Eden, EdenMove, fight, fighter, my_hero, update_fight


class Aimed(Event):
    who: tuple[Who, ...]
    # None: the bot picks again.
    target: Who | None = None


class Aim(Command):
    """With no fighter named, a player aims their own hero and the GM a whole side. Target 0 unpicks."""

    target: int
    fighter: int = 0

    def play(self, move: EdenMove) -> None:
        was, aiming = fight(move), self._aiming(move)
        for one in aiming:
            if isinstance(one, Hero):
                move.own(one.id)
            else:
                move.gm_only()
            if self.target:
                legal_target(move, one, self.target)
        ids = [one.id for one in aiming]
        aims = {id: target for id, target in (was.aims | dict.fromkeys(ids, self.target)).items() if target}
        targets = {} if not self.target and not self.fighter else was.targets
        if (aims, targets) == (was.aims, was.targets):
            refuse("no_change")
        update_fight(move, aims=aims, targets=targets)
        target = fighter(move, self.target).who if self.target else None
        move.tell(Aimed(TABLE, tuple(one.who for one in aiming), target))

    def _aiming(self, move: EdenMove) -> list[Hero | Enemy]:
        if self.fighter:
            return [fighter(move, self.fighter)]
        if not self.target or isinstance(fighter(move, self.target), Hero):
            return turn.able(move.state, "enemies")
        return turn.able(move.state, "heroes") if move.by_gm else [my_hero(move)]


def side_of(one: Hero | Enemy) -> Side:
    return "heroes" if isinstance(one, Hero) else "enemies"


def targets(state: Eden, side: Side) -> list[Hero | Enemy]:
    if side == "enemies":
        return [hero for hero in state.characters if hero.in_play]
    # An attack on an enemy whom a waiting Fate puts out would be wasted.
    standing: list[Hero | Enemy] = [enemy for enemy in state.enemies if _outlasts_fates(state, enemy)]
    return standing or turn.able(state, "enemies")


def legal_target(move: EdenMove, attacker: Hero | Enemy, target_id: int) -> Hero | Enemy:
    target = fighter(move, target_id)
    if target not in targets(move.state, side_of(attacker)):
        refuse("eden.no_target", name=target.name)
    return target


def target_of(state: Eden, attacker: Hero | Enemy) -> Hero | Enemy | None:
    if isinstance(attacker, Enemy):
        return enemies_targets(state).get(attacker.id)
    if not state.enemies:
        return None
    # Each hero faces the enemy opposite, so that one enemy's fall changes no other hero's target.
    place = [hero.id for hero in state.characters].index(attacker.id) % len(state.enemies)
    in_line = state.enemies[place:] + state.enemies[:place]
    return (
        _picked(state, attacker)
        or next((enemy for enemy in in_line if _outlasts_fates(state, enemy)), None)
        or next((enemy for enemy in in_line if enemy in turn.able(state, "enemies")), None)
    )


def _picked(state: Eden, attacker: Hero | Enemy) -> Hero | Enemy | None:
    side = side_of(attacker)
    picked = state.fight and state.fight.aims.get(attacker.id, state.fight.targets.get(side))
    return next((one for one in targets(state, side) if one.id == picked), None) if picked else None


def enemies_targets(state: Eden) -> dict[int, Hero | Enemy]:
    """Each goes for the hero who is under the least fire. Nobody turns on the fallen while others stand."""
    heroes = targets(state, "enemies")
    heroes = [hero for hero in heroes if hero.can_act] or turn.able(state, "heroes") or heroes
    if not heroes or not state.fight:
        return {}
    # The first in line changes, or a lone enemy would always go for the same hero.
    first = state.fight.volleys % len(heroes)
    heroes = heroes[first:] + heroes[:first]
    enemies = turn.able(state, "enemies")
    chosen = {enemy.id: target for enemy in enemies if (target := _picked(state, enemy))}
    under_fire = Counter(target.id for target in chosen.values())
    for enemy in enemies:
        if enemy.id not in chosen:
            chosen[enemy.id] = min(heroes, key=lambda hero: under_fire[hero.id])
            under_fire[chosen[enemy.id].id] += 1
    return chosen


def _outlasts_fates(state: Eden, enemy: Enemy) -> bool:
    fates = state.fates_of(enemy.id)
    return (changed(enemy, wound=resulting(state, fates[-1])) if fates else enemy).can_act
