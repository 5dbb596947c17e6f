"""Ready heroes, tuning a sheet, and the GM's corrections."""

from typing import Literal

from rules.core import limits
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.core.table import Card
from rules.eden import state as eden
from rules.eden.combat import BONUS, find_enemy
from rules.eden.state import HARDEST, OVERLOAD, SKILLS, Enemy, Hero, Wound
from rules.eden.stress import change_stress
from rules.eden.table import EdenMove, fighter, update_fighter
from rules.eden.wounds import ask_trauma, set_wound

ARCHETYPES = {
    "solo": (eden.AGILITY, eden.BRAWL, eden.WILL, eden.TECH),
    "medic": (eden.MEDICINE, eden.ANALYSIS, eden.AGILITY, eden.PERSUASION),
    "netrunner": (eden.HACKING, eden.TECH, eden.STEALTH, eden.INSTINCT),
    "fixer": (eden.PERSUASION, eden.DECEIT, eden.ANALYSIS, eden.AGILITY),
    "shadow": (eden.STEALTH, eden.ATHLETICS, eden.DECEIT, eden.HACKING),
    "bruiser": (eden.BRAWL, eden.ATHLETICS, eden.WILL, eden.MEDICINE),
}

Value = Literal[
    "wound", "stress", "body", "mind", "psyche", "bonus", "difficulty",
    "slowed", "hindered", "favoured", "needs_clinic", "overcame", "rehabilitated", "extra",
]  # fmt: skip
_ATTRIBUTES: tuple[Value, ...] = ("body", "mind", "psyche")
_FLAG = (0, 1)
# An attribute of -1 follows the trained skills again.
HERO_VALUES: dict[Value, tuple[int, int]] = {
    "wound": (0, 4), "stress": (0, OVERLOAD), "body": (-1, 6), "mind": (-1, 6), "psyche": (-1, 6),
    "slowed": _FLAG, "hindered": _FLAG, "favoured": _FLAG, "needs_clinic": _FLAG, "overcame": _FLAG,
    "rehabilitated": _FLAG,
}  # fmt: skip
ENEMY_VALUES: dict[Value, tuple[int, int]] = {
    "wound": (0, 4), "bonus": (-BONUS, BONUS), "difficulty": (0, HARDEST),
    "slowed": _FLAG, "hindered": _FLAG, "extra": _FLAG,
}  # fmt: skip


class SkillsChosen(Event):
    who: Who
    skills: tuple[int, ...]


class ViceChosen(Event):
    who: Who
    vice: Card


class Corrected(Event):
    who: Who
    value: Value
    was: int
    now: int


class ScarRemoved(Event):
    who: Who
    card: Card


class TraumaGiven(Event):
    who: Who


class EnemyRenamed(Event):
    who: Who
    was: str


class Train(Command):
    character: int
    skill: int
    trained: bool

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        skill = within(self.skill, 0, len(SKILLS) - 1)
        if (skill in hero.skills) == self.trained:
            refuse("no_change")
        allowed = move.state.house.trained_skills
        if self.trained and len(hero.skills) >= allowed and not move.by_gm:
            refuse("eden.too_many_skills", limit=allowed)
        _set_skills(move, hero, tuple(sorted({*hero.skills} ^ {skill})))


class ChooseSkills(Command):
    character: int
    skills: tuple[int, ...]

    def play(self, move: EdenMove) -> None:
        hero, allowed = move.own(self.character), move.state.house.trained_skills
        skills = tuple(sorted({within(skill, 0, len(SKILLS) - 1) for skill in self.skills}))
        if skills == hero.skills:
            refuse("no_change")
        if len(skills) > allowed and not move.by_gm:
            refuse("eden.too_many_skills", limit=allowed)
        _set_skills(move, hero, skills)


class TakeArchetype(Command):
    character: int
    archetype: str

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        if self.archetype not in ARCHETYPES:
            refuse("settled")
        skills = archetype_skills(self.archetype, move.state.house.trained_skills)
        if skills == hero.skills:
            refuse("no_change")
        _set_skills(move, hero, skills)


class ChooseVice(Command):
    character: int
    index: int = 0
    text: str = ""

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        vice = move.card("vice", within(self.index, 0, move.deck_size("vice") - 1))
        if self.text:
            vice = Card("vice", -1, limits.filled(limits.phrase(self.text)))
        if vice == hero.vice:
            refuse("no_change")
        move.update(hero.id, vice=vice)
        move.tell(ViceChosen(TABLE, hero.who, vice))


class Correct(Command):
    fighter: int
    value: Value
    now: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        target = fighter(move, self.fighter)
        within(self.now, *(correctable(target).get(self.value) or refuse("settled")))
        was = value_of(target, self.value)
        if was == self.now:
            refuse("no_change")
        move.tell(Corrected(TABLE, target.who, self.value, was, self.now))
        if self.value == "wound":
            set_wound(move, target, Wound(self.now))
        elif self.value == "stress":
            change_stress(move, target.id, self.now - was)
        elif isinstance(target, Hero) and self.value in _ATTRIBUTES:
            attributes = list(target.set_attributes)
            attributes[_ATTRIBUTES.index(self.value)] = None if self.now < 0 else self.now
            move.update(target.id, set_attributes=tuple(attributes))
        else:
            is_flag = isinstance(getattr(target, self.value), bool)
            update_fighter(move, target.id, **{self.value: bool(self.now) if is_flag else self.now})


class GiveTrauma(Command):
    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        hero = move.character(self.character)
        if hero.presence == "gone":
            refuse("not_in_scene", name=hero.name)
        move.tell(TraumaGiven(TABLE, hero.who))
        ask_trauma(move, hero)


class RemoveScar(Command):
    """A Trauma or a PTSD consequence, by its place among `of` such cards on the sheet."""

    character: int
    place: int
    of: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = move.character(self.character)
        scars = hero.traumas + hero.ptsd
        if self.of != len(scars) or not 0 <= self.place < len(scars):
            refuse("settled")
        card = scars[self.place]
        traumas, ptsd = (tuple(c for c in cards if c != card) for cards in (hero.traumas, hero.ptsd))
        move.update(hero.id, traumas=traumas, ptsd=ptsd)
        move.tell(ScarRemoved(TABLE, hero.who, card))


class RenameEnemy(Command):
    enemy: int
    name: str

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        was = find_enemy(move, self.enemy).name
        update_fighter(move, self.enemy, name="")
        update_fighter(move, self.enemy, name=move.free_name(self.name))
        move.tell(EnemyRenamed(TABLE, find_enemy(move, self.enemy).who, was))


def archetype_skills(archetype: str, count: int) -> tuple[int, ...]:
    return tuple(sorted(list(dict.fromkeys((*ARCHETYPES[archetype], *SKILLS)))[:count]))


def correctable(target: Hero | Enemy) -> dict[Value, tuple[int, int]]:
    return HERO_VALUES if isinstance(target, Hero) else ENEMY_VALUES


def value_of(target: Hero | Enemy, value: Value) -> int:
    if isinstance(target, Hero) and value in _ATTRIBUTES:
        attribute = target.set_attributes[_ATTRIBUTES.index(value)]
        return -1 if attribute is None else attribute
    return int(getattr(target, value))


def _set_skills(move: EdenMove, hero: Hero, skills: tuple[int, ...]) -> None:
    if move.state.fight and not move.by_gm:
        refuse("eden.skills_in_a_fight")
    move.update(hero.id, skills=skills)
    move.tell(SkillsChosen(TABLE, hero.who, skills))
