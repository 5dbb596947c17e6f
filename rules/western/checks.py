"""A called test: the GM names it, and each player rolls their own."""

from rules.core import GM, TABLE, Command, Who, refuse
from rules.core.checks import Check, Checks, answered, is_contest
from rules.core.dice import Odds
from rules.core.events import Audience
from rules.western.actions import MODIFIER
from rules.western.dice import Called, Tested, dice_for_tests, margin, open_odds
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.table import Western, WesternMove, conscious


class RollTest(Command):
    """With no character, for the actor's own, or from the GM for the first who is awaited."""

    prompt: int
    character: int = 0
    attribute: Attribute | None = None
    # Whom the test is against, where that brings a penalty.
    against: int = 0

    shared = True

    def play(self, move: WesternMove) -> None:
        check = move.prompt(self.prompt, Check)
        fighter = self._roller(move, check)
        attribute = attribute_of(check.skill) or self.attribute or refuse("western.which_attribute")
        answered(move, check, fighter.id)
        modifier = check.difficulty + fighter.qualm(attribute, move.state.turn, self.against)
        margin(move, fighter.id, attribute, "plain", modifier, called=_called(move, check))

    def promise(self, move: WesternMove) -> object:
        check = move.prompt(self.prompt, Check)
        fighter, attribute = self._roller(move, check), attribute_of(check.skill) or self.attribute
        return fighter.id, attribute and open_odds(move.state, fighter, attribute, check.difficulty)

    def _roller(self, move: WesternMove, check: Check) -> Fighter:
        mine = (one.id for one in move.table.played_by(move.actor.id) if one.id in check.awaited)
        fighter = move.own(self.character or next(mine, check.awaited[0]))
        return fighter if fighter.id in check.awaited else refuse("settled")


class WesternChecks(Checks):
    """A check's difficulty is its modifier."""

    skills = ATTRIBUTES
    difficulties = (-MODIFIER, MODIFIER)

    def able(self, state: Western) -> list[Fighter]:
        return state.standing

    def is_asked(self, move: WesternMove, check: Check, sheet: Fighter, *, hidden: bool) -> bool:
        conscious(sheet)
        if hidden and not check.skill:
            refuse("western.which_attribute")
        return not (check.skill and (hidden or move.secret or sheet.run_by_gm))

    def roll_unasked(self, move: WesternMove, check: Check, sheet: Fighter, *, hidden: bool) -> None:
        attribute = attribute_of(check.skill) or refuse("western.which_attribute")
        margin(
            move, sheet.id, attribute, "plain", check.difficulty, hidden=hidden, called=_called(move, check)
        )

    def roll_for(self, move: WesternMove, check: Check, who: Who, bonus: int, *, hidden: bool) -> None:
        """Someone with no sheet has a starting one's attributes."""
        house, attribute = move.state.house, attribute_of(check.skill) or "character"
        faces, called = move.throw(*dice_for_tests(house), hidden=hidden), _called(move, check)
        to: Audience = GM if hidden else TABLE
        modifier = bonus + check.difficulty
        move.tell(Tested(to, who, "plain", attribute, house.attribute, modifier, faces, house.target, called))

    def odds(self, state: Western, sheet: Fighter, skill: str, difficulty: int | None) -> Odds | None:
        attribute = attribute_of(skill)
        return open_odds(state, sheet, attribute, difficulty or 0) if attribute else None

    def plain_roll(self, check: Check, sheet: Fighter) -> Command:
        return RollTest(check.id, sheet.id)


def attribute_of(skill: str) -> Attribute | None:
    return next((attribute for attribute in ATTRIBUTES if attribute == skill), None)


def _called(move: WesternMove, check: Check) -> Called:
    return Called(check.id, check.purpose, is_contest(move, check))
