"""Ready heroes, tuning a sheet, and the GM's corrections."""

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.fields import Field, Fields, as_stored
from rules.core.table import DeckItem
from rules.eden import state as eden
from rules.eden.combat import find_enemy
from rules.eden.fights import BONUS
from rules.eden.state import HARDEST, OVERLOAD, SKILLS, Enemy, Hero, House, Wound
from rules.eden.stress import STRESS
from rules.eden.table import EdenMove, update_fighter
from rules.eden.wounds import ask_trauma, set_wound

ARCHETYPES = {
    "solo": (eden.AGILITY, eden.BRAWL, eden.WILL, eden.TECH),
    "medic": (eden.MEDICINE, eden.ANALYSIS, eden.AGILITY, eden.PERSUASION),
    "netrunner": (eden.HACKING, eden.TECH, eden.STEALTH, eden.INSTINCT),
    "fixer": (eden.PERSUASION, eden.DECEIT, eden.ANALYSIS, eden.AGILITY),
    "shadow": (eden.STEALTH, eden.ATHLETICS, eden.DECEIT, eden.HACKING),
    "bruiser": (eden.BRAWL, eden.ATHLETICS, eden.WILL, eden.MEDICINE),
}

_ATTRIBUTES = ("body", "mind", "psyche")
_HERO = {
    "wound": Field(0, 4),
    "stress": Field(0, OVERLOAD),
    # An attribute of -1 follows the trained skills again.
    **dict.fromkeys(_ATTRIBUTES, Field(-1, 6)),
    **dict.fromkeys(("slowed", "hindered", "favoured", "needs_clinic", "overcame", "rehabilitated"), Field()),
}
_ENEMY = {
    "wound": Field(0, 4),
    "bonus": Field(-BONUS, BONUS),
    "difficulty": Field(0, HARDEST),
    **dict.fromkeys(("slowed", "hindered", "extra"), Field()),
}


class SkillsChosen(Event):
    who: Who
    skills: tuple[int, ...]


class ViceChosen(Event):
    who: Who
    vice: DeckItem


class ScarRemoved(Event):
    who: Who
    card: DeckItem


class TraumaGiven(Event):
    who: Who


class EnemyRenamed(Event):
    who: Who
    was: str


class ChooseSkills(Command):
    character: int
    skills: tuple[int, ...]

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        allowed = skills_allowed(hero, move.state.house)
        skills = tuple(sorted({within(skill, 0, len(SKILLS) - 1) for skill in self.skills}))
        if skills == hero.skills:
            refuse("no_change")
        if len(skills) > allowed and not move.by_gm:
            refuse("eden.too_many_skills", limit=allowed)
        if move.state.fight and not move.by_gm:
            refuse("eden.skills_in_a_fight")
        move.update(hero.id, skills=skills)
        move.tell(SkillsChosen(TABLE, hero.who, skills))


class ChooseVice(Command):
    character: int
    index: int = 0
    text: str = ""

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        vice = move.deck_item("vice", within(self.index, 0, move.deck_size("vice") - 1))
        if self.text:
            vice = DeckItem("vice", -1, limits.filled(limits.phrase(self.text)))
        if vice == hero.vice:
            refuse("no_change")
        move.update(hero.id, vice=vice)
        move.tell(ViceChosen(TABLE, hero.who, vice))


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


def skills_allowed(hero: Hero, house: House) -> int:
    """One who has grown keeps as many as they have."""
    return max(house.trained_skills, len(hero.skills))


def archetype_skills(archetype: str, count: int) -> tuple[int, ...]:
    return tuple(sorted(list(dict.fromkeys((*ARCHETYPES[archetype], *SKILLS)))[:count]))


class EdenFields(Fields):
    all = _HERO | _ENEMY

    def of(self, sheet: Hero | Enemy) -> dict[str, Field]:
        return _HERO if isinstance(sheet, Hero) else _ENEMY

    def value(self, sheet: Hero | Enemy, key: str) -> int:
        if isinstance(sheet, Hero) and key in _ATTRIBUTES:
            attribute = sheet.set_attributes[_ATTRIBUTES.index(key)]
            return -1 if attribute is None else attribute
        return super().value(sheet, key)

    def change(self, move: EdenMove, sheet: Hero | Enemy, key: str, now: int) -> None:
        self.tell(move, sheet, key, now)
        if key == "wound":
            set_wound(move, sheet, Wound(now))
        elif key == "stress":
            STRESS.shift(move, sheet.id, now - self.value(sheet, key))
        elif isinstance(sheet, Hero) and key in _ATTRIBUTES:
            attributes = list(sheet.set_attributes)
            attributes[_ATTRIBUTES.index(key)] = None if now < 0 else now
            move.update(sheet.id, set_attributes=tuple(attributes))
        else:
            update_fighter(move, sheet.id, **{key: as_stored(sheet, key, now)})

    def is_sound(self, sheet: Hero) -> bool:
        return super().is_sound(sheet) and set(sheet.skills) <= set(SKILLS)
