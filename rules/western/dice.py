"""The two rolls: a test of an attribute, and an action roll for tokens."""

from functools import lru_cache
from typing import Literal

from rules.core import GM, TABLE, Event, Frozen, Who, changed
from rules.core.dice import Odds, odds
from rules.core.events import Audience, Score
from rules.western.ground import Term
from rules.western.state import Attribute, Fighter, House
from rules.western.table import Western, WesternMove

Why = Literal[
    "plain", "panic", "recovery", "listen", "adrenaline", "shot", "blow", "steel", "menace", "advance",
    "unarmed", "back", "jitters", "stupor", "end_panic", "steady", "cheer", "cheered", "scared",
]  # fmt: skip
Pace = Literal["aggressive", "passive", "neither"]
Deed = Literal["shot", "blow", "rally", "recover", "other"]
Source = Literal["wavering", "adrenaline", "effects"]
# In a contest, a test that passes with no dice beats any that is rolled.
_SURE_TOTAL = 99


class Called(Frozen):
    """The check that a test answers, or 0 if nobody called it."""

    check: int
    purpose: str = ""
    # Then only its total counts.
    contest: bool = False

    def score(self, who: Who, total: int, passed: bool) -> Score | None:
        return Score(self.check, who, total, passed) if self.check else None


class Tested(Event):
    who: Who
    why: Why
    attribute: Attribute
    value: int
    modifier: int
    faces: tuple[int, ...]
    target: int
    called: Called | None = None
    # What the modifier of a shot or a blow is made of.
    terms: tuple[tuple[Term, int], ...] = ()

    revealable = True

    @property
    def total(self) -> int:
        return sum(self.faces) + self.value + self.modifier

    @property
    def passed(self) -> bool:
        return self.total >= self.target

    @property
    def score(self) -> Score | None:
        return self.called.score(self.who, self.total, self.passed) if self.called else None


class TestedInSecret(Event):
    who: Who
    why: Why
    # Not told for a test that nothing follows from.
    passed: bool | None = None
    called: Called | None = None

    stand_in = True


class TestSkipped(Event):
    who: Who
    why: Why
    passed: bool
    by: Literal["adrenaline", "gm"]
    called: Called | None = None

    @property
    def score(self) -> Score | None:
        total = _SURE_TOTAL if self.passed else 0
        return self.called.score(self.who, total, self.passed) if self.called else None


class ActionRolled(Event):
    who: Who
    deed: Deed
    faces: tuple[int, ...]
    area: int
    modifiers: dict[Source, int]
    nice: int
    damnit: int
    # The rules have spent its Damnit!, so the GM need not tell their price.
    spent: bool = False

    revealable = True

    @property
    def total(self) -> int:
        return sum(self.faces) + self.area + sum(self.modifiers.values())


class ActedInSecret(Event):
    who: Who
    deed: Deed

    stand_in = True


def dice_for_tests(house: House) -> tuple[int, int]:
    """How many dice, and of how many sides."""
    return (2, 10) if house.two_d10 else (1, 20)


def test(move: WesternMove, fighter_id: int, attribute: Attribute, why: Why, *, hidden: bool = False) -> bool:
    return margin(move, fighter_id, attribute, why, hidden=hidden) >= 0


def margin(
    move: WesternMove,
    fighter_id: int,
    attribute: Attribute,
    why: Why,
    modifier: int = 0,
    *,
    hidden: bool = False,
    called: Called | None = None,
    terms: tuple[tuple[Term, int], ...] = (),
) -> int:
    """Makes a test, and returns how far its total is above the target: 0 or more has passed."""
    fighter = move.character(fighter_id)
    for n, result in enumerate(replayed := move.state.replayed):
        if (result.character, result.why) == (fighter_id, why):
            move.set(replayed=replayed[:n] + replayed[n + 1 :])
            return 0 if result.passed else -2
    untold = why == "plain" and (hidden or move.secret)
    if skipped := _without_dice(move, fighter, attribute, why, GM if untold else TABLE):
        move.tell(changed(skipped, called=called))
        if untold:
            move.tell(TestedInSecret(TABLE, fighter.who, why))
        # A declared failure is far enough below not to be a near miss.
        return 0 if skipped.passed else -2
    to = _audience(move, fighter, hidden)
    faces = move.throw(*dice_for_tests(move.state.house), hidden=to == GM, player=fighter.player)
    value = fighter.value(attribute, move.state.turn)
    target = move.state.house.target
    tested = Tested(to, fighter.who, why, attribute, value, modifier, faces, target, called, terms)
    move.tell(tested)
    if to == GM:
        told = TestedInSecret(TABLE, fighter.who, why)
        move.tell(told if untold else changed(told, passed=tested.passed, called=called))
    return tested.total - tested.target


