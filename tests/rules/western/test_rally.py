import pytest

from rules.western.state import Side, Stance
from tests.rules.western.conftest import FAIL, HIGH, LOW, PASS


@pytest.fixture
def fight(fight):
    fight.set("Бор", stress=12)
    return fight


@pytest.mark.parametrize(("metres", "removed"), [(1, 4), (5, 4), (6, 3), (10, 3)])
def test_it_moves_up_to_5_metres_and_removes_4_next_to_the_ally_or_3_within_5(fight, metres, removed):
    fight.put("Бор", -metres)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy()
    assert (fight["Бор"].stress, fight.at("Кира")) == (12 - removed, -min(metres, 5))


def test_a_metre_bought_for_1_nice_can_bring_one_next_to_the_ally(fight):
    fight.put("Бор", -6)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.take("farther")
    assert not fight.offered("farther")
    fight.buy()
    assert (fight["Бор"].stress, fight.at("Кира"), fight["Кира"].nice) == (8, -6, 3)


def test_beyond_10_metres_each_takes_a_nice_that_is_held(fight):
    fight.put("Бор", -12)
    fight.set("Кира", nice=1)
    assert fight.refusal(fight.rally("Кира", "Бор")) == "western.too_far_to_rally"
    fight.set("Кира", nice=2)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy()
    assert (fight["Бор"].stress, fight.at("Кира"), fight["Кира"].nice) == (9, -7, 4)


@pytest.mark.parametrize("other", ["Кира", "Джо"])
def test_it_is_for_an_ally(fight, other):
    assert fight.refusal(fight.rally("Кира", other)) == "western.not_an_ally"


def test_an_ally_running_in_panic_is_stopped_if_their_path_passes_within_5_metres(fight):
    fight.set("Бор", panic=True)
    fight.end_turn()
    fight.put("Кира", 6)
    assert fight.refusal(fight.rally("Кира", "Бор")) == "western.stop_them_first"
    fight.put("Кира", -8)
    fight.play(fight.rally("Кира", "Бор"), *HIGH)
    fight.buy()
    assert (fight["Бор"].panic.behaviour, fight.at("Бор"), fight["Бор"].stress) == ("stopped", -8, 8)


def test_an_ally_lying_low_in_panic_can_be_reached_from_5_metres(fight):
    fight.set("Бор", stance=Stance.COVER, panic=True)
    fight.put("Кира", -10)
    assert fight.refusal(fight.rally("Кира", "Бор")) is None


@pytest.mark.parametrize(("faces", "item", "stress"), [(HIGH, "more", 6), (LOW, "less", 10)])
def test_each_more_or_less_changes_the_allys_relief_by_1(fight, faces, item, stress):
    fight.play(fight.rally("Кира", "Бор"), *faces)
    fight.buy(item, item)
    assert fight["Бор"].stress == stress


def test_from_5_metres_less_can_be_taken_only_three_times(fight):
    fight.put("Бор", -10)
    fight.play(fight.rally("Кира", "Бор"), *LOW)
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
    fight.recruit("Далёкий", Side.POSSE, at=-11)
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
