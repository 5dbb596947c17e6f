"""Adrenaline: the two ways in, the ways out, and the price afterwards."""

from rules.core import TABLE, Command, Event, Who, refuse
from rules.western.dice import open_odds, test
from rules.western.panic import end_panic, panics_first
from rules.western.state import Fighter
from rules.western.stress import change_stress, panic_if_due, shift_stress
from rules.western.table import WesternMove, spend_nice, strained

PRICE = 3
COMEDOWN = 2
_STRESS_PENALTIES = ("take_cover", "dodge")


class AdrenalineCame(Event):
    who: Who


class AdrenalineLasts(Event):
    """Apart from its coming, as the length gives Vitality away."""

    who: Who
    turns: int


class AdrenalineEnded(Event):
    who: Who


class SeekAdrenaline(Command):
    character: int

    def play(self, move: WesternMove) -> None:
        if panics_first(move, self, self.character):
            return
        fighter = strained(move, self.character)
        if fighter.adrenaline_tried:
            refuse("western.adrenaline_tried")
        if fighter.exhausted:
            refuse("western.exhausted", name=fighter.name)
        spend_nice(move, fighter, PRICE)
        move.update(fighter.id, adrenaline_tried=True)
        adrenaline_test(move, fighter.id)
        panic_if_due(move, fighter.id)

    def promise(self, move: WesternMove) -> object:
        return open_odds(move.state, move.character(self.character), "vitality")


class EndAdrenaline(Command):
    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        if not move.character(self.character).adrenaline:
            refuse("no_change")
        end_adrenaline(move, self.character)


def turns_of_adrenaline(fighter: Fighter) -> int:
    return max(fighter.vitality // 2, 1)


def adrenaline_test(move: WesternMove, fighter_id: int) -> None:
    """If one is possible. The caller makes the panic test that a failure may call for."""
    fighter = move.character(fighter_id)
    if fighter.adrenaline or fighter.exhausted or not (fighter.conscious and fighter.over_limit):
        return
    if not test(move, fighter_id, "vitality", "adrenaline", hidden=True):
        shift_stress(move, fighter_id, 1, "adrenaline_failed")
        return
    turns = turns_of_adrenaline(fighter)
    effects = tuple(e for e in fighter.effects if e.kind not in _STRESS_PENALTIES)
    move.update(fighter_id, adrenaline=turns, adrenaline_fresh=bool(move.state.fight), effects=effects)
    move.tell(AdrenalineCame(TABLE, fighter.who))
    move.tell(AdrenalineLasts(fighter.audience, fighter.who, turns))
    end_panic(move, fighter_id)


def end_adrenaline(move: WesternMove, fighter_id: int) -> None:
    if move.character(fighter_id).adrenaline:
        fighter = move.update(fighter_id, adrenaline=0, adrenaline_fresh=False, comedown=True)
        move.tell(AdrenalineEnded(TABLE, fighter.who))


def come_down(move: WesternMove, *, tested: bool = True) -> None:
    """Everyone whose adrenaline has ended pays for it."""
    for fighter in move.characters:
        if fighter.comedown:
            move.update(fighter.id, comedown=False)
            (change_stress if tested else shift_stress)(move, fighter.id, COMEDOWN, "comedown")
