"""A player rolls their own panic test, unless something depends on it first."""

import pytest

from rules.core.fights import EndFight
from rules.western.actions import Shot
from rules.western.panic import CallPanicTest, RollPanic
from rules.western.prompts import PanicDue
from tests.rules.harness import GM_IN_PRIVATE
from tests.rules.western.conftest import FAIL, HIGH, MISS, PASS


@pytest.fixture
def due(fight):
    fight.stress("Кира", 16)
    return fight


@pytest.mark.parametrize(("face", "panics"), [(PASS, False), (FAIL, True)])
def test_the_test_waits_for_its_player(due, face, panics):
    assert due.refusal(RollPanic(due.prompt(PanicDue).id), by="Бор") == "not_yours"
    due.roll_panic("Кира", face)
    assert (bool(due["Кира"].panic), due.prompts(PanicDue)) == (panics, [])


def test_an_enemys_test_and_a_secret_one_are_rolled_at_once(fight):
    fight.stress("Джо", 16, FAIL)
    fight.play(CallPanicTest(fight.id("Кира"), hidden=True), PASS)
    fight.play(CallPanicTest(fight.id("Кира")), PASS, by=GM_IN_PRIVATE)
    assert fight["Джо"].panic.behaviour == "runs"
    assert not fight.state.prompts


def test_a_further_rise_rolls_it_first_and_brings_another(due):
    first = due.prompt(PanicDue)
    due.stress("Кира", 1, PASS)
    assert due.prompt(PanicDue).id != first.id
    due.stress("Кира", 1, FAIL)
    assert (due["Кира"].stress, due.prompts(PanicDue)) == (18, [])


def test_an_action_rolls_it_first_and_is_lost_to_panic(due):
    due.play(due.shot("Кира", "Джо"), FAIL, by="Кира")
    assert due["Кира"].panic
    assert not due.told(Shot)


def test_an_action_goes_on_after_a_pass(due):
    due.play(due.shot("Кира", "Джо"), PASS, *HIGH, MISS, by="Кира")
    assert (len(due.told(Shot)), due.prompts(PanicDue)) == (1, [])


def test_an_illegal_action_is_refused_before_the_roll(due):
    assert due.refusal(due.rally("Кира", "Джо"), by="Кира") == "western.not_an_ally"
    assert due.refusal(due.shot("Кира", "Джо"), by="Бор") == "not_yours"


def test_the_turns_end_rolls_it_within_that_turn(due):
    due.end_turn(FAIL)
    assert due["Кира"].panic.since_turn == 1


def test_the_fights_end_drops_it(due):
    due.play(EndFight())
    assert not due.state.prompts


def test_a_declared_shot_is_lost_to_a_test_that_fell_due_before_its_answer(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.stress("Кира", 16)
    fight.take_stress(FAIL)
    assert (fight["Кира"].stress, fight.told(Shot)) == (16, [])


@pytest.mark.parametrize(("face", "behaviour"), [(PASS, None), (FAIL, "runs")])
def test_a_table_can_have_the_test_rolled_at_once_with_nothing_asked(fight, face, behaviour):
    fight.house(own_panic_tests=False)
    fight.stress("Кира", 16, face)
    panic = fight["Кира"].panic
    assert (panic and panic.behaviour, fight.state.prompts) == (behaviour, ())


def test_rolled_at_once_there_is_still_one_test_for_each_hero_in_an_event(table):
    table.house(own_panic_tests=False)
    table.set("Кира", stress=16)
    table.set("Бор", stress=15)
    table.harm("Кира", "light", FAIL, PASS, FAIL)
    assert [(test.who.name, test.passed) for test in table.tests("panic")] == [("Кира", True), ("Бор", False)]
