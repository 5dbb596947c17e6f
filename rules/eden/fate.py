"""Fate is announced, then applied. Between the two, an ally may Cover and the holder may Resist."""

from typing import Literal

from rules.core import limits
from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.eden.prompts import Fate
from rules.eden.state import Hero, Wound
from rules.eden.table import EdenMove, fighter, in_play, not_held_up, update_fighter
from rules.eden.wounds import take_wound


class FateAnnounced(Event):
    who: Who
    level: Wound
    text: str = ""


class FateChanged(Event):
    who: Who
    level: Wound
    text: str = ""


class Covered(Event):
    who: Who
    ally: Who
    how: str = ""


class FateBefell(Event):
    """A consequence other than a wound."""

    who: Who
    level: Wound
    text: str


class FateAvoided(Event):
    who: Who


class Tagged(Event):
    who: Who
    tag: Literal["slowed", "hindered"]


class Announce(Command):
    target: int
    level: Wound
    text: str = ""

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        target = fighter(move, self.target)
        if isinstance(target, Hero):
            in_play(target)
        if self.level is Wound.NONE:
            refuse("no_change")
        announce_fate(move, target.who, self.level, limits.phrase(self.text))


class Reword(Command):
    """The GM changes an announced Fate. At no level, it is called off."""

    prompt: int
    level: Wound
    slows: bool = False
    hinders: bool = False

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        was = move.prompt(self.prompt, Fate)
        fate = changed(was, level=self.level, slows=self.slows, hinders=self.hinders)
        if fate == was:
            refuse("no_change")
        # Amending the attack now would announce its Fate anew, and lose the GM's words.
        move.set(
            attempts=tuple(a for a in move.state.attempts if (a.purpose, a.prompt) != ("attack", was.id))
        )
        if self.level is Wound.NONE:
            apply_fate(move, fate)
        else:
            move.ask(changed(fate, last_cell_steps=0))
            move.tell(FateChanged(TABLE, fate.who, fate.level, fate.text))


class Cover(Command):
    prompt: int
    character: int
    how: str = ""

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        ally = in_play(move.own(self.character))
        if fate.covered:
            refuse("eden.covered_already", name=fate.who.name)
        if ally.id == fate.who.id or not isinstance(fighter(move, fate.who.id), Hero):
            refuse("eden.cover_allies_only")
        if not ally.can_act:
            refuse("eden.cannot_act", name=ally.name)
        not_held_up(move, ally.who)
        # A new id, so that the buttons of the old holder cannot answer for the new one.
        move.close(fate.id)
        move.ask(changed(fate, id=move.new_id(), who=ally.who, covered=True, steps=0, last_cell_steps=0))
        move.tell(Covered(TABLE, fate.who, ally.who, limits.phrase(self.how)))


class Accept(Command):
    prompt: int

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        if not move.by_gm and isinstance(fighter(move, fate.who.id), Hero):
            move.own(fate.who.id)
        else:
            move.gm_only()
        apply_fate(move, fate)


def announce_fate(move: EdenMove, who: Who, level: Wound, text: str = "") -> int:
    fate = Fate(id=move.new_id(), who=who, level=level, text=text)
    move.ask(fate)
    move.tell(FateAnnounced(TABLE, who, level, text))
    return fate.id


def apply_fate(move: EdenMove, fate: Fate) -> None:
    move.close(fate.id)
    if fate.level is Wound.NONE:
        move.tell(FateAvoided(TABLE, fate.who))
        return
    if fate.text:
        move.tell(FateBefell(TABLE, fate.who, fate.level, fate.text))
    else:
        take_wound(move, fate.who.id, fate.level)
    if fate.slows:
        update_fighter(move, fate.who.id, slowed=True)
        move.tell(Tagged(TABLE, fate.who, "slowed"))
    if fate.hinders:
        update_fighter(move, fate.who.id, hindered=True)
        move.tell(Tagged(TABLE, fate.who, "hindered"))
