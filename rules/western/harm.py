"""The GM says once what happened, and it is worked out for the victim and every witness."""

from typing import Literal

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western.adrenaline import adrenaline_test, end_adrenaline
from rules.western.prompts import Alone, Choice, Dilemma, Hit, Personal
from rules.western.state import Fighter, Side
from rules.western.stress import change_stress, panic_if_due, shift_stress
from rules.western.table import WesternMove, conscious

Harm = Literal["light", "medium", "heavy", "critical", "knockout", "killed"]
HARMS: tuple[Harm, ...] = ("light", "medium", "heavy", "critical", "knockout", "killed")


class Harmed(Event):
    who: Who
    harm: Harm
    by: Who | None = None


class Grazed(Event):
    """A bullet passed close."""

    who: Who


class LeftAlone(Event):
    who: Who


class Dismissed(Event):
    who: Who


class ReportHarm(Command):
    victim: int
    harm: Harm
    by: int = 0
    unseen_by: tuple[int, ...] = ()

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        victim = move.character(self.victim)
        if not victim.here:
            refuse("not_in_scene", name=victim.name)
        if self.harm == "knockout":
            conscious(victim)
        by = move.character(self.by).who if self.by else None
        harm(move, victim, self.harm, by, self.unseen_by)


class NameWound(Command):
    prompt: int
    harm: Harm
    unseen_by: tuple[int, ...] = ()

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        hit = move.prompt(self.prompt, Hit)
        victim = move.character(hit.who.id)
        if self.harm == "knockout":
            conscious(victim)
        move.close(hit.id)
        harm(move, victim, self.harm, hit.by, self.unseen_by)


class ReportNearMiss(Command):
    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        near_miss(move, conscious(move.character(self.character)))


class ReportAlone(Command):
    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = conscious(move.character(self.character))
        if fighter.alone == "counted":
            refuse("western.alone_already", name=fighter.name)
        move.update(fighter.id, alone="counted")
        move.tell(LeftAlone(TABLE, fighter.who))
        change_stress(move, fighter.id, 1, "alone")


class Dismiss(Command):
    """The GM lets a hit, a suggestion or a situation come to nothing. A shooter may think better of it."""

    prompt: int

    def play(self, move: WesternMove) -> None:
        prompt = move.prompt(self.prompt, Personal)
        if isinstance(prompt, Dilemma) and prompt.shot:
            move.own(prompt.who.id)
        else:
            move.gm_only()
        if not isinstance(prompt, Hit | Alone | Dilemma):
            refuse("settled")
        move.close(prompt.id)
        move.tell(Dismissed(TABLE, prompt.who))


def near_miss(move: WesternMove, fighter: Fighter) -> None:
    move.tell(Grazed(TABLE, fighter.who))
    change_stress(move, fighter.id, 1, "near_miss")


def harm(move: WesternMove, victim: Fighter, what: Harm, by: Who | None, unseen_by: tuple[int, ...]) -> None:
    move.tell(Harmed(TABLE, victim.who, what, by))
    grave = what in ("critical", "knockout", "killed")
    if grave:
        end_adrenaline(move, victim.id)
    if what == "killed":
        move.update(victim.id, presence="gone")
    elif what == "knockout":
        move.update(victim.id, knocked_out=True)
    else:
        _wound(move, victim, what)
    for witness in move.state.standing:
        if witness.id == victim.id or witness.id in unseen_by:
            continue
        if witness.side == victim.side:
            change_stress(move, witness.id, 3 if grave else 2, "ally_hurt")
        else:
            own_hand = bool(by and by.id == witness.id)
            change_stress(move, witness.id, -(1 + grave + own_hand), "own_hand" if own_hand else "enemy_hurt")


def watch_fallen(move: WesternMove) -> None:
    """Nothing waits for those who can no longer answer, and the dead and the senseless do not panic."""
    for fallen in move.characters:
        if fallen.panic and (fallen.knocked_out or fallen.presence == "gone"):
            move.update(fallen.id, panic=None)
    fighters = {fighter.id: fighter for fighter in move.characters}
    for prompt in move.prompts(Personal):
        fighter = fighters.get(prompt.who.id)
        if not fighter or not fighter.here or (fighter.knocked_out and not isinstance(prompt, Hit)):
            move.close(prompt.id)
            if fighter and isinstance(prompt, Choice):
                move.update(fighter.id, damnit=0)


def watch_alone(move: WesternMove) -> None:
    """Suggests it, once, when a side is down to one."""
    fight = move.state.fight
    standing = {side: [f for f in move.state.standing if f.side is side] for side in Side}
    for suggestion in move.prompts(Alone):
        fighter = move.character(suggestion.who.id)
        if not fight or fighter.alone == "counted":
            move.close(suggestion.id)
        elif move.state.allies(fighter) or not move.state.enemies(fighter):
            move.close(suggestion.id)
            move.update(fighter.id, alone="no")
    if not fight:
        return
    crowded = tuple(side for side in Side if side in fight.crowded or len(standing[side]) > 1)
    move.set(fight=changed(fight, crowded=crowded))
    for side in crowded:
        if len(standing[side]) == 1 and all(standing.values()) and standing[side][0].alone == "no":
            move.ask(Alone(id=move.new_id(), who=move.update(standing[side][0].id, alone="asked").who))


def _wound(move: WesternMove, victim: Fighter, level: Harm) -> None:
    move.update(victim.id, **{level: getattr(victim, level) + 1})
    slight = level in ("light", "medium")
    shift_stress(move, victim.id, 2 if slight else 4, "wound")
    if slight:
        adrenaline_test(move, victim.id)
    panic_if_due(move, victim.id)
