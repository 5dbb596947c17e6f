"""Panic: the test, what the character does, and coming out of it."""

from itertools import takewhile

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.core.engine import objection
from rules.core.refusal import Refused
from rules.western import ground
from rules.western.dice import Tested, TestSkipped, open_odds, test
from rules.western.prompts import Cornered, PanicCause, PanicDue, Threat
from rules.western.state import Behaviour, Fighter, House, Panic, Stance
from rules.western.table import Grazed, Harmed, Western, WesternMove, conscious


class PanicTestDue(Event):
    who: Who


class ActionLost(Event):
    who: Who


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
        if move.state.asked(PanicDue, fighter.id):
            refuse("western.panic_test_due", name=fighter.name)
        panic_test(move, fighter.id, "gm", hidden=self.hidden or move.secret)


class RollPanic(Command):
    prompt: int

    def play(self, move: WesternMove) -> None:
        roll_due(move, move.own(move.prompt(self.prompt, PanicDue).who.id).id)

    def promise(self, move: WesternMove) -> object:
        return open_odds(move.state, move.character(move.prompt(self.prompt, PanicDue).who.id))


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


def panic_level(fighter: Fighter, house: House) -> int:
    return 2 * fighter.character + house.panic_above


def at_panic_level(fighter: Fighter, house: House) -> bool:
    return fighter.stress >= panic_level(fighter, house)


def panic_test(move: WesternMove, fighter_id: int, cause: PanicCause, *, hidden: bool = False) -> None:
    """At most one for a character in an event, however many rises it brings."""
    fighter = move.character(fighter_id)
    if fighter.panic or fighter.adrenaline:
        return
    if move.state.house.own_panic_tests and not (fighter.run_by_gm or hidden):
        if not move.state.asked(PanicDue, fighter_id):
            move.ask(PanicDue(id=move.new_id(), who=fighter.who, cause=cause))
            move.tell(PanicTestDue(TABLE, fighter.who))
    elif not any(
        isinstance(e, Tested | TestSkipped) and e.why == "panic" and e.who.id == fighter_id
        for e in _this_event(move)
    ) and not test(move, fighter_id, "character", "panic", hidden=hidden):
        start_panic(move, fighter_id)


def roll_due(move: WesternMove, fighter_id: int) -> None:
    for prompt in move.state.asked(PanicDue, fighter_id):
        move.close(prompt.id)
        if not test(move, fighter_id, "character", "panic"):
            start_panic(move, fighter_id)


def before_a_rise(move: WesternMove, fighter_id: int) -> None:
    """A test left over from an earlier event comes first."""
    if move.state.asked(PanicDue, fighter_id) and not any(
        isinstance(e, PanicTestDue) and e.who.id == fighter_id for e in _this_event(move)
    ):
        roll_due(move, fighter_id)


def panics_first(move: WesternMove, action: Command, fighter_id: int) -> bool:
    """Rolls the test that the actor still owes, if the action is legal otherwise. True if it is lost."""
    due = move.state.asked(PanicDue, fighter_id)
    if not due:
        return False
    without = changed(move.state, prompts=tuple(p for p in move.state.prompts if p not in due))
    if refusal := objection(move.game, changed(move.table, state=without), move.actor, action):
        raise Refused(refusal)
    roll_due(move, fighter_id)
    if lost := bool(move.character(fighter_id).panic):
        move.tell(ActionLost(TABLE, due[0].who))
    return lost


def start_panic(move: WesternMove, fighter_id: int) -> None:
    fighter = move.character(fighter_id)
    behaviour = _first_that_fits(move.state, fighter)
    move.update(fighter_id, panic=Panic(move.state.turn, behaviour), bolts=False)
    move.tell(Panicked(TABLE, fighter.who, behaviour))
    # The GM's people turn to those who still fight.
    for other in move.characters:
        if other.run_by_gm and other.target == fighter_id:
            move.update(other.id, target=0)


def behave(move: WesternMove, fighter: Fighter, behaviour: Behaviour) -> None:
    if fighter.panic:
        move.update(fighter.id, panic=changed(fighter.panic, behaviour=behaviour))
        move.tell(PanicGoesOn(TABLE, fighter.who, behaviour))


def recovery_test(move: WesternMove, fighter: Fighter, panic: Panic) -> None:
    if not test(move, fighter.id, "character", "recovery"):
        return
    if fighter.shooters(move.state.turn):
        move.update(fighter.id, panic=changed(panic, passing=True))
        move.tell(PanicPassing(TABLE, fighter.who))
    else:
        end_panic(move, fighter.id)


def end_panic(move: WesternMove, fighter_id: int) -> None:
    if move.character(fighter_id).panic:
        move.tell(PanicEnded(TABLE, move.update(fighter_id, panic=None).who))


def watch_panic(move: WesternMove) -> None:
    for fighter in move.state.standing:
        if fighter.panic and fighter.panic.passing and not fighter.shooters(move.state.turn):
            end_panic(move, fighter.id)
        elif fighter.panic and fighter.panic.behaviour == "unplaced" and move.state.fight:
            behave(move, fighter, _first_that_fits(move.state, fighter))
        for threat in move.state.asked(Threat, fighter.id) if fighter.panic else ():
            move.close(threat.id)
        if (fighter.panic or fighter.adrenaline) and (due := move.state.asked(PanicDue, fighter.id)):
            move.close(due[0].id)
    _ask_the_cornered(move)


def _ask_the_cornered(move: WesternMove) -> None:
    """Asked from the state, so that one who left the scene without answering is asked again on return."""
    undecided = {f.id: f.who for f in move.state.standing if f.panic and f.panic.behaviour == "cornered"}
    for prompt in move.state.prompts:
        if isinstance(prompt, Cornered) and not undecided.pop(prompt.who.id, None):
            move.close(prompt.id)
    for who in undecided.values():
        move.ask(Cornered(id=move.new_id(), who=who))


def _this_event(move: WesternMove) -> list[Event]:
    """Each bullet of a volley is an event of its own. Any other move is one."""
    return list(takewhile(lambda event: not isinstance(event, Harmed | Grazed), reversed(move.events)))


def _first_that_fits(state: Western, fighter: Fighter) -> Behaviour:
    enemies = state.enemies(fighter)
    if not (state.fight or enemies):
        return "unplaced"
    if ground.in_melee(state, fighter):
        return "flees"
    if any(not one.panic and ground.distance(state, fighter, one) <= ground.NEAR for one in enemies):
        return "cornered"
    return "lies_low" if fighter.stance is Stance.COVER else "runs"
