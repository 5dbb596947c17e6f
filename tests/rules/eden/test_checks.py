import pytest

from rules.core.cast import LeaveChat
from rules.core.checks import Call, CallOff, Check
from rules.eden.checks import BarSkills, Favour, RollCheck, SetDifficulty
from rules.eden.state import AGILITY, MEDICINE, Wound
from rules.eden.stress import BrokeDown


@pytest.mark.parametrize(("difficulty", "die", "success"), [(3, 2, 0), (3, 3, 1), (5, 4, 0), (5, 5, 1)])
def test_a_total_at_or_above_the_difficulty_succeeds(table, difficulty, die, success):
    check = table.call("Кира", difficulty=difficulty)
    table.play(RollCheck(check, table.id("Кира")), die, by="Кира")
    assert table.result == (die, success)


def test_the_gm_gives_any_number_for_the_scene_or_for_one_check(table):
    table.play(SetDifficulty(7))
    table.play(RollCheck(table.call("Кира", difficulty=2), table.id("Кира")), 2)
    assert table.result == (2, True)
    table.play(RollCheck(table.call("Кира"), table.id("Кира")), 6)
    assert (table.check.terms.difficulty, table.result) == (7, (6, False))


def test_easy_is_two_and_deadly_six_unless_the_table_says_otherwise(table):
    assert (table.state.house.easy, table.state.house.deadly) == (2, 6)
    table.house(easy=1, deadly=7)
    assert (table.state.house.easy, table.state.house.deadly) == (1, 7)


def test_a_trained_skill_adds_one_and_an_untrained_one_is_refused(table):
    table.act("Кира", 2, skill=AGILITY)
    assert table.result == (3, True)
    assert table.refusal(table.action("Кира", skill=MEDICINE), by="Кира") == "eden.untrained"


def test_the_gms_plus_one_before_the_roll_serves_one_check(table):
    table.play(Favour(table.id("Кира")))
    assert table.refusal(Favour(table.id("Кира"))) == "no_change"
    table.act("Кира", 2)
    assert table.result == (3, True)
    table.act("Кира", 2)
    assert table.result == (2, False)


def test_the_gm_strikes_out_skills_before_the_roll(table):
    check = table.call("Кира")
    table.play(BarSkills(check))
    assert table.refusal(RollCheck(check, table.id("Кира"), AGILITY), by="Кира") == "eden.skills_barred"
    assert table.refusal(RollCheck(check, table.id("Кира")), by="Кира") is None


@pytest.mark.parametrize(("wound", "total"), [(Wound.LIGHT, 4), (Wound.MEDIUM, 3)])
def test_a_wound_is_taken_off_the_roll(table, wound, total):
    table.wound("Кира", wound)
    table.act("Кира", 5)
    assert table.result == (total, True)


@pytest.mark.parametrize("naturals", [False, True])
def test_a_six_succeeds_by_itself_only_with_the_setting(table, naturals):
    if naturals:
        table.house(naturals=True)
    table.play(SetDifficulty(5))
    table.wound("Кира", Wound.MEDIUM)
    table.act("Кира", 6)
    assert table.result == (4, naturals)


@pytest.mark.parametrize("naturals", [False, True])
def test_a_one_fails_by_itself_only_with_the_setting(table, naturals):
    if naturals:
        table.house(naturals=True)
    table.act("Кира", 1, 6, push=True)
    assert table.result == (7, not naturals)


@pytest.mark.parametrize("faces", [(2, 4), (4, 2)])
def test_with_the_setting_a_skill_is_a_second_die_and_the_higher_is_kept(table, faces):
    table.house(skill_die=True)
    table.act("Кира", *faces, skill=AGILITY)
    assert table.result == (4, True)


@pytest.mark.parametrize("faces", [(2, 6), (6, 2)])
def test_hindrance_keeps_the_lower_of_two_dice_on_the_next_check_only(table, faces):
    table.given("Кира", hindered=True)
    table.act("Кира", *faces)
    assert table.result == (2, False)
    table.act("Кира", 6)
    assert table.result == (6, True)


def test_hindrance_cancels_the_second_die_of_a_skill(table):
    table.house(skill_die=True)
    table.given("Кира", hindered=True)
    table.act("Кира", 2, skill=AGILITY)
    assert table.result == (2, False)


def test_hindrance_leaves_the_die_of_a_push_alone(table):
    table.given("Кира", hindered=True)
    table.act("Кира", 5, 3, 1, push=True)
    assert table.result == (4, True)


def test_a_push_adds_a_die_for_two_stress(table):
    table.act("Кира", 1, 4, push=True)
    assert (table.result, table["Кира"].stress) == ((5, True), 2)


def test_the_price_of_a_push_is_a_setting(table):
    table.house(push_cost=1)
    table.act("Кира", 1, 1, push=True)
    assert table["Кира"].stress == 1


@pytest.mark.parametrize(("stress", "reason"), [(7, "eden.last_cell"), (8, "eden.cannot_afford")])
def test_a_push_cannot_fill_the_ninth_cell(table, stress, reason):
    table.given("Кира", stress=stress)
    assert table.refusal(table.action("Кира", push=True), by="Кира") == reason
    assert table.refusal(table.action("Кира"), by="Кира") is None


def test_at_six_stress_a_push_leads_to_breakdown(table):
    table.given("Кира", stress=6)
    table.act("Кира", 3, 3, push=True)
    assert (table["Кира"].stress, len(table.told(BrokeDown))) == (8, 1)


def test_a_check_for_all_is_for_those_who_can_act(table):
    table.wound("Ян", Wound.MORTAL)
    table.call()
    assert table.waits_for == {"Кира", "Бор"}
    assert table.refusal(Call(characters=(table.id("Ян"),))) == "eden.cannot_act"


def test_each_of_those_called_rolls_once(table):
    check = table.call("Кира", "Бор")
    kira, bor, yan = (RollCheck(check, table.id(name)) for name in ("Кира", "Бор", "Ян"))
    table.play(kira, 3, by="Кира")
    assert table.refusal(kira, by="Кира") == table.refusal(yan, by="Ян") == "not_awaited"
    assert table.refusal(bor, by="Кира") == "not_yours"
    table.play(bor, 3)
    assert table.refusal(bor, by="Бор") == "settled"


def test_a_check_does_not_wait_for_someone_who_left(table):
    table.call("Кира", "Бор")
    table.play(LeaveChat(), by="Кира")
    assert table.waits_for == {"Бор"}


def test_a_check_does_not_wait_for_someone_who_can_no_longer_roll_it(table):
    table.call("Кира", "Бор")
    table.wound("Кира", Wound.MORTAL)
    assert table.waits_for == {"Бор"}


def test_the_gm_calls_a_check_off(table):
    table.play(CallOff(table.call()))
    assert not table.prompts(Check)


def test_only_the_gm_sets_the_terms(table):
    check = table.call()
    for command in SetDifficulty(5), Call(), Favour(table.id("Кира")), BarSkills(check), CallOff(check):
        assert table.refusal(command, by="Кира") == "gm_only"
