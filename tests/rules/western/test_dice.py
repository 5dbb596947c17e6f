from fractions import Fraction

import pytest
from icepool import d10, d20

from rules.core.house import SetRule
from rules.core.rolls import EnterRealDice
from rules.core.tracks import AddStress
from rules.western import WESTERN, dice
from rules.western.actions import Declare, MakeTest
from rules.western.panic import RollPanic
from rules.western.prompts import PanicDue
from tests.rules.western.conftest import FAIL, LOW, PASS


def passes(table, *faces, modifier=0):
    table.play(MakeTest(table.id("Кира"), "strength", modifier), *faces, by="Кира")
    (test,) = table.tests("plain")
    return test.total >= test.target


def tokens(table, total):
    area = 2 if total <= 22 else 10
    first = (total - area) // 2
    table.play(table.action("Кира", area=area), first, total - area - first, by="Кира")
    (roll,) = table.told(dice.ActionRolled)
    return roll.nice, roll.damnit


def chance(odds):
    return Fraction(odds.ways, odds.of)


def test_a_test_is_d20_plus_attribute_plus_modifiers_and_21_passes(table):
    assert passes(table, 13)
    assert not passes(table, 12)
    assert passes(table, 10, modifier=3)
    assert not passes(table, 13, modifier=-1)


def test_a_table_can_test_on_2d10(table):
    table.house(two_d10=True)
    assert passes(table, 6, 7)
    assert not passes(table, 6, 6)
    assert WESTERN.usual_dice(table.state) == "2d10"


def test_a_table_can_move_the_target(table):
    table.house(target=15)
    assert passes(table, 7)
    assert not passes(table, 6)


@pytest.mark.parametrize(
    ("total", "won"), [(4, (0, 2)), (12, (0, 2)), (13, (2, 1)), (17, (2, 1)), (18, (4, 0)), (30, (4, 0))]
)
def test_an_action_roll_gives_tokens_by_its_band(table, total, won):
    assert tokens(table, total) == won
    assert table["Кира"].nice == won[0]


@pytest.mark.parametrize(("total", "won"), [(9, (1, 3)), (10, (3, 2)), (19, (3, 2)), (20, (5, 1))])
def test_a_table_can_change_the_bands_and_their_tokens(table, total, won):
    table.house(mid_from=10, high_from=20, low_nice=1, low_damnit=3)
    table.house(mid_nice=3, mid_damnit=2, high_nice=5, high_damnit=1)
    assert tokens(table, total) == won


def test_the_bands_cannot_overlap(table):
    assert table.refusal(SetRule("mid_from", 18)) == "bands_overlap"


def test_damnit_from_another_chapters_action_is_not_kept(table):
    table.play(table.action("Кира"), *LOW)
    assert table["Кира"].damnit == 0


def test_a_penalty_to_rolls_leaves_attribute_tests_alone(table):
    table.set("Кира", stress=9)
    assert table.roll_modifier("Кира") == -2
    assert passes(table, 13)


def test_the_gm_can_enter_real_dice(table):
    table.play(EnterRealDice((PASS, FAIL)))
    assert passes(table)
    assert not passes(table)


@pytest.mark.parametrize("passed", [True, False])
def test_the_gm_can_declare_the_next_test_passed_or_failed(table, passed):
    table.set("Кира", stress=15)
    table.play(Declare(passed))
    table.play(AddStress(table.id("Кира"), 1))
    table.play(RollPanic(table.prompt(PanicDue).id), by="Кира")
    assert bool(table["Кира"].panic) is not passed
    assert passes(table, PASS)


def test_a_declaration_can_be_taken_back(table):
    table.play(Declare(False))
    table.play(Declare())
    assert passes(table, PASS)


@pytest.mark.parametrize("target", [5, 21, 40])
@pytest.mark.parametrize(("two_d10", "die"), [(False, d20), (True, 2 @ d10)], ids=["1d20", "2d10"])
def test_the_odds_of_a_test_equal_icepools(table, two_d10, die, target):
    house = type(table.state.house)(two_d10=two_d10, target=target)
    for value in range(1, 21):
        table.set("Кира", aim=value)
        for modifier in range(-9, 11):
            odds = dice.odds_of_test(house, table["Кира"], "aim", 0, modifier)
            assert chance(odds) == (die + value + modifier).probability(">=", target)


def test_the_odds_of_a_test_count_adrenaline(table):
    table.set("Кира", adrenaline=2)
    house, kira = table.state.house, table["Кира"]
    assert chance(dice.odds_of_test(house, kira, "character", 0)) == 1
    assert chance(dice.odds_of_test(house, kira, "speed", 0)) == (d20 + 8 + 3).probability(">=", 21)


@pytest.mark.parametrize(
    ("sheet", "pace", "modifier"),
    [({}, "neither", 0), ({"stress": 9}, "neither", -2), ({"adrenaline": 1}, "aggressive", 3),
     ({"adrenaline": 1, "stress": 9}, "passive", -3)],
)  # fmt: skip
def test_the_odds_of_rising_above_the_lowest_band_equal_icepools(table, sheet, pace, modifier):
    table.set("Кира", **sheet)
    for area in range(11):
        odds = dice.action_odds(table.state.house, table["Кира"], area, pace, 0)
        assert chance(odds) == (2 @ d10 + area + modifier).probability(">=", 13)
