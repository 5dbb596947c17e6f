import pytest

from rules.western.state import Stance
from rules.western.stress import Listen
from tests.rules.western.conftest import FAIL, MID, PASS


@pytest.mark.parametrize(("stress", "wavering", "modifier"), [(8, False, 0), (9, True, -2)])
def test_stress_above_character_makes_one_waver_for_minus_2(table, stress, wavering, modifier):
    table.stress("Кира", stress)
    assert table["Кира"].wavering is wavering
    assert table.roll_modifier("Кира") == modifier


def test_the_tag_goes_when_stress_falls_to_character(table):
    table.stress("Кира", 9)
    table.stress("Кира", -1)
    assert not table["Кира"].wavering


def test_a_further_rise_sends_one_to_cover_but_not_the_rise_that_gave_the_tag(fight):
    fight.stress("Кира", 10)
    assert fight["Кира"].stance is Stance.OPEN
    fight.stress("Кира", 1)
    assert fight["Кира"].stance is Stance.COVER


def test_one_who_is_in_cover_keeps_their_move(fight):
    fight.set("Кира", stress=9, stance=Stance.COVER)
    fight.stress("Кира", 1)
    assert not (fight["Кира"].effects or fight["Кира"].stride)


def test_in_melee_a_further_rise_leaves_only_dodging_or_breaking_free(fight):
    fight.set("Кира", stress=9)
    fight.put("Джо", 0)
    fight.stress("Кира", 1)
    moves = [fight.action("Кира", "aggressive"), fight.shot("Кира", "Джо")]
    moves += [fight.rally("Кира", "Бор"), fight.recover("Кира")]
    assert [fight.refusal(move) for move in moves] == ["western.only_dodges"] * 4
    assert fight.refusal(fight.action("Кира", "passive")) is None
    fight.end_turn()
    assert fight.refusal(fight.action("Кира", "aggressive")) is None


def test_one_who_has_already_acted_dodges_next_turn(fight):
    fight.set("Кира", stress=9)
    fight.put("Джо", 0)
    fight.play(fight.action("Кира"), *MID)
    fight.stress("Кира", 1)
    fight.end_turn()
    assert fight.under("Кира", "dodge")


def test_a_rise_at_the_turns_end_makes_one_dodge_in_the_next(fight):
    fight.set("Кира", stress=9)
    fight.put("Джо", 0)
    fight.mark("Кира", "crossfire")
    fight.end_turn()
    assert fight.under("Кира", "dodge")


def test_listening_to_oneself_costs_2_nice_and_drops_stress_to_character(table):
    table.set("Кира", stress=14, nice=3)
    table.play(Listen(table.id("Кира")), PASS, by="Кира")
    assert (table["Кира"].stress, table["Кира"].nice, table["Кира"].wavering) == (8, 1, False)


def test_listening_and_failing_is_panic_at_once(table):
    table.set("Кира", stress=9, nice=2)
    table.play(Listen(table.id("Кира")), FAIL)
    assert table["Кира"].panic
    assert table["Кира"].stress == 9


@pytest.mark.parametrize(("face", "panics"), [(PASS, False), (FAIL, True)])
def test_a_table_can_give_a_failed_listener_a_second_test(table, face, panics):
    table.house(listen_second_test=True)
    table.set("Кира", stress=9, nice=2)
    table.play(Listen(table.id("Кира")), FAIL)
    table.roll_panic("Кира", face)
    assert bool(table["Кира"].panic) is panics


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"stress": 8, "nice": 2}, "western.not_over_limit"),
        ({"stress": 9, "nice": 1}, "western.needs_nice"),
        ({"stress": 9, "nice": 2, "adrenaline": 1}, "western.in_adrenaline"),
    ],
)
def test_listening_needs_stress_above_character_2_nice_and_no_adrenaline(table, sheet, reason):
    table.set("Кира", **sheet)
    assert table.refusal(Listen(table.id("Кира"))) == reason
