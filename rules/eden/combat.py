"""A fight: its enemies, attacks and endings."""

from typing import Literal

from rules.core.data import Frozen, changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.eden import attempts, dice, turn
from rules.eden.fate import announce_fate
from rules.eden.prompts import Stalemate
from rules.eden.rest import end_respite
from rules.eden.state import HARDEST, Attempt, Enemy, Fight, Hero, Side
from rules.eden.table import Eden, EdenMove, drop_fates, fight, fighter, not_held_up, update_fight
from rules.eden.wounds import after_wound, wound_for

ENEMIES = 30
BONUS = 9

Ending = Literal["victory", "enemies_yield", "heroes_yield", "goal", "defeat"]


class Foe(Frozen):
    name: str
    bonus: int = 0
    extra: bool = False
    difficulty: int = 0


class FightStarted(Event):
    difficulty: int


class EnemiesJoined(Event):
    enemies: tuple[Enemy, ...]


class EnemyLeft(Event):
    who: Who


class EnemyRollsHidden(Event):
    hidden: bool


class FightEnded(Event):
    ending: Ending


class AddEnemies(Command):
    """Starts the fight if there is none."""

    foes: tuple[Foe, ...]

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        if not self.foes:
            refuse("empty_text")
        if not move.state.fight:
            end_respite(move)
            move.set(fight=Fight(move.new_id(), "heroes"))
            move.tell(FightStarted(TABLE, move.state.difficulty))
        if len(move.state.enemies) + len(self.foes) > ENEMIES:
            refuse("too_many_enemies", limit=ENEMIES)
        for foe in self.foes:
            bonus, difficulty = within(foe.bonus, -BONUS, BONUS), within(foe.difficulty, 0, HARDEST)
            enemy = Enemy(move.new_id(), move.free_name(foe.name), bonus, foe.extra, difficulty)
            update_fight(move, enemies=(*move.state.enemies, enemy))
        move.tell(EnemiesJoined(TABLE, move.state.enemies[-len(self.foes) :]))


class RemoveEnemy(Command):
    enemy: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        enemy = find_enemy(move, self.enemy)
        drop_fates(move, [enemy.id])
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


class Aim(Command):
    target: int

    quiet = True

    def play(self, move: EdenMove) -> None:
        target = fighter(move, self.target)
        side: Side = "enemies" if isinstance(target, Hero) else "heroes"
        if side == "enemies":
            move.gm_only()
        elif not move.by_gm and not move.table.character_of(move.actor.id):
            refuse("join_first")
        if target not in targets(move.state, side):
            refuse("eden.no_target", name=target.name)
        update_fight(move, targets={**fight(move).targets, side: target.id})


class Attack(Command):
    beat: int
    attacker: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False

    def play(self, move: EdenMove) -> None:
        side = turn.at_beat(move, self.beat)
        attacker = fighter(move, self.attacker)
        if isinstance(attacker, Hero):
            move.own(attacker.id)
            turn.needs_turn(move, "heroes")
            terms = attempts.hero_terms(move.state, attacker, move.state.difficulty, self.skill, self.push)
            attempts.prepare_action(move, attacker, terms, self.overcome)
        else:
            move.gm_only()
            turn.needs_turn(move, "enemies")
            not_held_up(move, attacker.who)
            if not attacker.can_act:
                refuse("eden.cannot_act", name=attacker.name)
            terms = attempts.enemy_terms(move.state, attacker)
        target = target_of(move.state, side) or refuse("nobody")
        move.room_to_ask()
        hidden = side == "enemies" and fight(move).hidden_rolls
        attempt = attempts.roll(move, attacker, "attack", terms, target.who, hidden)
        conclude_attack(move, turn.as_action(move, attempt))


class EndFight(Command):
    ending: Ending
    # So that an old button cannot end a later fight.
    beat: int = 0

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        turn.at_beat(move, self.beat or fight(move).beat)
        end_fight(move, self.ending)


def find_enemy(move: EdenMove, enemy_id: int) -> Enemy:
    return next((enemy for enemy in move.state.enemies if enemy.id == enemy_id), None) or refuse(
        "no_character"
    )


def targets(state: Eden, side: Side) -> list[Hero | Enemy]:
    if side == "enemies":
        return [hero for hero in state.characters if hero.in_play]
    # An attack on an enemy whom a waiting Fate puts out would be wasted.
    standing: list[Hero | Enemy] = [enemy for enemy in state.enemies if _outlasts_fates(state, enemy)]
    return standing or turn.able(state, "enemies")


def _outlasts_fates(state: Eden, enemy: Enemy) -> bool:
    for fate in state.fates_of(enemy.id):
        if not fate.text:
            enemy = changed(enemy, wound=after_wound(enemy.wound, fate.level, state.house))
    return enemy.can_act


def target_of(state: Eden, side: Side) -> Hero | Enemy | None:
    """Whom the side picked, or else the first who is still on their feet."""
    options = targets(state, side)
    picked = state.fight.targets.get(side) if state.fight else None
    return min(options, key=lambda one: (one.id != picked, not one.can_act), default=None)


def conclude_attack(move: EdenMove, attempt: Attempt, *, amended: bool = False) -> None:
    success = attempts.announce(move, attempt, amended=amended)
    fate = 0
    if success and attempt.target:
        level = wound_for(dice.total(attempt.terms, attempt.faces), move.state.house)
        fate = announce_fate(move, attempt.target, level)
    attempts.remember(move, attempt, prompt=fate, beat=turn.follow(move, attempt, success))


def end_fight(move: EdenMove, ending: Ending | None) -> None:
    drop_fates(move, [enemy.id for enemy in move.state.enemies])
    move.set(fight=None)
    if ending:
        move.tell(FightEnded(TABLE, ending))


def watch_fight(move: EdenMove) -> None:
    """Ends a fight with no enemy standing, and asks the GM about one with no hero standing."""
    if move.state.fight and not turn.able(move.state, "enemies"):
        end_fight(move, "victory" if move.state.enemies else "enemies_yield")
    stuck = move.state.fight and not turn.able(move.state, "heroes")
    asked = move.prompts(Stalemate)
    if stuck and not asked:
        move.ask(Stalemate(id=move.new_id()))
    elif asked and not stuck:
        move.close(asked[0].id)