@lru_cache(maxsize=1024)
def _odds(dice: tuple[int, int], needed: int) -> Odds:
    return odds([dice[1]] * dice[0], lambda faces: sum(faces) >= needed)


def odds_of_test(house: House, fighter: Fighter, attribute: Attribute, turn: int, modifier: int = 0) -> Odds:
    if attribute == "character" and fighter.adrenaline:
        return Odds(1, 1)
    return _odds(dice_for_tests(house), house.target - fighter.value(attribute, turn) - modifier)


def open_odds(
    state: Western, fighter: Fighter, attribute: Attribute = "character", modifier: int = 0
) -> Odds | None:
    """The odds that a button may promise: none for the GM's characters, whose numbers are secret."""
    return None if fighter.run_by_gm else odds_of_test(state.house, fighter, attribute, state.turn, modifier)


def action_modifiers(fighter: Fighter, pace: Pace, turn: int) -> dict[Source, int]:
    modifiers: dict[Source, int] = {
        "wavering": -2 if fighter.wavering and not fighter.adrenaline else 0,
        "adrenaline": {"aggressive": 3, "passive": -3, "neither": 0}[pace] if fighter.adrenaline else 0,
        "effects": fighter.effect("rolls", turn) + fighter.effect("first_roll", turn),
    }
    return {source: value for source, value in modifiers.items() if value}


def tokens_for(total: int, house: House) -> tuple[int, int]:
    """Nice! and Damnit!"""
    if total >= house.high_from:
        return house.high_nice, house.high_damnit
    if total >= house.mid_from:
        return house.mid_nice, house.mid_damnit
    return house.low_nice, house.low_damnit


def action_odds(house: House, fighter: Fighter, area: int, pace: Pace, turn: int) -> Odds:
    """Of rising above the lowest band."""
    return _odds((2, 10), house.mid_from - area - sum(action_modifiers(fighter, pace, turn).values()))


def open_action_odds(state: Western, fighter: Fighter, area: int, pace: Pace) -> Odds | None:
    return None if fighter.run_by_gm else action_odds(state.house, fighter, area, pace, state.turn)


def action_roll(move: WesternMove, fighter_id: int, deed: Deed, area: int, pace: Pace) -> int:
    """Returns the Damnit! that it gave."""
    fighter, turn = move.character(fighter_id), move.state.turn
    to = _audience(move, fighter, False)
    faces = move.throw(2, 10, hidden=to == GM, player=fighter.player)
    modifiers = action_modifiers(fighter, pace, turn)
    nice, damnit = tokens_for(sum(faces) + area + sum(modifiers.values()), move.state.house)
    effects = tuple(e for e in fighter.effects if not (e.kind == "first_roll" and e.holds(turn)))
    # Only the two Grit actions have a menu. Elsewhere Damnit! are paid there and then.
    kept = fighter.damnit + damnit if deed in ("rally", "recover") else 0
    move.update(fighter_id, nice=fighter.nice + nice, damnit=kept, effects=effects)
    spent = deed in ("shot", "blow") and move.state.house.shots_spend_damnit
    move.tell(ActionRolled(to, fighter.who, deed, faces, area, modifiers, nice, damnit, spent))
    if to == GM:
        move.tell(ActedInSecret(TABLE, fighter.who, deed))
    return damnit


def _without_dice(
    move: WesternMove, fighter: Fighter, attribute: Attribute, why: Why, to: Audience
) -> TestSkipped | None:
    if attribute == "character" and fighter.adrenaline:
        return TestSkipped(to, fighter.who, why, True, "adrenaline")
    if verdicts := move.state.verdicts:
        move.set(verdicts=verdicts[1:])
        return TestSkipped(to, fighter.who, why, verdicts[0], "gm")
    return None


def _audience(move: WesternMove, fighter: Fighter, hidden: bool) -> Audience:
    return GM if hidden or move.secret else fighter.audience
