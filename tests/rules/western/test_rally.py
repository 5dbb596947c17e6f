import pytest

from rules.western.panic import SayWhere
from rules.western.prompts import Whereabouts
from rules.western.state import Side, Stance
from tests.rules.western.conftest import FAIL, HIGH, LOW, PASS


@pytest.fixture
def fight(fight):
    fight.set("Бор", stress=12)
    return fight


@pytest.mark.parametrize(("adjacent", "removed"), [(True, 4), (False, 3)])
def test_it_removes_4_next_to_the_ally_and_3_within_5_metres(fight, adjacent, removed):
    fight.play(fight.rally("Кира", "Бор", adjacent=adjacent), *HIGH)
    fight.buy()
    assert fight["Бор"].stress == 12 - removed


@pytest.mark.parametrize("other", ["Кира", "Джо"])
def test_it_is_for_an_ally(fight, other):
    assert fight.refusal(fight.rally("Кира", other)) == "western.not_an_ally"


def test_an_ally_running_in_panic_must_be_stopped_from_next_to_them(fight):
    fight.set("Бор", panic=True)
    fight.play(SayWhere(fight.prompt(Whereabouts).id, "open"), by="Бор")
    assert fight.refusal(fight.rally("Кира", "Бор", adjacent=False)) == "western.stop_them_first"
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy()
    assert fight["Бор"].panic.behaviour == "stopped"


def test_an_ally_lying_low_in_panic_can_be_reached_from_5_metres(fight):
    fight.set("Бор", stance=Stance.COVER, panic=True)
    assert fight.refusal(fight.rally("Кира", "Бор", adjacent=False)) is None


@pytest.mark.parametrize(("faces", "item", "stress"), [(HIGH, "more", 6), (LOW, "less", 10)])
def test_each_more_or_less_changes_the_allys_relief_by_1(fight, faces, item, stress):
    fight.play(fight.rally("Кира", "Бор"), *faces)
    fight.buy(item, item)
    assert fight["Бор"].stress == stress


def test_from_5_metres_less_can_be_taken_only_three_times(fight):
    fight.play(fight.rally("Кира", "Бор", adjacent=False), *LOW)
    fight.set("Кира", damnit=4)
    fight.take("less", "less", "less")
    assert not fight.offered("less")


@pytest.mark.parametrize(("faces", "item", "stress"), [(HIGH, "calm_self", 4), (LOW, "strain", 6)])
def test_you_can_lose_or_take_1_stress_yourself(fight, faces, item, stress):
    fight.set("Кира", stress=5)
    fight.play(fight.rally("Кира", "Бор"), *faces)
    fight.buy(item)
    assert fight["Кира"].stress == stress


def test_the_stress_you_take_can_bring_panic(fight):
    fight.set("Кира", stress=15)
    fight.play(fight.rally("Кира", "Бор"), *LOW)
    fight.buy("strain")
    fight.roll_panic("Кира", FAIL)
    assert fight["Кира"].panic


@pytest.mark.parametrize(("faces", "ends"), [([PASS], True), ([FAIL, PASS], True), ([FAIL, FAIL], False)])
def test_your_bought_tests_are_rolled_until_one_ends_the_allys_panic(fight, faces, ends):
    fight.set("Бор", character=1, panic=True)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy("end_panic", "end_panic", faces=faces)
    assert {test.who.name for test in fight.tests("end_panic")} == {"Кира"}
    assert (not fight["Бор"].panic) is ends


def test_no_test_is_sold_for_an_ally_who_is_not_panicking(fight):
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    assert not fight.offered("end_panic")


def test_3_nice_remove_1_of_the_allys_fatigue(fight):
    fight.set("Бор", fatigue=2)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy("rest_ally")
    assert fight["Бор"].fatigue == 1


def test_another_ally_is_distracted_for_minus_1_next_turn_only(fight):
    fight.play(fight.rally("Кира", "Бор"), *LOW)
    assert not fight.offered("distract")
    fight.recruit("Шериф", Side.POSSE)
    fight.buy("distract")
    for modifier in (0, -1, 0):
        assert fight.roll_modifier("Шериф") == modifier
        fight.end_turn()


def test_a_slap_gives_the_ally_1_shock(fight):
    fight.play(fight.rally("Кира", "Бор"), *LOW)
    fight.buy("slap")
    assert (fight["Бор"].shock, fight["Кира"].shock) == (1, 0)
