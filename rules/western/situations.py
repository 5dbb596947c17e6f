"""Stressful situations in which the player chooses between stress and a test."""

from typing import Literal

from rules.core import TABLE, Command, Event, Who, refuse
from rules.core.fights import in_fight
from rules.core.refusal import Refused
from rules.western import ground
from rules.western.actions import able_to_attack, attack, pose, steeled, within_reach
from rules.western.dice import open_odds
from rules.western.panic import roll_due
from rules.western.prompts import DISHONOURABLE, PRICES, Dilemma, Situation
from rules.western.state import Effect, Fighter, Weapon
from rules.western.stress import change_stress, shift_stress
from rules.western.table import WesternMove, add_effect, affect, conscious
from rules.western.targets import target_of
from rules.western.threats import beside, withstands
from rules.western.volley import land

Exemption = Literal["engaged", "aiming", "charging", "stunning"]


class Exempted(Event):
    who: Who
    exemption: Exemption
    situation: Situation | None = None


class ShotLost(Event):
    who: Who


class Marked(Event):
    """The GM's word on a fact that the field otherwise decides."""

    who: tuple[Who, ...]
    fact: str
    on: bool


class Mark(Command):
    """The GM calls, or waves off, what the turn's end is to settle. Crossfire is for a whole place."""

    character: int
    fact: Literal["crossfire", "advancing"]
    on: bool

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        in_fight(move)
        fighter = conscious(move.character(self.character))
        crossfire = self.fact == "crossfire"
        if self.on == (fighter.crossfire if crossfire else ground.faces_bullets(move.state, fighter)):
            refuse("no_change")
        marked = beside(move.state, fighter) if crossfire else [fighter]
        for one in marked:
            move.update(one.id, **{str(self.fact): self.on})
        move.tell(Marked(TABLE, tuple(one.who for one in marked), self.fact, self.on))


class Faced(Event):
    """The table's share of stress that one of the GM's people has chosen."""

    who: Who
    situation: Situation

    stand_in = True


class Confront(Command):
    """The GM puts a situation to a character. `against` is the target, or the blade's holder."""

    character: int
    situation: Literal["steel", "menace", "unarmed", "back"]
    against: int = 0

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        move.room_to_ask()
        fighter = conscious(move.character(self.character))
        if fighter.panic:
            refuse("western.panicking", name=fighter.name)
        against = self._other(move, fighter)
        alike = DISHONOURABLE if self.situation in DISHONOURABLE else (self.situation,)
        if any(waiting.situation in alike for waiting in move.state.asked(Dilemma, fighter.id)):
            refuse("western.choose_first", name=fighter.name)
        if self.situation in DISHONOURABLE and steeled(move.state, fighter, self.against, self.situation):
            refuse("western.steeled", name=fighter.name)
        pose(move, fighter.who, self.situation, against)

    def _other(self, move: WesternMove, fighter: Fighter) -> Who | None:
        if self.situation == "menace":
            return None
        if self.against or self.situation != "steel":
            return move.character(self.against).who
        blades = (enemy for enemy in move.state.enemies(fighter) if enemy.weapon is Weapon.BLADE)
        holder = next(blades, target_of(move.state, fighter))
        return holder.who if holder else None


class Face(Command):
    prompt: int
    take_stress: bool

    def play(self, move: WesternMove) -> None:
        dilemma = move.prompt(self.prompt, Dilemma)
        fighter, situation = move.own(dilemma.who.id), dilemma.situation
        _answered(move, dilemma)
        if _shot_lost(move, dilemma):
            return
        if self.take_stress:
            if fighter.run_by_gm:
                move.tell(Faced(TABLE, fighter.who, situation))
            rise = shift_stress if dilemma.dishonourable else change_stress
            rise(move, fighter.id, PRICES[situation], situation)
        elif situation == "advance":
            # Its test came at the turn's end, so the turn it speaks of is the present one.
            affect(move, fighter.id, "go_to_ground")
        else:
            other = dilemma.against.id if dilemma.against else 0
            if not withstands(move, fighter.id, situation, other) and situation == "back":
                return
        _go_on_to_shoot(move, dilemma)

    def promise(self, move: WesternMove) -> object:
        fighter = move.character(move.prompt(self.prompt, Dilemma).who.id)
        return self.take_stress or open_odds(move.state, fighter)


class Exempt(Command):
    prompt: int
    exemption: Exemption

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        dilemma = move.prompt(self.prompt, Dilemma)
        if self.exemption not in exemptions(dilemma):
            refuse("settled")
        _answered(move, dilemma)
        move.tell(Exempted(TABLE, dilemma.who, self.exemption, dilemma.situation))
        if self.exemption != "stunning":
            _go_on_to_shoot(move, dilemma)


def exemptions(dilemma: Dilemma) -> list[Exemption]:
    applies: dict[Exemption, bool] = {
        "engaged": True,
        "aiming": dilemma.situation == "back",
        "charging": dilemma.situation == "unarmed",
        "stunning": not dilemma.shot,
    }
    return [name for name, fits in applies.items() if fits and dilemma.dishonourable]


def _answered(move: WesternMove, dilemma: Dilemma) -> None:
    """A declared shot is an action, so a panic test that is owed comes before it."""
    move.close(dilemma.id)
    if dilemma.shot:
        roll_due(move, dilemma.who.id)


def _go_on_to_shoot(move: WesternMove, dilemma: Dilemma) -> None:
    """A declared shot flies now. One that the GM called is paid for, and waits for its shooter."""
    if not (dilemma.dishonourable and dilemma.against):
        return
    if not dilemma.shot:
        move.update(dilemma.who.id, target=dilemma.against.id)
        paid = Effect("steeled", 0, None, PRICES[dilemma.situation], dilemma.against.id)
        add_effect(move, dilemma.who.id, paid)
    elif not _shot_lost(move, dilemma):
        land(move, [attack(move, dilemma.who.id, dilemma.against.id, dilemma.shot)])


def _shot_lost(move: WesternMove, dilemma: Dilemma) -> bool:
    """Tells of it if the target has fallen, or the shooter has lost the chance, since it was declared."""
    if dilemma.shot and dilemma.against:
        try:
            shooter = able_to_attack(move, dilemma.who.id, dilemma.shot)
            within_reach(move.state, shooter, conscious(move.character(dilemma.against.id)), dilemma.shot)
        except Refused:
            move.tell(ShotLost(TABLE, dilemma.who))
            return True
    return False
