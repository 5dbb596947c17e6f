"""Eden as the common rules see it."""

from rules.core.checks import Call
from rules.core.data import changed
from rules.core.events import Who
from rules.core.game import Game
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.eden import (
    amend,
    attempts,
    checks,
    combat,
    deals,
    fate,
    lapses,
    overload,
    pressure,
    resist,
    rest,
    sheets,
    stress,
    targets,
    treatment,
    turn,
    wounds,
)
from rules.eden.checks import watch_checks
from rules.eden.prompts import Deal, Personal, Roster
from rules.eden.routine import routine
from rules.eden.sheets import ARCHETYPES, HERO_VALUES, archetype_skills, value_of
from rules.eden.stage import EdenStage
from rules.eden.state import DANGEROUS_DIFFICULTY, HARDEST, MEDIUM_DIFFICULTY, SKILLS, Hero, House, Wound
from rules.eden.stress import excuse, watch_overload
from rules.eden.table import Eden, EdenMove
from rules.eden.wounds import ask_if_dead

DECKS = {
    "skills": len(SKILLS),
    **{f"stress{level}": 8 for level in range(1, 8)},
    "breakdown": 10,
    "ptsd": 12,
    **{f"pressure{difficulty}": 4 for difficulty in range(1, 6)},
    "trauma": 14,
    "excess": 3,
    "vice": 8,
}

HOUSE_LIMITS = {
    "trained_skills": (1, len(SKILLS)),
    "easy": (1, MEDIUM_DIFFICULTY),
    "deadly": (DANGEROUS_DIFFICULTY, HARDEST),
    "medium_from": (2, HARDEST),
    "heavy_from": (2, HARDEST),
    "mortal_from": (2, HARDEST),
    "push_cost": (1, 4),
    "resist_failure_steps": (0, 4),
}


class EdenGame(Game[Eden, Hero]):
    key = "eden"
    start = Eden(house=House(instant_wounds=True))
    mechanics = (
        amend,
        attempts,
        checks,
        combat,
        deals,
        fate,
        lapses,
        overload,
        pressure,
        resist,
        rest,
        sheets,
        stress,
        targets,
        treatment,
        turn,
        wounds,
    )
    archetypes = len(ARCHETYPES)
    decks = DECKS
    fixed_decks = frozenset({"skills"})
    house_limits = HOUSE_LIMITS
    stage = EdenStage()

    def new_character(self, move: EdenMove, name: str, archetype: int) -> Hero:
        skills = archetype_skills(list(ARCHETYPES)[archetype], move.state.house.trained_skills)
        return Hero(id=move.new_id(), name=name, skills=skills, vice=move.draw("vice"))

    def call_check(self, move: EdenMove, call: Call) -> int:
        return checks.call_check(move, call)

    def roll_for(self, move: EdenMove, check: int, call: Call, who: Who, bonus: int) -> None:
        checks.roll_for(move, check, call, who, bonus)

    def bonus_of(self, state: Eden, id: int) -> int:
        return sum(enemy.bonus - wounds.penalty(enemy.wound) for enemy in state.enemies if enemy.id == id)

    def enlist(self, move: EdenMove, name: str, bonus: int) -> None:
        if name in self.names(move.state):
            refuse("fighting_already", name=name)
        combat.AddEnemies((combat.Foe(name, bonus),)).play(move)

    def routine(self, state: Eden) -> Command | None:
        return routine(state)

    def check_house(self, state: Eden) -> None:
        if not state.house.medium_from < state.house.heavy_from < state.house.mortal_from:
            refuse("bands_overlap")

    def is_sound(self, character: Hero) -> bool:
        within = all(low <= value_of(character, value) <= high for value, (low, high) in HERO_VALUES.items())
        return within and set(character.skills) <= set(SKILLS)

    def withdraw(self, move: EdenMove, character: Hero) -> None:
        """Stepping out dodges no Fate or Trauma: those stay for the GM to settle."""
        excuse(move, character)
        if character.presence == "gone":
            for prompt in move.prompts(Personal):
                if prompt.who.id == character.id:
                    move.close(prompt.id)

    def close_scene(self, move: EdenMove) -> None:
        combat.end_fight(move, None)
        unanswered: list[Roster | Deal] = [*move.prompts(Roster), *move.prompts(Deal)]
        for prompt in unanswered:
            lapses.lapse(move, prompt)
        move.set(attempts=())
        for hero in move.characters:
            move.update(hero.id, overcame=False, treated_by=(), slowed=False, favoured=False, rises=())
            if hero.wound is Wound.MORTAL and hero.presence != "gone":
                ask_if_dead(move, hero)

    def settle(self, move: EdenMove) -> None:
        combat.watch_fight(move)
        turn.watch_round(move)
        watch_checks(move)
        watch_overload(move)

    def to_act(self, state: Eden) -> tuple[int, ...] | None:
        if not state.fight:
            return None
        return tuple(hero.id for hero in turn.able(state, "heroes")) if state.fight.side == "heroes" else ()

    def turn(self, state: Eden) -> int:
        return state.fight.since if state.fight else 0

    def without_secrets(self, state: Eden) -> Eden:
        return changed(state, attempts=tuple(a for a in state.attempts if not a.hidden))

    def names(self, state: Eden) -> dict[str, int]:
        return super().names(state) | {enemy.name: enemy.id for enemy in state.enemies}


EDEN = EdenGame()
