"""Eden as the common rules see it."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from rules.core import changed, refuse
from rules.core.game import Game
from rules.core.table import Personal, Roster
from rules.eden import lapses, turn
from rules.eden.checks import EdenChecks
from rules.eden.fights import FIGHTS, end_fight, watch_fight
from rules.eden.options import options
from rules.eden.prompts import Deal
from rules.eden.routine import routine
from rules.eden.sheets import ARCHETYPES, EdenFields, archetype_skills
from rules.eden.stage import EdenStage
from rules.eden.state import DANGEROUS_DIFFICULTY, HARDEST, MEDIUM_DIFFICULTY, SKILLS, Hero, House, Wound
from rules.eden.stress import STRESS, excuse, watch_overload
from rules.eden.table import Eden, EdenMove, drop_prompts
from rules.eden.upgrades import upgrade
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
    start = Eden()
    package = "rules.eden"
    fields, stress, checks, fights = EdenFields(), STRESS, EdenChecks(), FIGHTS
    archetypes = len(ARCHETYPES)
    decks = DECKS
    fixed_decks = frozenset({"skills"})
    house_limits = HOUSE_LIMITS
    stage = EdenStage()

    def new_character(self, move: EdenMove, name: str, archetype: int) -> Hero:
        skills = archetype_skills(list(ARCHETYPES)[archetype], move.state.house.trained_skills)
        return Hero(id=move.new_id(), name=name, skills=skills, vice=move.draw("vice"))

    def figures(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {f"skill{n}": name for n, name in enumerate(decks["skills"])}

    options, routine, upgrade = staticmethod(options), staticmethod(routine), staticmethod(upgrade)

    def check_house(self, state: Eden) -> None:
        if not state.house.medium_from < state.house.heavy_from < state.house.mortal_from:
            refuse("bands_overlap")

    def withdraw(self, move: EdenMove, character: Hero) -> None:
        """Stepping out dodges no Fate or Trauma: those stay for the GM to settle."""
        excuse(move, character)
        if character.presence == "gone":
            drop_prompts(move, Personal, character.id)

    def close_scene(self, move: EdenMove) -> None:
        end_fight(move, "")
        unanswered: list[Roster | Deal] = [*move.prompts(Roster), *move.prompts(Deal)]
        for prompt in unanswered:
            lapses.lapse(move, prompt)
        move.set(attempts=())
        for hero in move.characters:
            move.update(hero.id, overcame=False, treated_by=(), slowed=False, favoured=False, rises=())
            if hero.wound is Wound.MORTAL and hero.presence != "gone":
                ask_if_dead(move, hero)

    def settle(self, move: EdenMove) -> None:
        watch_fight(move)
        turn.watch_round(move)
        watch_overload(move)

    def without_secrets(self, state: Eden) -> Eden:
        return changed(state, attempts=tuple(a for a in state.attempts if not a.hidden))


EDEN = EdenGame()
