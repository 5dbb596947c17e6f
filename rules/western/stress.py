"""Gaining and losing stress, and the wavering that comes with it."""

from typing import Literal

from rules.core import TABLE, Command, Event, Who, refuse
from rules.core.tracks import Threshold, Track
from rules.western import ground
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
from rules.western.table import WesternMove, add_effect, conscious, spend_nice, strained

LISTEN_PRICE = 2

Cause = Literal[
    "gm", "near_miss", "wound", "ally_hurt", "enemy_hurt", "own_hand", "alone", "steel", "crossfire",
    "menace", "advance", "unarmed", "back", "jitters", "adrenaline_failed", "idle", "comedown", "listen",
    "rally", "recover", "strain", "cheer", "scare", "rest",
]  # fmt: skip


class WaveringChanged(Event):
    who: Who
    wavering: bool
    # Adrenaline keeps the penalty off.
    carried: bool = False


class Rested(Event):
    pass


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

    def promise(self, move: WesternMove) -> object:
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
                STRESS.put(move, fighter, 0, "rest")


def _drive_back(move: WesternMove, fighter: Fighter) -> None:
    """Not by the rise that makes them waver, but by each one after it."""
    turn = move.state.turn
    if not fighter.wavering:
        return
    if ground.in_melee(move.state, fighter):
        when = turn + ("action" in fighter.done)
        effect = Effect("dodge", when, when)
    elif move.state.fight and fighter.stance is not Stance.COVER:
        effect = Effect("take_cover", turn, turn + 1)
    else:
        return
    if effect not in fighter.effects:
        add_effect(move, fighter.id, effect)


class Nerves(Track):
    scale = 16
    thresholds = (
        Threshold("wavering", lambda f, _: f.wavering and not (f.adrenaline or f.panic), _drive_back),
        Threshold("panic", at_panic_level, lambda move, fighter: panic_test(move, fighter.id, "stress")),
    )

    def bearer(self, sheet: Fighter) -> None:
        conscious(sheet)

    def shift(self, move: WesternMove, id: int, amount: int, cause: str = "", *, spared: str = "") -> None:
        if move.character(id).conscious:
            if amount > 0:
                before_a_rise(move, id)
            super().shift(move, id, amount, cause, spared=spared)

    def put(self, move: WesternMove, sheet: Fighter, now: int, cause: str, rise: int = 0) -> None:
        if sheet.steadied and now > sheet.stress:
            move.update(sheet.id, steadied=False)
        super().put(move, sheet, now, cause)
        update_wavering(move, sheet)


STRESS = Nerves()


def change_stress(move: WesternMove, fighter_id: int, amount: int, cause: Cause) -> None:
    STRESS.shift(move, fighter_id, amount, cause)


def shift_stress(move: WesternMove, fighter_id: int, amount: int, cause: Cause) -> None:
    """With no panic test of its own."""
    STRESS.shift(move, fighter_id, amount, cause, spared="panic")


def panic_if_due(move: WesternMove, fighter_id: int) -> None:
    fighter = move.character(fighter_id)
    if fighter.conscious and at_panic_level(fighter, move.state.house):
        panic_test(move, fighter_id, "stress")


def update_wavering(move: WesternMove, was: Fighter) -> None:
    now = move.character(was.id)
    if (now.steadied or now.adrenaline_tried) and not now.over_limit:
        move.update(was.id, steadied=False, adrenaline_tried=False)
    if now.wavering != was.wavering:
        move.tell(WaveringChanged(TABLE, now.who, now.wavering, bool(now.adrenaline)))
