"""Fate is announced, then applied. Between the two, an ally may Cover and the holder may Resist."""

from copy import copy
from itertools import takewhile
from typing import Literal

from rules.core import TABLE, Command, Event, Who, changed, limits, refuse
from rules.eden.prompts import Fate
from rules.eden.state import Enemy, Hero, Wound
from rules.eden.table import Blow, Eden, EdenMove, fighter, in_play, not_held_up, update_fighter
from rules.eden.wounds import after_wound, take_wound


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

    def promise(self, move: EdenMove) -> object:
        return fighter(move, self.target).wound


class Reword(Command):
    """The GM changes a Fate that waits, or has just landed on an enemy. At no level, it is called off."""

    prompt: int
    level: Wound
    slows: bool = False
    hinders: bool = False

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        was = reopen(move, self.prompt)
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
            move.tell(FateChanged(TABLE, fate.who, fate.level, fate.text))
            _deal(move, changed(fate, last_cell_steps=0))

    def promise(self, move: EdenMove) -> object:
        trial = copy(move)
        return _stakes(trial, reopen(trial, self.prompt))


class Cover(Command):
    prompt: int
    character: int
    how: str = ""

    def play(self, move: EdenMove) -> None:
        fate, ally = reopen(move, self.prompt), fighter(move, self.character)
        move.controls(ally)
        if isinstance(ally, Hero):
            in_play(ally)
        if fate.covered:
            refuse("eden.covered_already", name=fate.who.name)
        if ally.id == fate.who.id or type(fighter(move, fate.who.id)) is not type(ally):
            refuse("eden.cover_allies_only")
        if not ally.can_act:
            refuse("eden.cannot_act", name=ally.name)
        not_held_up(move, ally.who)
        # A new id, so that the buttons of the old holder cannot answer for the new one.
        move.close(fate.id)
        move.tell(Covered(TABLE, fate.who, ally.who, limits.phrase(self.how)))
        _deal(move, changed(fate, id=move.new_id(), who=ally.who, covered=True, steps=0, last_cell_steps=0))

    def promise(self, move: EdenMove) -> object:
        trial = copy(move)
        fate = reopen(trial, self.prompt)
        return _stakes(trial, changed(fate, who=fighter(trial, self.character).who))


class Accept(Command):
    prompt: int

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        move.controls(fighter(move, fate.who.id))
        oldest_first(move, fate)
        apply_fate(move, fate)

    def promise(self, move: EdenMove) -> object:
        return _stakes(move, move.prompt(self.prompt, Fate))


def announce_fate(move: EdenMove, who: Who, level: Wound, text: str = "") -> int:
    fate = Fate(id=move.new_id(), who=who, level=level, text=text)
    if not _lands_at_once(move.state, fate):
        move.tell(FateAnnounced(TABLE, who, level, text))
    _deal(move, fate)
    return fate.id


def oldest_first(move: EdenMove, fate: Fate) -> None:
    if move.state.fates_of(fate.who.id)[0].id != fate.id:
        refuse("eden.older_fate_first", name=fate.who.name)


def resulting(state: Eden, fate: Fate, steps: int = 0) -> Wound:
    """The holder's wound once this Fate, bought down by so many steps, has landed after the older ones."""
    holder = state.fighter(fate.who.id)
    wound = holder.wound if holder else Wound.NONE
    for older in takewhile(lambda other: other.id != fate.id, state.fates_of(fate.who.id)):
        wound = wound if older.text else after_wound(wound, older.level, state.house)
    return wound if fate.text else after_wound(wound, Wound(fate.level - steps), state.house)


def reopen(move: EdenMove, fate_id: int) -> Fate:
    """A waiting Fate, or one that landed at once, which is taken back for the GM to deal again."""
    blow = move.state.blow(fate_id)
    if not blow:
        return move.prompt(fate_id, Fate)
    move.set(
        fight=move.state.fight or move.state.won,
        blows=tuple(other for other in move.state.blows if other != blow),
    )
    move.state = move.state.with_figure(changed(blow.before, target=move.figure(blow.before.id).target))
    return blow.fate


def _stakes(move: EdenMove, fate: Fate) -> object:
    return fate.who.id, fate.level, fate.text, fate.slows, fate.hinders, resulting(move.state, fate)


def _lands_at_once(state: Eden, fate: Fate) -> bool:
    holder = state.fighter(fate.who.id)
    return state.house.instant_wounds and isinstance(holder, Enemy) and not state.fates_of(holder.id)


def _deal(move: EdenMove, fate: Fate) -> None:
    before = fighter(move, fate.who.id)
    if isinstance(before, Enemy) and _lands_at_once(move.state, fate):
        apply_fate(move, fate)
        others = (blow for blow in move.state.blows if blow.before.id != before.id)
        move.set(blows=(*others, Blow(fate, before)))
    else:
        move.ask(fate)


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
