"""The numbers of the GM's characters and the GM's dice reach the GM alone."""

import pytest

from rules.core.events import GM, TABLE
from rules.core.fields import ValueSet
from rules.core.tracks import StressChanged
from rules.western import dice
from rules.western.actions import Declare, MakeTest
from rules.western.adrenaline import AdrenalineCame, AdrenalineLasts, SeekAdrenaline
from rules.western.grit import Bought, CounterChanged, GritActionDone
from rules.western.prompts import Shop
from rules.western.state import Side
from rules.western.stress import Listen
from rules.western.voice import Scare
from tests.rules.harness import GM_IN_PRIVATE
from tests.rules.western.conftest import FAIL, HIGH, MID, MISS, PASS


def outcomes_alone(table):
    """What the table learns of tests whose dice only the GM has seen."""
    assert table.heard(GM, dice.Tested)
    assert not table.heard(GM, dice.TestedInSecret)
    assert not table.heard(TABLE, dice.Tested)
    assert not table.heard(table.players["Кира"].id, dice.Tested)
    return [event.passed for event in table.heard(TABLE, dice.TestedInSecret)]


def test_a_players_stress_and_panic_test_are_open(fight):
    fight.stress("Кира", 16)
    assert fight.heard(TABLE, StressChanged)[0].now == 16
    fight.roll_panic("Кира", PASS)
    assert fight.heard(TABLE, dice.Tested)[0].faces == (PASS,)


@pytest.mark.parametrize("side", Side)
def test_the_stress_and_tests_of_the_gms_characters_are_secret(fight, side):
    fight.recruit("Сэм", side)
    fight.stress("Сэм", 16, FAIL)
    assert outcomes_alone(fight) == [False]
    assert not fight.heard(TABLE, StressChanged)


@pytest.mark.parametrize("command", [Listen, SeekAdrenaline])
def test_the_gm_rolls_listening_and_adrenaline(fight, command):
    fight.set("Кира", stress=9, nice=3)
    fight.play(command(fight.id("Кира")), PASS, by="Кира")
    assert outcomes_alone(fight) == [True]


@pytest.mark.parametrize("item", ["steady", "end_panic"])
def test_the_gm_rolls_tests_bought_with_tokens(fight, item):
    fight.set("Кира", stress=14)
    fight.set("Бор", panic=True)
    fight.play(fight.recover("Кира") if item == "steady" else fight.rally("Кира", "Бор"), *HIGH)
    fight.buy(item, faces=[PASS])
    assert outcomes_alone(fight) == [True]


def test_the_gm_rolls_for_the_frightened(fight):
    fight.set("Кира", nice=2)
    fight.play(Scare(fight.state.beat, fight.id("Кира")), PASS, FAIL, by="Кира")
    assert outcomes_alone(fight) == [True, False]


def test_an_enemys_shot_shows_its_outcome_alone(fight):
    fight.play(fight.shot("Джо", "Кира"), *MID, MISS)
    assert outcomes_alone(fight) == [False]
    assert not fight.heard(TABLE, dice.ActionRolled)


def test_the_length_of_an_enemys_adrenaline_is_secret(fight):
    fight.set("Джо", stress=7)
    fight.harm("Джо", "light", PASS)
    assert fight.heard(TABLE, AdrenalineCame)
    assert not fight.heard(TABLE, AdrenalineLasts)


@pytest.mark.parametrize(
    ("value", "seen"), [("aim", False), ("nice", False), ("shock", False), ("light", True)]
)
def test_an_enemys_numbers_are_set_in_secret_and_his_wounds_openly(fight, value, seen):
    fight.set("Джо", **{value: 1})
    assert bool(fight.heard(TABLE, ValueSet)) is seen


def test_an_enemys_basket_is_secret(fight):
    fight.set("Джо", stress=5, fatigue=1)
    fight.play(fight.recover("Джо"), *HIGH)
    assert fight.prompt(Shop).to == GM
    fight.buy("rest_self")
    assert not fight.heard(TABLE, Bought | CounterChanged | StressChanged)
    assert fight.heard(TABLE, GritActionDone)


def test_a_players_menu_does_not_give_away_the_numbers_of_the_gms_ally(fight):
    fight.recruit("Шериф", Side.POSSE)
    fight.set("Кира", nice=9)
    fight.play(fight.rally("Кира", "Шериф"), *MID)
    when_calm = fight.basket.options()
    fight.set("Шериф", stress=7, fatigue=2)
    assert fight.basket.options() == when_calm


@pytest.mark.parametrize("settled_by", ["dice", "verdict", "adrenaline"])
@pytest.mark.parametrize("how", ["hidden", "in private"])
def test_a_hidden_plain_test_looks_the_same_however_it_is_settled(fight, how, settled_by):
    if settled_by == "verdict":
        fight.play(Declare(True), by=GM_IN_PRIVATE)
    if settled_by == "adrenaline":
        fight.set("Кира", adrenaline=1)
    faces = [PASS] if settled_by == "dice" else []
    if how == "hidden":
        fight.play(MakeTest(fight.id("Кира"), "character", hidden=True), *faces)
    else:
        fight.play(MakeTest(fight.id("Кира"), "character"), *faces, by=GM_IN_PRIVATE)
    assert fight.heard(TABLE, object) == [dice.TestedInSecret(TABLE, fight["Кира"].who, "plain")]
