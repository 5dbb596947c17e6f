"""The two simple actions: Encourage and Frighten."""

from typing import Literal

from rules.core import TABLE, Event, Who, refuse
from rules.western.actions import Action
from rules.western.dice import margin, open_odds, test
from rules.western.ground import distance
from rules.western.state import Fighter, Weapon
from rules.western.stress import change_stress
from rules.western.table import Western, WesternMove, in_control, spend_nice, take_action
from rules.western.targets import faced

PRICE = 2
CHEER_REACH = 15
SCARE_REACH = 50


class Cheered(Event):
    who: Who
    allies: tuple[Who, ...]


class Scared(Event):
    who: Who
    enemies: tuple[Who, ...]
    # To the farthest of them.
    metres: int


class Cheer(Action):
    def act(self, move: WesternMove) -> None:
        fighter = _speak(move, self.character, "cheer")
        allies = cheerable(move.state, fighter)
        if not allies:
            refuse("western.nobody_to_cheer")
        if move.state.fight:
            move.update(fighter.id, cheered=tuple(ally.id for ally in allies))
        move.tell(Cheered(TABLE, fighter.who, tuple(ally.who for ally in allies)))
        if test(move, fighter.id, "character", "cheer"):
            for ally in allies:
                change_stress(move, ally.id, -1, "cheer")
            return
        change_stress(move, fighter.id, 1, "cheer")
        for ally in allies:
            if not test(move, ally.id, "character", "cheered"):
                change_stress(move, ally.id, 1, "cheer")

    def promise(self, move: WesternMove) -> object:
        fighter = move.character(self.character)
        return open_odds(move.state, fighter), [ally.id for ally in cheerable(move.state, fighter)]


class Scare(Action):
    def act(self, move: WesternMove) -> None:
        fighter = _speak(move, self.character, "scare")
        enemies = scarable(move.state, fighter)
        if not enemies:
            refuse("western.nobody_to_scare")
        farthest = max(distance(move.state, fighter, enemy) for enemy in enemies)
        move.tell(Scared(TABLE, fighter.who, tuple(enemy.who for enemy in enemies), farthest))
        for enemy in enemies:
            modifier = scare_modifier(move.state, fighter, enemy)
            passed = margin(move, enemy.id, "character", "scared", modifier, hidden=True) >= 0
            if passed:
                move.update(fighter.id, unafraid=(*move.character(fighter.id).unafraid, enemy.id))
            change_stress(move, enemy.id, 1 if passed else 2, "scare")

    def promise(self, move: WesternMove) -> object:
        return [enemy.id for enemy in scarable(move.state, move.character(self.character))]


def cheerable(state: Western, fighter: Fighter) -> list[Fighter]:
    near = (ally for ally in state.allies(fighter) if distance(state, fighter, ally) <= CHEER_REACH)
    return [ally for ally in near if ally.id not in fighter.cheered_last_turn]


def scarable(state: Western, fighter: Fighter) -> list[Fighter]:
    near = (enemy for enemy in faced(state, fighter) if distance(state, fighter, enemy) <= SCARE_REACH)
    return [enemy for enemy in near if enemy.id not in fighter.unafraid]


def scare_modifier(state: Western, fighter: Fighter, enemy: Fighter) -> int:
    halves = sum((1 if f.wounds else 2) * (1 if f.side == enemy.side else -1) for f in state.standing)
    numbers = (halves > 0) - (halves < 0)
    metres = distance(state, fighter, enemy)
    far = 4 if metres > 40 else 2 if metres > 20 else 0
    return numbers + _arms(Weapon.UNARMED if enemy.surrendered else enemy.weapon, fighter.weapon) + far


def _arms(theirs: Weapon, yours: Weapon) -> int:
    if (theirs is Weapon.UNARMED) != (yours is Weapon.UNARMED):
        return 5 if yours is Weapon.UNARMED else -5
    return -3 if (theirs, yours) == (Weapon.BLADE, Weapon.FIREARM) else 0


def _speak(move: WesternMove, fighter_id: int, kind: Literal["cheer", "scare"]) -> Fighter:
    fighter = in_control(move, fighter_id)
    if kind in fighter.done:
        refuse("western.once_a_turn")
    spend_nice(move, fighter, PRICE)
    take_action(move, fighter, kind)
    return fighter
