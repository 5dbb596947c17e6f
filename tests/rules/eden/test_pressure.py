import pytest

from rules.eden.pressure import CallPressure, PressureCalled, RollPressure
from rules.eden.prompts import Overload, Pressure
from rules.eden.state import Wound


def press(table, difficulty, die):
    table.play(CallPressure(difficulty, (table.id("Кира"),)))
    table.play(RollPressure(table.prompt(Pressure).id, table.id("Кира")), die, by="Кира")


@pytest.mark.parametrize(
    ("difficulty", "psyche", "die", "stress"),
    [(3, 1, 2, 3), (3, 1, 3, 0), (3, 1, 1, 3), (1, 0, 1, 1), (5, 0, 5, 5), (5, 0, 6, 0), (5, 4, 2, 0)],
)
def test_a_total_at_or_below_the_difficulty_brings_that_much_stress(table, difficulty, psyche, die, stress):
    table.given("Кира", psyche=psyche)
    press(table, difficulty, die)
    assert table["Кира"].stress == stress


@pytest.mark.parametrize("difficulty", [0, 6])
def test_the_difficulty_is_one_to_five(table, difficulty):
    assert table.refusal(CallPressure(difficulty)) == "out_of_range"


def test_wounds_and_hindrance_do_not_apply(table):
    table.given("Кира", wound=Wound.HEAVY, hindered=True)
    press(table, 3, 3)
    assert (table["Кира"].stress, table["Кира"].hindered) == (0, True)


def test_pressure_can_overload(table):
    table.given("Кира", stress=7)
    press(table, 5, 1)
    assert (table["Кира"].stress, table.prompt(Overload).who.name) == (9, "Кира")


@pytest.mark.parametrize("difficulty", range(1, 6))
def test_an_event_is_drawn_for_the_difficulty(table, difficulty):
    table.play(CallPressure(difficulty, draw=True))
    assert table.told(PressureCalled)[0].card.deck == f"pressure{difficulty}"


def test_pressure_on_all_passes_over_those_out_of_play(table):
    table.wound("Бор", Wound.HEAVY)
    table.wound("Ян", Wound.MORTAL)
    table.play(CallPressure(3))
    assert table.waits_for == {"Кира", "Бор"}


def test_the_gm_calls_it_and_each_rolls_their_own_once(table):
    assert table.refusal(CallPressure(3), by="Кира") == "gm_only"
    table.play(CallPressure(3))
    button = RollPressure(table.prompt(Pressure).id, table.id("Кира"))
    assert table.refusal(button, by="Бор") == "not_yours"
    table.play(button, 6, by="Кира")
    assert table.refusal(button, by="Кира") == "not_awaited"
