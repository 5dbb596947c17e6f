"""Panic: the test, what the character does, and coming out of it."""

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western.dice import Tested, TestSkipped, test
from rules.western.prompts import Cornered
from rules.western.state import Behaviour, Fighter, House, Panic, Stance
from rules.western.table import WesternMove, conscious


class Panicked(Event):
    who: Who
    behaviour: Behaviour


class PanicGoesOn(Event):
    who: Who
    behaviour: Behaviour


class PanicPassing(Event):
    who: Who


class PanicEnded(Event):
    who: Who


class CallPanicTest(Command):
    character: int
    hidden: bool = False

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = conscious(move.character(self.character))
        if fighter.panic:
            refuse("western.panicking", name=fighter.name)
        if fighter.adrenaline:
            refuse("western.in_adrenaline", name=fighter.name)
        panic_test(move, fighter.id, hidden=self.hidden)


class CallRecovery(Command):
    """A fight's turns bring these tests by themselves."""

    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = conscious(move.character(self.character))
        if move.state.fight:
            refuse("in_a_fight")
        if not fighter.panic or fighter.panic.passing:
            refuse("no_change")
        recovery_test(move, fighter, fighter.panic)


class AnswerCornered(Command):
    prompt: int
    surrender: bool

    def play(self, move: WesternMove) -> None:
        fighter = move.own(move.prompt(self.prompt, Cornered).who.id)
        behave(move, fighter, "surrenders" if self.surrender else "flees")


def at_panic_level(fighter: Fighter, house: House) -> bool:
    return fighter.stress >= 2 * fighter.character + house.panic_above


def panic_test(move: WesternMove, fighter_id: int, *, hidden: bool = False) -> None:
    """At most one for a character in a move, however many rises it brings."""
    fighter = move.character(fighter_id)
    tested = any(
        isinstance(e, Tested | TestSkipped) and e.why == "panic" and e.who.id == fighter_id
        for e in move.events
    )
    if not (
        tested
        or fighter.panic
        or fighter.adrenaline
        or test(move, fighter_id, "character", "panic", hidden=hidden)
    ):
        start_panic(move, fighter_id)


def start_panic(move: WesternMove, fighter_id: int) -> None:
    fighter = move.character(fighter_id)
    behaviour = _first_that_fits(fighter)
    move.update(fighter_id, panic=Panic(move.state.turn, behaviour), advancing=False)
    move.tell(Panicked(TABLE, fighter.who, behaviour))


def behave(move: WesternMove, fighter: Fighter, behaviour: Behaviour) -> None:
    if fighter.panic:
        move.update(fighter.id, panic=changed(fighter.panic, behaviour=behaviour))
        move.tell(PanicGoesOn(TABLE, fighter.who, behaviour))


def recovery_test(move: WesternMove, fighter: Fighter, panic: Panic) -> None:
    if not test(move, fighter.id, "character", "recovery"):
        return
    if fighter.under_fire:
        move.update(fighter.id, panic=changed(panic, passing=True))
        move.tell(PanicPassing(TABLE, fighter.who))
    else:
        end_panic(move, fighter.id)


def end_panic(move: WesternMove, fighter_id: int) -> None:
    if move.character(fighter_id).panic:
        move.tell(PanicEnded(TABLE, move.update(fighter_id, panic=None).who))


def watch_panic(move: WesternMove) -> None:
    asked = {cornered.who.id for cornered in move.prompts(Cornered)}
    for fighter in move.characters:
        if not (fighter.panic and fighter.conscious):
            continue
        if fighter.panic.passing and not fighter.under_fire:
            end_panic(move, fighter.id)
        # Asked here, so that one who left the scene without answering is asked again on return.
        elif fighter.panic.behaviour == "cornered" and fighter.id not in asked:
            move.ask(Cornered(id=move.new_id(), who=fighter.who))
    for cornered in move.prompts(Cornered):
        panic = move.character(cornered.who.id).panic
        if not panic or panic.behaviour != "cornered":
            move.close(cornered.id)


def _first_that_fits(fighter: Fighter) -> Behaviour:
    if fighter.stance is Stance.MELEE:
        return "flees"
    if fighter.enemy_near:
        return "cornered"
    return "lies_low" if fighter.stance is Stance.COVER else "runs"
