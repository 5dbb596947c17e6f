import pytest

from rules.core.fights import StartFight
from rules.western import dice
from rules.western.actions import MakeTest, Shoot, Shot
from rules.western.field import TakeStance
from rules.western.harm import Dismiss
from rules.western.prompts import Dilemma
from rules.western.situations import Confront, Exempt, Face
from rules.western.state import Stance, Weapon
from tests.rules.western.conftest import FAIL, MID, MISS, PASS

PRICES = [("steel", 2), ("menace", 1), ("unarmed", 2), ("back", 3)]


@pytest.mark.parametrize(("situation", "price"), PRICES)
def test_the_player_may_take_the_stress(fight, situation, price):
    fight.confront("Кира", situation, against="Джо")
    answer = Face(fight.prompt(Dilemma).id, True)
    assert fight.refusal(answer, by="Бор") == "not_yours"
    fight.play(answer, by="Кира")
    assert fight["Кира"].stress == price
    assert {effect.kind for effect in fight["Кира"].effects} <= {"steeled"}
    assert fight.refusal(answer, by="Кира") == "settled"


@pytest.mark.parametrize("situation", dict(PRICES))
def test_a_passed_test_of_character_costs_nothing(fight, situation):
    fight.confront("Кира", situation, against="Джо")
    fight.refuse_stress(PASS)
    assert fight.tests(situation)[0].attribute == "character"
    assert fight["Кира"].stress == 0
    assert {effect.kind for effect in fight["Кира"].effects} <= {"steeled"}


@pytest.mark.parametrize("situation", ["steel", "menace"])
def test_the_stress_of_a_threat_can_bring_panic(fight, situation):
    fight.set("Кира", stress=15)
    fight.confront("Кира", situation)
    fight.take_stress()
    fight.roll_panic("Кира", FAIL)
    assert fight["Кира"].panic


def test_one_situation_is_not_put_twice_at_once(fight):
    fight.confront("Кира", "steel")
    assert fight.refusal(Confront(fight.id("Кира"), "steel")) == "western.choose_first"


