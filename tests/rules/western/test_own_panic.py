"""A player rolls their own panic test, unless something depends on it first."""

import pytest

from rules.western.actions import QuickShot, Shot
from rules.western.panic import CallPanicTest, RollPanic, SayWhere
from rules.western.prompts import Cornered, PanicDue, Whereabouts
from rules.western.state import Stance
from rules.western.turn import EndFight
from tests.rules.harness import GM_IN_PRIVATE
from tests.rules.western.conftest import FAIL, HIGH, MISS, PASS


@pytest.fixture
def due(shootout):
    shootout.stress("Кира", 16)
    return shootout


def roll(table, face):
    table.play(RollPanic(table.prompt(PanicDue).id), face, by="Кира")


@pytest.mark.parametrize(("face", "panics"), [(PASS, False), (FAIL, True)])
def test_the_test_waits_for_its_player(due, face, panics):
    assert due.refusal(RollPanic(due.prompt(PanicDue).id), by="Бор") == "not_yours"
    roll(due, face)
    assert (bool(due["Кира"].panic), due.prompts(PanicDue)) == (panics, [])


def test_an_enemys_test_and_a_secret_one_are_rolled_at_once(shootout):
    shootout.stress("Джо", 16, FAIL)
    shootout.play(CallPanicTest(shootout.id("Кира"), hidden=True), PASS)
    shootout.play(CallPanicTest(shootout.id("Кира")), PASS, by=GM_IN_PRIVATE)
    assert shootout["Джо"].panic.behaviour == "runs"
    assert not shootout.state.prompts


def test_a_further_rise_rolls_it_first_and_brings_another(due):
    first = due.prompt(PanicDue)
    due.stress("Кира", 1, PASS)
    assert due.prompt(PanicDue).id != first.id
    due.stress("Кира", 1, FAIL)
    assert (due["Кира"].stress, due.prompts(PanicDue)) == (18, [])


def test_an_action_rolls_it_first_and_is_lost_to_panic(due):
    due.play(QuickShot(due.state.beat), FAIL, by="Кира")
    assert due["Кира"].panic
    assert not due.told(Shot)


def test_an_action_goes_on_after_a_pass(due):
    due.play(QuickShot(due.state.beat), PASS, *HIGH, MISS, by="Кира")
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


@pytest.mark.parametrize(
    ("place", "behaviour"),
    [("melee", "flees"), ("near", "cornered"), ("cover", "lies_low"), ("open", "runs")],
)
def test_a_failure_asks_where_the_character_is(due, place, behaviour):
    roll(due, FAIL)
    due.play(SayWhere(due.prompt(Whereabouts).id, place), by="Кира")
    assert due["Кира"].panic.behaviour == behaviour
    assert [type(prompt) for prompt in due.state.prompts] == [Cornered] * (place == "near")


def test_nobody_is_asked_what_has_been_said_in_this_fight(due):
    due.set("Кира", stance=Stance.COVER)
    due.set("Кира", stance=Stance.OPEN)
    roll(due, FAIL)
    assert (due["Кира"].panic.behaviour, due.state.prompts) == ("runs", ())


def test_the_gm_moving_the_character_answers_the_question(due):
    roll(due, FAIL)
    due.set("Кира", stance=Stance.COVER)
    assert (due["Кира"].panic.behaviour, due.state.prompts) == ("lies_low", ())


def test_a_declared_shot_is_lost_to_a_test_that_fell_due_before_its_answer(shootout):
    shootout.play(shootout.shot("Кира", "Джо", in_the_back=True))
    shootout.stress("Кира", 16)
    shootout.take_stress(FAIL)
    assert (shootout["Кира"].stress, shootout.told(Shot)) == (16, [])
