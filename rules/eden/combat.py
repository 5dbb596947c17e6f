"""Attacks, and the GM's say over the enemies."""

from rules.core import TABLE, Command, Event, Who, limits, refuse
from rules.core.fights import in_fight, legal_target, update_fight
from rules.eden import attempts, dice, turn
from rules.eden.fate import announce_fate
from rules.eden.fights import FIGHTS, enemies_targets, target_of
from rules.eden.prompts import Fate
from rules.eden.state import Attempt, Enemy, Hero, Terms
from rules.eden.table import Eden, EdenMove, drop_prompts, fight, fighter, let_blows_stand, not_held_up
from rules.eden.wounds import wound_for


class EnemyLeft(Event):
    who: Who


class EnemyRollsHidden(Event):
    hidden: bool


class RemoveEnemy(Command):
    enemy: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        enemy = find_enemy(move, self.enemy)
        drop_prompts(move, Fate, enemy.id)
        let_blows_stand(move)
        update_fight(move, enemies=tuple(e for e in move.state.enemies if e.id != enemy.id))
        move.tell(EnemyLeft(TABLE, enemy.who))


class HideEnemyRolls(Command):
    hidden: bool

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        if fight(move).hidden_rolls == self.hidden:
            refuse("no_change")
        update_fight(move, hidden_rolls=self.hidden)
        move.tell(EnemyRollsHidden(TABLE, self.hidden))


class Attack(Command):
    """A target that is named stays the attacker's own."""

    beat: int
    attacker: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False
    target: int = 0

    def play(self, move: EdenMove) -> None:
        in_fight(move, self.beat)
        attacker = fighter(move, self.attacker)
        move.controls(attacker)
        turn.needs_turn(move, FIGHTS.side(attacker))
        terms = self.terms(move)
        if isinstance(attacker, Hero):
            attempts.prepare_action(move, attacker, terms, self.overcome)
        else:
            not_held_up(move, attacker.who)
            if not attacker.can_act:
                refuse("eden.cannot_act", name=attacker.name)
        target = self._target(move, attacker)
        move.room_to_ask()
        if self.target:
            move.update_figure(attacker.id, target=target.id)
        _strike(move, attacker, target, terms)

    def promise(self, move: EdenMove) -> object:
        attacker = fighter(move, self.attacker)
        terms, target = self.terms(move), self._target(move, attacker)
        if isinstance(attacker, Hero):
            # The hero's own last roll is among them, or a doubled tap would attack twice.
            last = [attempt.id for attempt in move.state.attempts if attempt.who.id == attacker.id]
            return target.id, attempts.promise(move, attacker.id, terms, self.overcome), last
        return target.id, terms

    def terms(self, move: EdenMove) -> Terms:
        state, attacker = move.state, fighter(move, self.attacker)
        if isinstance(attacker, Hero):
            return attempts.hero_terms(state, attacker, state.difficulty, self.skill, self.push)
        return attempts.enemy_terms(state, attacker)

    def _target(self, move: EdenMove, attacker: Hero | Enemy) -> Hero | Enemy:
        target = legal_target(move, attacker, self.target) if self.target else target_of(move.state, attacker)
        return fighter(move, (target or refuse("nobody")).id)


class EnemiesAttack(Command):
    """Each enemy who can attacks once, until one of them fails."""

    beat: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        in_fight(move, self.beat)
        turn.needs_turn(move, "enemies")
        move.room_to_ask()
        for enemy in turn.able(move.state, "enemies") if not volley(move.state) else ():
            not_held_up(move, enemy.who)
        for enemy, target in volley(move.state) or refuse("nobody"):
            # Only the last of them says whose turn it is.
            move.events = [event for event in move.events if not isinstance(event, turn.TurnGoes)]
            _strike(move, enemy, target, attempts.enemy_terms(move.state, enemy))
            if fight(move).side == "heroes" or len(move.state.prompts) >= limits.PROMPTS:
                break
        update_fight(move, volleys=fight(move).volleys + 1)

    def promise(self, move: EdenMove) -> object:
        state = move.state
        return [(enemy.id, target.id, attempts.enemy_terms(state, enemy)) for enemy, target in volley(state)]


def find_enemy(move: EdenMove, enemy_id: int) -> Enemy:
    enemy = fighter(move, enemy_id)
    return enemy if isinstance(enemy, Enemy) else refuse("no_character")


def volley(state: Eden) -> list[tuple[Enemy, Hero | Enemy]]:
    """The enemies in the order in which they attack, those yet to act first, each with its target."""

    def hopeless(enemy: Enemy) -> bool:
        # Its sure miss would end the turn for the rest.
        return not dice.check_odds(attempts.enemy_terms(state, enemy)).ways

    acted = state.fight.acted if state.fight else ()
    ready = (enemy for enemy in state.enemies if enemy.can_act and not state.fates_of(enemy.id))
    in_order = sorted(ready, key=lambda enemy: (hopeless(enemy), enemy.id in acted))
    aims = enemies_targets(state)
    return [(enemy, aims[enemy.id]) for enemy in in_order if enemy.id in aims]


def _strike(move: EdenMove, attacker: Hero | Enemy, target: Hero | Enemy, terms: Terms) -> None:
    hidden = isinstance(attacker, Enemy) and fight(move).hidden_rolls
    attempt = attempts.roll(move, attacker, "attack", terms, target.who, hidden)
    turn.conclude(move, turn.as_action(move, attempt), deal_wound)


def deal_wound(move: EdenMove, attempt: Attempt, success: bool) -> int:
    level = wound_for(dice.total(attempt.terms, attempt.faces), move.state.house)
    return announce_fate(move, attempt.target, level) if success and attempt.target else 0
