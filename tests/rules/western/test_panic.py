import pytest

from rules.core.fields import SetValue
from rules.core.fights import EndFight
from rules.western.adrenaline import SeekAdrenaline
from rules.western.panic import AnswerCornered, CallPanicTest, CallRecovery, PanicEnded
from rules.western.prompts import Cornered
from rules.western.state import Stance
from rules.western.stress import Listen
from rules.western.voice import Cheer, Scare
from tests.rules.western.conftest import FAIL, MID, MISS, PASS


@pytest.mark.parametrize(("face", "panics"), [(13, False), (12, True)])
def test_reaching_twice_character_brings_a_panic_test(table, face, panics):
    table.stress("Кира", 15)
    assert not table.owing
    table.stress("Кира", 1)
    table.roll_panic("Кира", face)
    assert bool(table["Кира"].panic) is panics


def test_each_further_rise_brings_another_and_a_fall_none(table):
    table.stress("Кира", 17)
    table.roll_panic("Кира", PASS)
    table.stress("Кира", -1)
    assert not table.owing
    table.stress("Кира", 1)
    table.roll_panic("Кира", FAIL)
    assert table["Кира"].panic


def test_a_table_can_ask_for_more_than_twice_character(table):
    table.house(panic_above=True)
    table.stress("Кира", 16)
    assert not table.owing
    table.stress("Кира", 1)
    table.roll_panic("Кира", FAIL)
    assert table["Кира"].panic


@pytest.mark.parametrize(
    ("at", "stance", "behaviour"),
    [
        (15, Stance.COVER, "flees"),
        (5, Stance.COVER, "cornered"),
        (4, Stance.COVER, "lies_low"),
        (4, Stance.PRONE, "runs"),
        (4, Stance.OPEN, "runs"),
    ],
)
def test_a_panicking_character_does_the_first_thing_that_fits(fight, at, stance, behaviour):
    fight.put("Кира", at, stance=stance)
    fight.panic("Кира")
    assert fight["Кира"].panic.behaviour == behaviour


@pytest.mark.parametrize(("surrender", "behaviour"), [(True, "surrenders"), (False, "flees")])
def test_with_an_enemy_near_the_player_chooses_to_surrender_or_flee(fight, surrender, behaviour):
    fight.corner("Кира")
    answer = AnswerCornered(fight.prompt(Cornered).id, surrender)
    assert fight.refusal(answer, by="Бор") == "not_yours"
    fight.play(answer, by="Кира")
    assert fight["Кира"].panic.behaviour == behaviour
    assert fight.refusal(answer, by="Кира") == "settled"


def test_panic_begun_in_turn_3_is_first_tested_at_the_end_of_turn_4_and_each_turn_after(fight):
    fight.end_turn()
    fight.end_turn()
    fight.set("Кира", stance=Stance.COVER)
    fight.panic("Кира")
    fight.end_turn()
    assert not fight.tests("recovery")
    for turn in (4, 5):
        assert fight.state.turn == turn
        fight.end_turn(FAIL)
        assert fight["Кира"].panic


def test_a_passed_test_ends_panic_out_of_fire_and_leaves_the_stress(fight):
    fight.set("Кира", stress=16, panic=True)
    fight.end_turn()
    fight.end_turn(PASS)
    assert (fight["Кира"].panic, fight["Кира"].stress) == (None, 16)


def test_under_fire_a_passed_test_waits_with_no_more_tests_and_a_new_shot_is_fire_again(fight):
    fight.set("Кира", stance=Stance.COVER, panic=True)
    fight.end_turn()
    for faces in ([PASS], []):
        fight.play(fight.shot("Джо", "Кира"), *MID, MISS)
        fight.end_turn(*faces)
        assert fight["Кира"].panic
    fight.end_turn()
    assert not fight["Кира"].panic


def test_there_is_no_panic_test_while_panicking(fight):
    fight.panic("Кира")
    fight.stress("Кира", 1)
    assert (fight["Кира"].stress, fight.owing) == (17, [])
    assert fight.refusal(CallPanicTest(fight.id("Кира"))) == "western.panicking"


def test_falling_stress_does_not_end_panic_but_the_fights_end_does(fight):
    fight.panic("Кира")
    fight.stress("Кира", -16)
    assert fight["Кира"].panic
    fight.play(EndFight())
    assert not fight["Кира"].panic


def test_a_panicking_character_takes_no_action(fight):
    fight.set("Кира", stress=9, nice=9, panic=True)
    kira, beat = fight.id("Кира"), fight.state.beat
    moves = [fight.shot("Кира", "Джо"), fight.action("Кира"), fight.rally("Кира", "Бор")]
    moves += [
        fight.recover("Кира"),
        Listen(kira),
        SeekAdrenaline(kira),
        Cheer(beat, kira),
        Scare(beat, kira),
    ]
    assert {fight.refusal(move) for move in moves} == {"western.panicking"}


def test_the_gm_can_call_a_panic_test_at_any_stress(table):
    table.play(CallPanicTest(table.id("Кира")))
    table.roll_panic("Кира", FAIL)
    assert table["Кира"].panic


def test_outside_a_fight_the_gm_calls_recovery_tests(table):
    table.set("Кира", panic=True)
    table.play(CallRecovery(table.id("Кира")), FAIL)
    assert table["Кира"].panic
    table.play(CallRecovery(table.id("Кира")), PASS)
    assert not table["Кира"].panic


def test_in_a_fight_recovery_waits_for_the_turns_end(fight):
    fight.set("Кира", panic=True)
    assert fight.refusal(CallRecovery(fight.id("Кира"))) == "in_a_fight"


@pytest.mark.parametrize("fate", ["killed", "knockout"])
def test_the_fallen_neither_panic_nor_are_said_to_recover(fight, fate):
    fight.set("Кира", panic=True)
    fight.harm("Кира", fate)
    assert not (fight["Кира"].panic or fight.told(PanicEnded))
    assert fight.refusal(SetValue(fight.id("Кира"), "panic", 1))
    fight.play(EndFight())
    assert not fight.told(PanicEnded)
