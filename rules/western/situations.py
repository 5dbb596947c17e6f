"""Stressful situations in which the player chooses between stress and a test."""

from typing import Literal

from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import Refused, refuse
from rules.western.actions import able_to_shoot, fire, pose
from rules.western.dice import test
from rules.western.prompts import Dilemma, Situation
from rules.western.state import Effect, Fighter
from rules.western.stress import change_stress, shift_stress
from rules.western.table import WesternMove, add_effect, affect, conscious

PRICES: dict[Situation, int] = {"steel": 2, "menace": 1, "advance": 1, "unarmed": 2, "back": 3}
DISHONOURABLE = ("unarmed", "back")
Exemption = Literal["engaged", "aiming", "charging", "stunning"]


class Exempted(Event):
    who: Who
    exemption: Exemption
    situation: Situation | None = None


class ShotLost(Event):
    who: Who


class Confront(Command):
    """The GM puts a situation to a character. A dishonourable one is `against` somebody."""

    character: int
    situation: Literal["steel", "menace", "unarmed", "back"]
    against: int = 0

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        move.room_to_ask()
        fighter = conscious(move.character(self.character))
        if fighter.panic:
            refuse("western.panicking", name=fighter.name)
        against = move.character(self.against).who if self.situation in DISHONOURABLE else None
        for waiting in move.prompts(Dilemma):
            if waiting.who.id == fighter.id and (
                waiting.situation == self.situation or (against and waiting.against)
            ):
                refuse("western.choose_first", name=fighter.name)
        pose(move, Dilemma(id=move.new_id(), who=fighter.who, situation=self.situation, against=against))


class Face(Command):
    prompt: int
    take_stress: bool

    def play(self, move: WesternMove) -> None:
        dilemma = move.prompt(self.prompt, Dilemma)
        fighter, situation = move.own(dilemma.who.id), dilemma.situation
        move.close(dilemma.id)
        if _shot_lost(move, dilemma):
            return
        if self.take_stress:
            rise = shift_stress if situation in DISHONOURABLE else change_stress
            rise(move, fighter.id, PRICES[situation], situation)
        elif situation == "advance":
            # Its test came at the turn's end, so the turn it speaks of is the present one.
            affect(move, fighter.id, "go_to_ground")
            move.update(fighter.id, advancing=False)
        elif not test(move, fighter.id, "character", situation):
            _fail(move, fighter, dilemma)
            if situation == "back":
                return
        _shoot_if_declared(move, dilemma)


class Exempt(Command):
    prompt: int
    exemption: Exemption

    def play(self, move: WesternMove) -> None:
        dilemma = move.prompt(self.prompt, Dilemma)
        move.own(dilemma.who.id)
        if self.exemption not in exemptions(dilemma):
            refuse("settled")
        move.close(dilemma.id)
        move.tell(Exempted(TABLE, dilemma.who, self.exemption, dilemma.situation))
        _shoot_if_declared(move, dilemma)


def exemptions(dilemma: Dilemma) -> list[Exemption]:
    applies: dict[Exemption, bool] = {
        "engaged": True,
        "aiming": dilemma.situation == "back",
        "charging": dilemma.situation == "unarmed",
        "stunning": not dilemma.shot,
    }
    return [name for name, fits in applies.items() if fits and dilemma.situation in DISHONOURABLE]


def _fail(move: WesternMove, fighter: Fighter, dilemma: Dilemma) -> None:
    if dilemma.situation == "steel":
        affect(move, fighter.id, "run_from_steel", next_turn="action" in fighter.done)
    elif dilemma.situation == "menace":
        affect(move, fighter.id, "rolls", -2, next_turn=True)
        change_stress(move, fighter.id, 1, "menace")
    elif dilemma.situation == "back":
        affect(move, fighter.id, "hold_fire")
    elif dilemma.against and not fighter.effect("qualm", move.state.turn, dilemma.against.id):
        add_effect(move, fighter.id, Effect("qualm", 0, None, -3, dilemma.against.id))


def _shoot_if_declared(move: WesternMove, dilemma: Dilemma) -> None:
    if dilemma.shot and dilemma.against and not _shot_lost(move, dilemma):
        shooter, target = move.character(dilemma.who.id), move.character(dilemma.against.id)
        fire(move, shooter, target, dilemma.shot == "aimed")


def _shot_lost(move: WesternMove, dilemma: Dilemma) -> bool:
    """Tells of it if the target has fallen, or the shooter has lost the chance, since it was declared."""
    if dilemma.shot and dilemma.against:
        try:
            able_to_shoot(move, dilemma.who.id)
            conscious(move.character(dilemma.against.id))
        except Refused:
            move.tell(ShotLost(TABLE, dilemma.who))
            return True
    return False
