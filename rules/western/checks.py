"""A called test: the GM names it, and each player rolls their own."""

from rules.core import limits
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.events import GM, TABLE, Audience, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.western.actions import MODIFIER
from rules.western.dice import Called, Tested, dice_for_tests, margin, open_odds
from rules.western.prompts import Check
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.table import WesternMove, conscious


class CheckCalled(Event):
    who: tuple[Who, ...]
    purpose: str = ""


class CheckCalledOff(Event):
    purpose: str = ""


class RollCheck(Command):
    """With no character, for the actor's own, or from the GM for the first who is awaited."""

    prompt: int
    character: int = 0
    attribute: Attribute | None = None
    # Whom the test is against, where that brings a penalty.
    against: int = 0

    shared = True

    def play(self, move: WesternMove) -> None:
        check = move.prompt(self.prompt, Check)
        fighter = roller(move, check, self.character)
        attribute = check.attribute or self.attribute or refuse("western.which_attribute")
        _keep_waiting(move, check, tuple(who for who in check.waiting if who.id != fighter.id))
        modifier = check.modifier + fighter.qualm(attribute, move.state.turn, self.against)
        called = Called(check.id, check.purpose, bool(move.story.contests.contest(check.id)))
        margin(move, fighter.id, attribute, "plain", modifier, called=called)

    def terms(self, move: WesternMove) -> object:
        check = move.prompt(self.prompt, Check)
        fighter, attribute = roller(move, check, self.character), check.attribute or self.attribute
        return fighter.id, attribute and open_odds(move.state, fighter, attribute, check.modifier)


class CallOff(Command):
    prompt: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        check = move.prompt(self.prompt, Check)
        move.close(check.id)
        move.tell(CheckCalledOff(TABLE, check.purpose))


def roller(move: WesternMove, check: Check, character: int = 0) -> Fighter:
    mine = (one.id for one in move.table.played_by(move.actor.id) if one.id in check.awaited)
    chosen = character or next(mine, check.awaited[0])
    fighter = move.own(chosen)
    return fighter if fighter.id in check.awaited else refuse("settled")


def call_check(move: WesternMove, call: Call) -> int:
    attribute, purpose = _attribute(call), limits.phrase(call.purpose)
    modifier = within(call.difficulty or 0, -MODIFIER, MODIFIER)
    named = [conscious(move.character(id)) for id in dict.fromkeys(call.characters)]
    fighters = named or [f for f in move.state.standing if not f.run_by_gm] or refuse("nobody")
    if call.hidden and not attribute:
        refuse("western.which_attribute")
    move.room_to_ask()
    check = move.new_id()
    at_once = [f for f in fighters if attribute and (call.hidden or move.secret or f.run_by_gm)]
    if waiting := tuple(fighter.who for fighter in fighters if fighter not in at_once):
        move.ask(Check(id=check, waiting=waiting, attribute=attribute, modifier=modifier, purpose=purpose))
        move.tell(CheckCalled(TABLE, waiting, purpose))
    called = Called(check, purpose, bool(call.stakes.against))
    for fighter in at_once:
        assert attribute
        margin(move, fighter.id, attribute, "plain", modifier, hidden=call.hidden, called=called)
    return check


def roll_for(move: WesternMove, check: int, call: Call, who: Who, bonus: int) -> None:
    """Someone with no sheet has a starting one's attributes."""
    house, hidden = move.state.house, call.hidden or move.secret
    to: Audience = GM if hidden else TABLE
    attribute = _attribute(call) or "character"
    called = Called(check, limits.phrase(call.purpose), bool(call.stakes.against))
    modifier = bonus + within(call.difficulty or 0, -MODIFIER, MODIFIER)
    faces = move.throw(*dice_for_tests(house), hidden=hidden)
    move.tell(Tested(to, who, "plain", attribute, house.attribute, modifier, faces, house.target, called))


def watch_checks(move: WesternMove) -> None:
    able = {fighter.id for fighter in move.state.standing}
    for check in move.prompts(Check):
        _keep_waiting(move, check, tuple(who for who in check.waiting if who.id in able))


def _keep_waiting(move: WesternMove, check: Check, waiting: tuple[Who, ...]) -> None:
    if waiting:
        move.ask(changed(check, waiting=waiting))
    else:
        move.close(check.id)


def _attribute(call: Call) -> Attribute | None:
    named = next((attribute for attribute in ATTRIBUTES if attribute == call.skill), None)
    return refuse("western.which_attribute") if call.skill and not named else named
