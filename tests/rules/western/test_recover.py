import pytest

from rules.core.fights import StartFight
from rules.western.state import Stance
from tests.rules.western.conftest import FAIL, HIGH, LOW, PASS


@pytest.mark.parametrize(
    ("faces", "items", "stress"), [(HIGH, [], 4), (HIGH, ["more"], 3), (LOW, ["less"] * 2, 6)]
)
def test_it_removes_4_of_your_stress_give_or_take(fight, faces, items, stress):
    fight.set("Кира", stress=8)
    fight.play(fight.recover("Кира"), *faces)
    fight.buy(*items)
    assert fight["Кира"].stress == stress


def test_it_can_take_you_into_cover(fight):
    fight.play(fight.recover("Кира", into_cover=True), *HIGH)
    assert fight["Кира"].stance is Stance.COVER


@pytest.mark.parametrize(("faces", "drops"), [([PASS], True), ([FAIL, PASS], True), ([FAIL, FAIL], False)])
def test_bought_tests_are_rolled_until_one_drops_wavering(fight, faces, drops):
    fight.set("Кира", stress=14, nice=2)
    fight.play(fight.recover("Кира"), *HIGH)
    fight.buy("steady", "steady", faces=faces)
    assert (fight["Кира"].stress, fight["Кира"].wavering) == (10, not drops)


def test_dropped_wavering_returns_at_the_next_rise(fight):
    fight.set("Кира", stress=15)
    fight.play(fight.recover("Кира"), *HIGH)
    fight.buy("steady", faces=[PASS])
    fight.end_turn()
    fight.stress("Кира", -1)
    assert fight.roll_modifier("Кира") == 0
    fight.stress("Кира", 1)
    assert fight["Кира"].wavering
    assert not fight.under("Кира", "take_cover")


def test_brooding_gives_minus_1_next_turn_only(fight):
    fight.play(fight.recover("Кира"), *LOW)
    fight.buy("brood")
    for modifier in (-1, 0):
        fight.end_turn()
        assert fight.roll_modifier("Кира") == modifier


def test_brooding_is_spent_on_the_first_roll(table):
    table.play(table.recover("Кира"), *LOW)
    table.buy("brood")
    table.play(StartFight())
    assert table.roll_modifier("Кира") == -1
    assert not table["Кира"].effects


def test_relaxing_gives_minus_2_attention_this_turn(fight):
    fight.play(fight.recover("Кира"), *LOW)
    fight.buy("deaf")
    assert fight["Кира"].value("attention", fight.state.turn) == 6
    fight.end_turn()
    assert fight["Кира"].value("attention", fight.state.turn) == 8


@pytest.mark.parametrize(("taken", "barred"), [("deaf", "listen"), ("listen", "deaf")])
def test_one_who_relaxes_cannot_listen(fight, taken, barred):
    fight.set("Кира", nice=1)
    fight.play(fight.recover("Кира"), *LOW)
    assert fight.offered(barred)
    fight.take(taken)
    assert not fight.offered(barred)
