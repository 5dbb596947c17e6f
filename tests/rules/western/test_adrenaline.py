import pytest

from rules.core.fights import EndFight
from rules.western import dice
from rules.western.actions import MakeTest, Wait
from rules.western.adrenaline import EndAdrenaline, SeekAdrenaline
from rules.western.state import ATTRIBUTES, Stance
from tests.rules.western.conftest import FAIL, HIGH, PASS


@pytest.fixture
def rush(fight):
    """Кира has stress 9, and adrenaline until the end of turn 5."""
    fight.set("Кира", stress=9, nice=3)
    fight.play(SeekAdrenaline(fight.id("Кира")), PASS, by="Кира")
    return fight


@pytest.mark.parametrize("wound", ["light", "medium"])
@pytest.mark.parametrize(("face", "turns", "stress"), [(12, 4, 9), (11, 0, 10)])
def test_at_7_a_slight_wound_brings_a_free_test_of_vitality(fight, wound, face, turns, stress):
    fight.set("Кира", stress=7, vitality=9)
    fight.harm("Кира", wound, face)
    kira = fight["Кира"]
    assert (kira.adrenaline, kira.stress, kira.wavering) == (turns, stress, True)


@pytest.mark.parametrize(("stress", "wound"), [(6, "light"), (7, "heavy"), (7, "critical")])
def test_no_test_comes_within_character_or_from_a_grave_wound(fight, stress, wound):
    fight.set("Кира", stress=stress)
    fight.harm("Кира", wound)
    assert not fight.tests("adrenaline")


def test_by_choice_it_costs_3_nice_and_needs_stress_above_character(fight):
    seek = SeekAdrenaline(fight.id("Кира"))
    fight.set("Кира", stress=8, nice=2)
    assert fight.refusal(seek) == "western.not_over_limit"
    fight.set("Кира", stress=9)
    assert fight.refusal(seek) == "western.needs_nice"
    fight.set("Кира", nice=4)
    fight.play(seek, PASS)
    assert (fight["Кира"].nice, fight["Кира"].adrenaline) == (1, 4)


def test_by_choice_once_each_time_stress_goes_over(fight):
    seek = SeekAdrenaline(fight.id("Кира"))
    fight.set("Кира", stress=9, nice=9)
    fight.play(seek, FAIL)
    fight.stress("Кира", -1)
    assert fight.refusal(seek) == "western.adrenaline_tried"
    fight.stress("Кира", -1)
    fight.stress("Кира", 1)
    assert fight.refusal(seek) is None


def test_a_wounds_test_and_the_chosen_one_do_not_use_each_other_up(fight):
    fight.set("Кира", stress=7, nice=3)
    fight.harm("Кира", "light", FAIL)
    fight.play(SeekAdrenaline(fight.id("Кира")), FAIL)
    fight.harm("Кира", "light", PASS)
    assert fight["Кира"].adrenaline


def test_the_1_for_a_failure_can_bring_panic(fight):
    fight.set("Кира", stress=15, nice=3)
    fight.play(SeekAdrenaline(fight.id("Кира")), FAIL)
    fight.roll_panic("Кира", FAIL)
    assert fight["Кира"].panic


@pytest.mark.parametrize(("vitality", "turns"), [(1, 1), (3, 1), (9, 4), (20, 10)])
def test_it_lasts_half_of_vitality_counted_from_the_next_turn_and_then_costs_2(fight, vitality, turns):
    fight.set("Кира", stress=7, vitality=vitality)
    fight.harm("Кира", "light", 20)
    for _ in range(turns):
        fight.end_turn()
        assert fight["Кира"].adrenaline
        assert fight["Кира"].stress == 9
    fight.end_turn()
    assert (fight["Кира"].adrenaline, fight["Кира"].stress) == (0, 11)
    fight.end_turn()
    assert fight["Кира"].stress == 11


def test_there_is_no_test_while_it_lasts(rush):
    rush.harm("Кира", "light")
    assert not rush.tests("adrenaline")
    assert rush.refusal(SeekAdrenaline(rush.id("Кира"))) == "western.in_adrenaline"


def test_it_ends_a_panic(fight):
    fight.set("Кира", stress=16)
    fight.corner("Кира")
    fight.harm("Кира", "light", PASS)
    assert not (fight["Кира"].panic or fight.state.prompts)


def test_attention_and_speed_gain_3_and_strength_2(rush):
    gains = {attribute: rush["Кира"].value(attribute, 1) - 8 for attribute in ATTRIBUTES}
    assert gains == {"character": 0, "vitality": 0, "attention": 3, "speed": 3, "strength": 2, "aim": 0}
    rush.play(MakeTest(rush.id("Кира"), "speed"), 10)
    assert rush.tests("plain")[0].total == 21