def test_the_gm_can_withdraw_a_situation(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.play(Dismiss(fight.prompt(Dilemma).id))
    assert fight["Кира"].stress == 0
    assert fight.refusal(fight.action("Кира")) is None


def test_failing_before_cold_steel_makes_one_run(fight):
    fight.confront("Кира", "steel")
    fight.refuse_stress(FAIL)
    assert fight.under("Кира", "run_from_steel")
    assert fight["Кира"].stress == 0


def test_crossfire_that_the_gm_calls_gives_1_in_each_of_its_first_three_turns(fight):
    for stress in (1, 2, 3, 3, 3):
        fight.mark("Кира", "crossfire")
        fight.end_turn()
        assert fight["Кира"].stress == stress


def test_failing_before_a_psychic_attack_gives_1_and_minus_2_next_turn_only(fight):
    fight.confront("Кира", "menace")
    fight.refuse_stress(FAIL)
    assert fight["Кира"].stress == 1
    for modifier in (0, -2, 0):
        assert fight.roll_modifier("Кира") == modifier
        fight.end_turn()


def test_advancing_on_fire_is_tested_at_each_turns_end_and_a_failure_may_cost_1(fight):
    fight.mark("Кира", "advancing")
    fight.end_turn(PASS)
    assert not fight.state.prompts
    fight.mark("Кира", "advancing")
    fight.end_turn(FAIL)
    fight.take_stress()
    assert fight["Кира"].stress == 1


def test_or_the_advance_is_given_up_in_the_next_turn(fight):
    fight.mark("Кира", "advancing")
    fight.end_turn(FAIL)
    fight.refuse_stress()
    assert fight.under("Кира", "go_to_ground")
    fight.end_turn()
    assert not fight.tests("advance")
    assert fight["Кира"].stress == 0
    assert {effect.kind for effect in fight["Кира"].effects} <= {"steeled"}


@pytest.mark.parametrize("stance", [Stance.PRONE, Stance.COVER])
def test_dropping_or_reaching_cover_is_all_that_a_failed_advance_asks(fight, stance):
    fight.mark("Кира", "advancing")
    fight.end_turn(FAIL)
    fight.refuse_stress()
    fight.play(TakeStance(fight.state.beat, fight.id("Кира"), stance))
    assert not fight["Кира"].effects


def test_panic_ends_an_advance(fight):
    fight.mark("Кира", "advancing")
    fight.set("Кира", panic=True)
    fight.end_turn()
    assert not fight.tests("advance")


def test_a_shot_at_the_unarmed_asks_first_and_then_flies(fight):
    fight.set("Джо", weapon=Weapon.UNARMED)
    fight.play(fight.shot("Кира", "Джо"))
    assert fight.refusal(fight.shot("Кира", "Билл")) == "western.choose_first"
    fight.take_stress(*MID, MISS)
    assert fight["Кира"].stress == 2
    assert fight.tests("shot")[0].modifier == 0


def test_failing_before_the_unarmed_gives_minus_3_against_him_alone(fight):
    fight.set("Джо", weapon=Weapon.UNARMED)
    for _ in range(2):
        fight.play(fight.shot("Кира", "Джо"))
        fight.refuse_stress(FAIL, *MID, MISS)
        assert fight.tests("shot")[0].modifier == -3
        fight.end_turn()
    assert fight.shot_modifier("Кира", "Билл") == 0


def test_the_minus_3_is_for_that_shot_alone(fight):
    fight.set("Джо", weapon=Weapon.UNARMED)
    fight.play(fight.shot("Кира", "Джо"))
    fight.refuse_stress(FAIL, *MID, MISS)
    fight.end_turn()
    fight.play(fight.shot("Кира", "Джо"))
    fight.take_stress(*MID, MISS)
    assert fight.tests("shot")[0].modifier == 0


@pytest.mark.parametrize(("at", "modifier"), [(8, 0), (0, 2)])
def test_an_unarmed_man_who_charges_is_fair_game(fight, at, modifier):
    fight.set("Джо", weapon=Weapon.UNARMED)
    fight.play(fight.go("Джо", at))
    fight.end_turn()
    assert fight.shot_modifier("Кира", "Джо") == modifier


def test_an_unarmed_man_who_flees_a_brawl_is_shot_in_the_back(fight):
    fight.put("Джо", 0)
    fight.set("Джо", weapon=Weapon.UNARMED, panic=True)
    fight.play(fight.shot("Кира", "Джо"))
    assert fight.prompt(Dilemma).situation == "back"


def test_failing_before_a_back_means_no_shot_this_turn(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.refuse_stress(FAIL)
    assert not fight.told(Shot)
    assert fight.refusal(fight.shot("Кира", "Джо")) == "western.holds_fire"
    assert fight.refusal(fight.action("Кира")) is None
    fight.end_turn()
    assert fight.refusal(fight.shot("Кира", "Джо")) is None


@pytest.mark.parametrize(("situation", "stress"), [("back", 17), ("unarmed", 16)])
def test_dishonour_at_14_brings_no_panic_test_but_the_next_1_does(fight, situation, stress):
    fight.set("Кира", stress=14)
    fight.confront("Кира", situation, against="Джо")
    fight.take_stress()
    assert (fight["Кира"].stress, fight.owing) == (stress, [])
    fight.stress("Кира", 1)
    fight.roll_panic("Кира", FAIL)
    assert fight["Кира"].panic


def test_dishonour_counts_toward_wavering_even_for_that_shot(fight):
    fight.set("Кира", stress=6)
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.take_stress(*MID, MISS)
    assert fight.told(dice.ActionRolled)[0].modifiers == {"wavering": -2}


def test_an_unarmed_man_shot_in_the_back_counts_once(fight):
    fight.set("Джо", weapon=Weapon.UNARMED)
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.take_stress(*MID, MISS)
    assert fight["Кира"].stress == 3
    assert not fight.state.prompts


@pytest.mark.parametrize("exemption", ["engaged", "aiming"])
def test_an_enemy_engaged_from_the_front_or_aiming_at_someone_is_shot_freely(fight, exemption):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    exempt = Exempt(fight.prompt(Dilemma).id, exemption)
    assert fight.refusal(exempt, by="Кира") == "gm_only"
    fight.play(exempt, *MID, MISS)
    assert fight.told(Shot)
    assert fight["Кира"].stress == 0


def test_knocking_out_from_behind_is_free(fight):
    fight.confront("Кира", "back", against="Джо")
    fight.play(Exempt(fight.prompt(Dilemma).id, "stunning"))
    assert (fight["Кира"].stress, fight.state.prompts) == (0, ())


def test_a_shot_is_no_knocking_out_and_a_blade_has_no_exemptions(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.confront("Бор", "steel")
    shot, steel = fight.prompts(Dilemma)
    assert fight.refusal(Exempt(shot.id, "stunning")) == "settled"
    assert fight.refusal(Exempt(steel.id, "engaged")) == "settled"


def test_jitters_after_a_lull_add_3_to_what_is_held(table):
    table.set("Кира", stress=2)
    table.play(StartFight("lull"), FAIL, PASS, FAIL, PASS)
    assert [fighter.stress for fighter in table.state.characters] == [5, 0, 3, 0]


def test_stupor_in_a_sudden_fight_gives_minus_4_in_the_first_turn(table):
    table.play(StartFight("sudden"), FAIL, PASS, PASS, PASS)
    assert (table.roll_modifier("Кира"), table.roll_modifier("Бор")) == (-4, 0)
    table.end_turn()
    assert table.roll_modifier("Кира") == 0


@pytest.mark.parametrize(
    ("attribute", "against", "modifier"),
    [("speed", "Джо", -3), ("aim", "Джо", -3), ("speed", "Билл", 0), ("strength", "Джо", 0)],
)
def test_qualms_lower_tests_of_aim_and_speed_against_that_target_alone(fight, attribute, against, modifier):
    fight.confront("Кира", "unarmed", "Джо")
    fight.refuse_stress(FAIL)
    fight.play(MakeTest(fight.id("Кира"), attribute, against=fight.id(against)), PASS)
    assert fight.tests("plain")[0].modifier == modifier


def test_a_player_may_think_better_of_their_own_shot_but_not_call_off_a_situation(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True), by="Кира")
    call_off = Dismiss(fight.prompt(Dilemma).id)
    assert fight.refusal(call_off, by="Бор") == "not_yours"
    fight.play(call_off, by="Кира")
    assert (fight["Кира"].stress, fight["Кира"].done) == (0, ())
    fight.confront("Кира", "steel")
    assert fight.refusal(Dismiss(fight.prompt(Dilemma).id), by="Кира") == "gm_only"


@pytest.mark.parametrize(("situation", "price"), [("unarmed", 2), ("back", 3)])
def test_a_shot_that_the_gm_called_is_paid_once_and_goes_at_that_target(fight, situation, price):
    fight.set("Билл", weapon=Weapon.UNARMED)
    fight.confront("Кира", situation, "Билл")
    assert fight.refusal(Shoot(fight.state.beat, fight.id("Кира")), by="Кира") == "western.choose_first"
    fight.take_stress()
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *MID, MISS, by="Кира")
    assert (fight.told(Shot)[0].target.name, fight["Кира"].stress) == ("Билл", price)
    fight.end_turn()
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), by="Кира")
    assert fight.prompt(Dilemma).situation == "unarmed"


def test_one_who_runs_from_a_blade_does_not_act_against_its_holder_until_the_next_turn_ends(fight):
    fight.confront("Кира", "steel", "Джо")
    fight.refuse_stress(FAIL)
    # Her run has taken this turn's action.
    for reason in ("western.acted", "western.runs_from"):
        assert fight.refusal(fight.shot("Кира", "Джо")) == reason
        assert fight["Кира"].target == fight.id("Билл")
        fight.end_turn()
    assert fight.refusal(fight.shot("Кира", "Джо")) is None
