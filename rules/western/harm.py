"""The GM says once what happened, and it is worked out for the victim and every witness."""

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.core.table import Personal
from rules.western.adrenaline import adrenaline_test, end_adrenaline
from rules.western.prompts import Alone, Choice, Dilemma, Hit
from rules.western.state import Fighter, Harm, Side
from rules.western.stress import STRESS, change_stress, panic_if_due, shift_stress
from rules.western.table import Grazed, Harmed, Western, WesternMove, conscious

HARMS: tuple[Harm, ...] = ("light", "medium", "heavy", "critical", "knockout", "killed")
_WOUNDS_THAT_FELL = 3


class WentDown(Event):
    who: Who


class LeftAlone(Event):
    who: Who


class Dismissed(Event):
    who: Who
    # It was a shot, which is not fired.
    held_fire: bool = False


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
        if shot := isinstance(prompt, Dilemma) and bool(prompt.shot):
            move.own(prompt.who.id)
        else:
            move.gm_only()
        if not isinstance(prompt, Hit | Alone | Dilemma):
            refuse("settled")
        move.close(prompt.id)
        move.tell(Dismissed(TABLE, prompt.who, shot))


def near_miss(move: WesternMove, fighter: Fighter, by: Who | None = None) -> None:
    move.tell(Grazed(TABLE, fighter.who, by))
    change_stress(move, fighter.id, 1, "near_miss")


def harm(move: WesternMove, victim: Fighter, what: Harm, by: Who | None, unseen_by: tuple[int, ...]) -> None:
    move.tell(Harmed(TABLE, victim.who, what, by))
    felled = falls(move.state, victim, what)
    grave = felled or what in ("critical", "knockout", "killed")
    if grave:
        end_adrenaline(move, victim.id)
    if what == "killed":
        move.update(victim.id, presence="gone")
    elif what == "knockout":
        move.update(victim.id, knocked_out=True)
    else:
        _wound(move, victim, what, felled)
        # One more bullet in somebody who has fallen is news to nobody.
        if victim.down:
            return
    for witness in move.state.standing:
        if witness.id == victim.id or witness.id in unseen_by:
            continue
        if witness.side == victim.side:
            change_stress(move, witness.id, 3 if grave else 2, "ally_hurt")
        else:
            own_hand = bool(by and by.id == witness.id)
            change_stress(move, witness.id, -(1 + grave + own_hand), "own_hand" if own_hand else "enemy_hurt")


def falls(state: Western, victim: Fighter, what: Harm) -> bool:
    """Whether this wound puts the victim out of the fight. Heroes get up after one, so need one to fall."""
    if not (state.house.fighters_fall and victim.conscious) or what in ("knockout", "killed"):
        return False
    if victim.side is Side.FOES:
        return victim.extra or what in ("heavy", "critical") or victim.wounds + 1 >= _WOUNDS_THAT_FELL
    return bool(state.fight) and (victim.extra or what == "critical")


def watch_fallen(move: WesternMove) -> None:
    """Nothing waits for those who can no longer answer, and the dead and the senseless do not panic."""
    for fallen in move.characters:
        if fallen.panic and (fallen.knocked_out or fallen.down or fallen.fled or fallen.presence == "gone"):
            move.update(fallen.id, panic=None)
    fighters = {fighter.id: fighter for fighter in move.characters}
    for prompt in move.prompts(Personal):
        fighter = fighters.get(prompt.who.id)
        if not fighter or not fighter.here or not (fighter.conscious or isinstance(prompt, Hit)):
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


def _wound(move: WesternMove, victim: Fighter, level: Harm, felled: bool) -> None:
    wounded = move.update(victim.id, **{level: getattr(victim, level) + 1})
    slight = level in ("light", "medium")
    stress = 2 if slight else 4
    if felled:
        STRESS.put(move, wounded, wounded.stress + stress, "wound")
        move.tell(WentDown(TABLE, move.update(victim.id, down=True).who))
        # The GM's people share the targets out anew.
        for ally in move.state.allies(victim):
            if ally.run_by_gm:
                move.update(ally.id, target=0)
        return
    shift_stress(move, victim.id, stress, "wound")
    if slight:
        adrenaline_test(move, victim.id)
    panic_if_due(move, victim.id)
