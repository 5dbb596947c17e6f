"""Sheets, house rules and the fight: all that an Eden table remembers."""

from enum import IntEnum
from typing import Literal

from rules.core import Character, Frozen, Who
from rules.core.table import DeckItem, Fight, Figure

# Skills go by index, as a table may rename them: four each of Body, Mind and Psyche.
SKILLS = range(12)
AGILITY, ATHLETICS, BRAWL, STEALTH, MEDICINE, HACKING, TECH, ANALYSIS, WILL, PERSUASION, DECEIT, INSTINCT = (
    SKILLS
)
ATTRIBUTES = BODY, MIND, PSYCHE = range(3)
MEDIUM_DIFFICULTY = 3
DANGEROUS_DIFFICULTY = 5
HARDEST = 20
BREAKDOWN = 8
OVERLOAD = 9

Side = Literal["heroes", "enemies"]


class Wound(IntEnum):
    NONE = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    MORTAL = 4


class House(Frozen):
    trained_skills: int = 4
    easy: int = 2
    deadly: int = 6
    naturals: bool = False
    skill_die: bool = False
    medium_from: int = 6
    heavy_from: int = 8
    mortal_from: int = 10
    equal_stacking: bool = False
    push_cost: int = 2
    resist_flat: bool = False
    resist_failure_steps: int = 1
    instant_wounds: bool = True


class Hero(Character, kw_only=True):
    skills: tuple[int, ...] = ()
    # What the GM has set, by attribute.
    set_attributes: tuple[int | None, int | None, int | None] = (None, None, None)
    wound: Wound = Wound.NONE
    needs_clinic: bool = False
    slowed: bool = False
    hindered: bool = False
    # The GM's +1, granted before the roll.
    favoured: bool = False
    stress: int = 0
    # Rises of stress whose consequence has not been drawn.
    rises: tuple[int, ...] = ()
    traumas: tuple[DeckItem, ...] = ()
    ptsd: tuple[DeckItem, ...] = ()
    rehabilitated: bool = False
    vice: DeckItem | None = None
    # Both last for a scene. `treated_by` pairs a healer with the level they tried.
    overcame: bool = False
    treated_by: tuple[tuple[int, Wound], ...] = ()

    def attribute(self, attribute: int) -> int:
        value = self.set_attributes[attribute]
        return sum(skill // 4 == attribute for skill in self.skills) if value is None else value

    @property
    def in_play(self) -> bool:
        return self.here and self.stress < OVERLOAD

    @property
    def conscious(self) -> bool:
        return self.in_play and self.wound is not Wound.MORTAL

    @property
    def can_act(self) -> bool:
        return self.in_play and self.wound < Wound.HEAVY


class Enemy(Figure, kw_only=True):
    bonus: int = 0
    extra: bool = False
    # 0: the scene's.
    difficulty: int = 0
    wound: Wound = Wound.NONE
    slowed: bool = False
    hindered: bool = False

    @property
    def can_act(self) -> bool:
        return self.wound < (Wound.LIGHT if self.extra else Wound.HEAVY)


class EdenFight(Fight, kw_only=True):
    side: Side
    enemies: tuple[Enemy, ...] = ()
    acted: tuple[int, ...] = ()
    hidden_rolls: bool = False
    # The beat at which this side got the turn.
    since: int = 0
    # How many times the enemies' side has been played at once.
    volleys: int = 0


class Terms(Frozen):
    """All that decides a check, apart from the dice."""

    difficulty: int
    skill: int | None = None
    favoured: bool = False
    penalty: int = 0
    # An enemy's bonus, or Psyche when freezing.
    bonus: int = 0
    hindered: bool = False
    push: bool = False
    skill_die: bool = False
    naturals: bool = False


Purpose = Literal["check", "freeze", "attack", "treat", "resist"]


class Attempt(Frozen):
    """A check that was rolled, kept while the GM may still amend it."""

    id: int
    who: Who
    purpose: Purpose
    terms: Terms
    # The base die, a second one if the terms call for it, and Push's die last.
    faces: tuple[int, ...]
    hidden: bool = False
    target: Who | None = None
    # What it led to: the fight's next beat, a prompt (made or resisted), the wound under treatment.
    beat: int = 0
    prompt: int = 0
    treated: Wound = Wound.NONE
    # The GM was being asked whether the patient dies.
    dying: bool = False
    # The called check that it answers, and what it is for in the table's words.
    check: int = 0
    reason: str = ""
    # One side of a contest, so only its total counts.
    contest: bool = False
