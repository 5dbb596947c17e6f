"""Gaining and losing stress, and the wavering that comes with it."""

from typing import Literal

from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.western.dice import open_odds, test
from rules.western.panic import (
    at_panic_level,
    before_a_rise,
    end_panic,
    panic_test,
    panics_first,
    start_panic,
)
from rules.western.prompts import PanicDue
from rules.western.state import Effect, Fighter, Stance
from rules.western.table import WesternMove, acknowledge, add_effect, conscious, spend_nice, strained

LISTEN_PRICE = 2
MOST_AT_ONCE = 40

Cause = Literal[
    "gm", "near_miss", "wound", "ally_hurt", "enemy_hurt", "own_hand", "alone", "steel", "crossfire",
    "menace", "advance", "unarmed", "back", "jitters", "adrenaline_failed", "idle", "comedown", "listen",
    "rally", "recover", "strain", "cheer", "scare", "rest",
]  # fmt: skip


class StressChanged(Event):
    who: Who
    was: int
    now: int
    cause: Cause


class WaveringChanged(Event):
    who: Who
    wavering: bool
    # Adrenaline keeps the penalty off.
    carried: bool = False


class Rested(Event):
    pass


class AddStress(Command):
    character: int
    amount: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = conscious(move.character(self.character))
        if not within(self.amount, -MOST_AT_ONCE, MOST_AT_ONCE):
            refuse("western.zero_stress_change")
        # For the GM's own characters a refusal at 0 would show on a card, as a missing button.
        if self.amount < 0 and not fighter.stress and not fighter.run_by_gm:
            refuse("western.no_stress", name=fighter.name)
        acknowledge(move, fighter, "stress")
        change_stress(move, fighter.id, self.amount, "gm")


class Listen(Command):
    character: int

    def play(self, move: WesternMove) -> None:
        if panics_first(move, self, self.character):
            return
        fighter = strained(move, self.character)
        spend_nice(move, fighter, LISTEN_PRICE)
        if test(move, fighter.id, "character", "listen", hidden=True):
            change_stress(move, fighter.id, fighter.character - fighter.stress, "listen")
        elif move.state.house.listen_second_test:
            panic_test(move, fighter.id, "listen")
        else:
            start_panic(move, fighter.id)

    def terms(self, move: WesternMove) -> object:
        return open_odds(move.state, move.character(self.character))


class Rest(Command):
    def play(self, move: WesternMove) -> None:
        move.gm_only()
        if move.state.fight:
            refuse("in_a_fight")
        move.tell(Rested(TABLE))
        for prompt in move.prompts(PanicDue):
            move.close(prompt.id)
        for fighter in move.characters:
            move.update(fighter.id, adrenaline=0, comedown=False)
            end_panic(move, fighter.id)
            if fighter.stress and fighter.presence != "gone":
                set_stress(move, fighter, 0, "rest")


def change_stress(move: WesternMove, fighter_id: int, amount: int, cause: Cause) -> None:
    """A whole event's worth: the change, and the panic test if a rise calls for one."""
    shift_stress(move, fighter_id, amount, cause)
    if amount > 0:
        panic_if_due(move, fighter_id)


def shift_stress(move: WesternMove, fighter_id: int, amount: int, cause: Cause) -> None:
    """The change and the wavering, with no test of its own."""
    if amount > 0 and move.character(fighter_id).conscious:
        before_a_rise(move, fighter_id)
    fighter = move.character(fighter_id)
    if not fighter.conscious:
        return
    now = max(fighter.stress + amount, 0)
    if now != fighter.stress or cause == "gm":
        set_stress(move, fighter, now, cause)
    if amount > 0 and fighter.wavering and not (fighter.adrenaline or fighter.panic):
        _drive_back(move, fighter)


def panic_if_due(move: WesternMove, fighter_id: int) -> None:
    fighter = move.character(fighter_id)
    if fighter.conscious and at_panic_level(fighter, move.state.house):
        panic_test(move, fighter_id, "stress")


def set_stress(move: WesternMove, was: Fighter, stress: int, cause: Cause) -> None:
    move.update(was.id, stress=stress, steadied=was.steadied and stress <= was.stress)
    move.tell(StressChanged(was.audience, was.who, was.stress, stress, cause))
    update_wavering(move, was)


def update_wavering(move: WesternMove, was: Fighter) -> None:
    now = move.character(was.id)
    if not now.over_limit:
        move.update(was.id, steadied=False, adrenaline_tried=False)
    if now.wavering != was.wavering:
        move.tell(WaveringChanged(TABLE, now.who, now.wavering, bool(now.adrenaline)))


def _drive_back(move: WesternMove, fighter: Fighter) -> None:
    turn = move.state.turn
    if fighter.stance is Stance.MELEE:
        when = turn + ("action" in fighter.done)
        effect = Effect("dodge", when, when)
    elif move.state.fight and fighter.stance is not Stance.COVER:
        effect = Effect("take_cover", turn, turn + 1)
    else:
        return
    if effect not in fighter.effects:
        add_effect(move, fighter.id, effect)