def test_load_is_one_lower(rush):
    assert rush["Кира"].felt_load == 0
    rush.set("Кира", load=2)
    assert rush["Кира"].felt_load == 1


def test_tired_counts_as_winded_while_it_lasts(rush):
    rush.set("Кира", tired=True)
    assert (rush["Кира"].feels_tired, rush["Кира"].feels_winded) == (False, True)
    rush.play(EndAdrenaline(rush.id("Кира")))
    assert (rush["Кира"].feels_tired, rush["Кира"].feels_winded) == (True, False)


def test_tests_of_character_pass_with_no_roll(rush):
    rush.confront("Кира", "menace")
    rush.refuse_stress()
    assert rush.told(dice.TestSkipped)[0].passed
    assert rush["Кира"].stress == 9


def test_stress_still_grows_but_with_no_panic_and_no_penalties(rush):
    rush.stress("Кира", 11)
    assert (rush["Кира"].stress, rush["Кира"].panic, rush["Кира"].effects) == (20, None, ())
    assert not rush.owing
    assert rush.roll_modifier("Кира") == 0


def test_it_lifts_the_urge_to_take_cover(fight):
    fight.set("Кира", stress=9)
    fight.harm("Кира", "light", PASS)
    assert not fight["Кира"].effects


@pytest.mark.parametrize(("pace", "modifier"), [("aggressive", 3), ("passive", -3), ("neither", 0)])
def test_fast_actions_gain_3_and_slow_ones_lose_3(rush, pace, modifier):
    assert rush.roll_modifier("Кира", pace) == modifier


def test_bringing_round_is_passive(rush):
    rush.play(rush.rally("Кира", "Бор"), *HIGH)
    assert rush.told(dice.ActionRolled)[0].modifiers == {"adrenaline": -3}


def test_only_a_whole_turn_in_cover_gives_1(rush):
    rush.set("Кира", stance=Stance.COVER)
    rush.end_turn()
    assert rush["Кира"].stress == 9
    rush.end_turn()
    assert rush["Кира"].stress == 10
    rush.set("Кира", stance=Stance.OPEN)
    rush.end_turn()
    assert rush["Кира"].stress == 10


def test_an_idle_turn_gives_1_and_only_under_adrenaline(rush):
    for name in ("Кира", "Бор"):
        rush.play(Wait(rush.state.beat, rush.id(name)))
    rush.end_turn()
    rush.end_turn()
    assert (rush["Кира"].stress, rush["Бор"].stress) == (10, 0)


@pytest.mark.parametrize(("gait", "stress"), [("walk", 10), ("jog", 9), ("sprint", 9)])
def test_a_turn_of_walking_is_idle_and_one_of_running_is_not(rush, gait, stress):
    rush.play(rush.go("Кира", -5, gait=gait))
    rush.end_turn()
    assert rush["Кира"].stress == stress


def test_there_is_no_recovering(rush):
    assert rush.refusal(rush.recover("Кира")) == "western.in_adrenaline"


def test_exhaustion_ends_it_and_the_2_come_at_the_next_turns_start(rush):
    rush.set("Кира", exhausted=True)
    assert (rush["Кира"].adrenaline, rush["Кира"].stress) == (0, 9)
    rush.end_turn()
    assert rush["Кира"].stress == 11


@pytest.mark.parametrize(("harm", "ends"), [("knockout", True), ("critical", True), ("heavy", False)])
def test_a_knockout_or_a_critical_wound_ends_it(rush, harm, ends):
    rush.harm("Кира", harm)
    assert (not rush["Кира"].adrenaline) is ends


def test_the_2_afterwards_can_bring_panic(fight):
    fight.set("Кира", stress=14, adrenaline=1)
    fight.end_turn()
    fight.roll_panic("Кира", FAIL)
    assert fight["Кира"].panic.since_turn == 2


@pytest.mark.parametrize("ended_already", [False, True])
def test_if_the_fight_ends_first_the_2_come_then_with_no_test(rush, ended_already):
    rush.set("Кира", stress=15, **({"exhausted": True} if ended_already else {}))
    rush.play(EndFight())
    assert (rush["Кира"].adrenaline, rush["Кира"].stress, rush["Кира"].panic) == (0, 17, None)
    assert not rush.owing


def test_outside_a_fight_the_gm_ends_it_and_the_2_come_at_once(table):
    table.set("Кира", stress=7)
    table.harm("Кира", "light", PASS)
    table.play(EndAdrenaline(table.id("Кира")))
    assert (table["Кира"].adrenaline, table["Кира"].stress) == (0, 11)
