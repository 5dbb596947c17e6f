"""The two sides of a fight, and how each spreads its blows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from rules.core import TABLE, Event, changed, refuse, within
from rules.core.fights import FightEnded, Fights, FightStarted, update_fight
from rules.core.script import Foe
from rules.eden import turn
from rules.eden.fate import resulting
from rules.eden.lapses import lapse
from rules.eden.prompts import Fate, Respite, Stalemate
from rules.eden.state import HARDEST, EdenFight, Enemy, Hero, Side
from rules.eden.table import Eden, EdenMove, let_blows_stand

ENEMIES = 30
BONUS = 9

Ending = Literal["victory", "enemies_yield", "heroes_yield", "goal", "defeat"]


class EnemiesJoined(Event):
    enemies: tuple[Enemy, ...]


class FightResumed(Event):
    """The blow that ended it has been changed."""


class EdenFights(Fights):
    most_foes = ENEMIES

    def standing(self, state: Eden) -> list[Hero | Enemy]:
        return [*turn.able(state, "heroes"), *turn.able(state, "enemies")]

    def side(self, figure: Hero | Enemy) -> Side:
        return "heroes" if isinstance(figure, Hero) else "enemies"

    def to_act(self, state: Eden) -> tuple[int, ...]:
        ours = state.fight and state.fight.side == "heroes"
        return tuple(hero.id for hero in turn.able(state, "heroes")) if ours else ()

    def turn(self, state: Eden) -> int:
        return state.fight.since if state.fight else 0

    def targets(self, state: Eden, attacker: Hero | Enemy) -> list[Hero | Enemy]:
        if isinstance(attacker, Enemy):
            return [hero for hero in state.characters if hero.in_play]
        # An attack on an enemy whom a waiting Fate puts out would be wasted.
        lasting: list[Hero | Enemy] = [enemy for enemy in state.enemies if _outlasts_fates(state, enemy)]
        return lasting or turn.able(state, "enemies")

    def usual_target(self, state: Eden, attacker: Hero | Enemy) -> Hero | Enemy | None:
        if isinstance(attacker, Enemy):
            return enemies_targets(state).get(attacker.id)
        # Each hero faces the enemy opposite, so that one enemy's fall changes no other hero's target.
        place = [hero.id for hero in state.characters].index(attacker.id) % (len(state.enemies) or 1)
        in_line, targets = state.enemies[place:] + state.enemies[:place], self.targets(state, attacker)
        return next((enemy for enemy in in_line if enemy in targets), None)

    def muster(self, move: EdenMove, foes: Sequence[Foe]) -> None:
        """Enemies are kept in their fight, so they always begin one."""
        if not move.state.fight:
            self.begin(move, "plain")
        if len(move.state.enemies) + len(foes) > ENEMIES:
            refuse("too_many_enemies", limit=ENEMIES)
        for foe in foes:
            value = foe.values.get
            enemy = Enemy(
                bonus=within(value("bonus", 0), -BONUS, BONUS),
                difficulty=within(value("difficulty", 0), 0, HARDEST),
                extra=bool(value("extra")), id=move.new_id(), name=move.free_name(foe.name),
            )  # fmt: skip
            update_fight(move, enemies=(*move.state.enemies, enemy))
        move.tell(EnemiesJoined(TABLE, move.state.enemies[-len(foes) :]))

    def begin(self, move: EdenMove, opening: str) -> None:
        for respite in move.prompts(Respite):
            lapse(move, respite)
        let_blows_stand(move)
        beat = move.new_id()
        move.set(fight=EdenFight(beat=beat, side="heroes", since=beat))
        move.tell(FightStarted(TABLE, difficulty=move.state.difficulty))

    def end(self, move: EdenMove, ending: str) -> None:
        end_fight(move, ending if ending in get_args(Ending) else refuse("settled"))

    def left_open(self, state: Eden) -> list[Fate]:
        return [prompt for prompt in state.prompts if isinstance(prompt, Fate)]


FIGHTS = EdenFights()
target_of = FIGHTS.target_of


def enemies_targets(state: Eden) -> dict[int, Hero | Enemy]:
    """Each goes for the hero who is under the least fire. Nobody turns on the fallen while others stand."""
    heroes: list[Hero | Enemy] = [hero for hero in state.characters if hero.in_play]
    heroes = [hero for hero in heroes if hero.can_act] or turn.able(state, "heroes") or heroes
    if not heroes or not state.fight:
        return {}
    # The first in line changes, or a lone enemy would always go for the same hero.
    first = state.fight.volleys % len(heroes)
    heroes = heroes[first:] + heroes[:first]
    enemies = turn.able(state, "enemies")
    chosen = {enemy.id: target for enemy in enemies if (target := FIGHTS.picked(state, enemy))}
    under_fire = Counter(target.id for target in chosen.values())
    for enemy in enemies:
        if enemy.id not in chosen:
            chosen[enemy.id] = min(heroes, key=lambda hero: under_fire[hero.id])
            under_fire[chosen[enemy.id].id] += 1
    return chosen


def _outlasts_fates(state: Eden, enemy: Enemy) -> bool:
    fates = state.fates_of(enemy.id)
    return (changed(enemy, wound=resulting(state, fates[-1])) if fates else enemy).can_act


def end_fight(move: EdenMove, ending: str) -> None:
    for enemy in move.state.enemies:
        for fate in move.state.fates_of(enemy.id):
            lapse(move, fate)
    move.set(fight=None)
    let_blows_stand(move)
    if ending:
        move.tell(FightEnded(TABLE, ending not in ("defeat", "heroes_yield"), ending))


def watch_fight(move: EdenMove) -> None:
    """Ends a fight with no enemy standing, and asks the GM about one with no hero standing."""
    if move.state.fight and not turn.able(move.state, "enemies"):
        won, blows = move.state.fight, move.state.blows
        end_fight(move, "victory" if move.state.enemies else "enemies_yield")
        if blows:
            move.set(won=won, blows=blows)
    elif move.state.fight and move.state.won:
        move.set(won=None)
        move.tell(FightResumed(TABLE))
    stuck = move.state.fight and not turn.able(move.state, "heroes")
    asked = move.prompts(Stalemate)
    if stuck and not asked:
        move.ask(Stalemate(id=move.new_id()))
    elif asked and not stuck:
        move.close(asked[0].id)
