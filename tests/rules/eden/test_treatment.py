import pytest

from rules.core.scenes import OpenScene
from rules.eden.checks import SetDifficulty
from rules.eden.prompts import Trauma
from rules.eden.rest import Rest
from rules.eden.state import Wound
from rules.eden.treatment import Clinic, Treat

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


def objection(table, healer, patient):
    return table.refusal(Treat(table.id(healer), table.id(patient)), by=healer)


@pytest.mark.parametrize(
    ("level", "difficulty", "after"),
    [(LIGHT, 3, NONE), (MEDIUM, 3, LIGHT), (HEAVY, 5, MEDIUM), (MORTAL, 6, HEAVY)],
)
def test_each_wound_has_its_difficulty_and_a_failure_changes_nothing(table, level, difficulty, after):
    table.play(SetDifficulty(2))
    table.wound("Кира", level)
    table.treat("Ян", "Кира", difficulty - 1)
    assert table["Кира"].wound is level
    # The same die, and Medicine.
    table.treat("Бор", "Кира", difficulty - 1)
    assert table["Кира"].wound is after
    assert len(table.prompts(Trauma)) == (level is MORTAL)


def test_an_operation_follows_the_setting_for_deadly(table):
    table.house(deadly=7)
    table.wound("Кира", MORTAL)
    table.treat("Бор", "Кира", 5)
    assert table.result == (6, False)


def test_each_healer_gets_one_try_per_patient_and_level_in_a_scene(table):
    table.wound("Кира", MEDIUM)
    table.wound("Ян", MEDIUM)
    table.treat("Бор", "Кира", 1)
    assert objection(table, "Бор", "Кира") == "eden.treated_already"
    assert objection(table, "Бор", "Ян") is None
    table.treat("Ян", "Кира", 5)
    table.treat("Бор", "Кира", 1)
    assert objection(table, "Бор", "Кира") == "eden.treated_already"
    table.play(OpenScene())
    assert objection(table, "Бор", "Кира") is None


def test_you_may_treat_yourself_with_your_own_penalty(table):
    table.wound("Бор", MEDIUM)
    table.treat("Бор", "Бор", 4)
    assert (table.result, table["Бор"].wound) == ((3, True), LIGHT)


def test_nobody_treats_with_a_heavy_wound_though_they_could_overcome_it(table):
    table.wound("Бор", HEAVY)
    table.wound("Кира", LIGHT)
    assert objection(table, "Бор", "Бор") == objection(table, "Бор", "Кира") == "eden.cannot_act"


def test_the_healer_is_yours_and_the_patient_is_hurt(table):
    assert objection(table, "Бор", "Кира") == "eden.unhurt"
    table.wound("Кира", LIGHT)
    assert table.refusal(Treat(table.id("Бор"), table.id("Кира")), by="Кира") == "not_yours"


def test_an_overloaded_patient_has_left_the_scene(table):
    table.given("Кира", wound=LIGHT, stress=9)
    assert objection(table, "Бор", "Кира") == "eden.overloaded"


def test_after_a_heavy_wound_field_care_and_rest_stop_at_light_until_a_clinic(table):
    table.wound("Кира", HEAVY)
    table.treat("Бор", "Кира", 6)
    table.treat("Бор", "Кира", 6)
    table.play(Rest(long=True))
    assert (table["Кира"].wound, objection(table, "Бор", "Кира")) == (LIGHT, "eden.needs_clinic")
    table.play(Clinic(table.id("Кира")))
    assert table["Кира"].wound is NONE
    table.wound("Кира", LIGHT)
    assert objection(table, "Ян", "Кира") is None


def test_a_clinic_brings_mortal_danger_to_heavy_with_a_trauma_and_heals_heavy_fully(table):
    table.wound("Кира", MORTAL)
    table.play(Clinic(table.id("Кира")))
    assert table["Кира"].wound is HEAVY
    table.play(Clinic(table.id("Кира")))
    assert (table["Кира"].wound, len(table.prompts(Trauma))) == (NONE, 1)


def test_the_clinic_is_the_gms_call_and_not_in_a_fight(table):
    table.wound("Кира", HEAVY)
    assert table.refusal(Clinic(table.id("Кира")), by="Кира") == "gm_only"
    table.fight("Барсук")
    assert table.refusal(Clinic(table.id("Кира"))) == "in_a_fight"


def test_an_hours_rest_heals_only_a_light_wound(table):
    table.wound("Кира", LIGHT)
    table.wound("Бор", MEDIUM)
    table.play(Rest())
    assert (table["Кира"].wound, table["Бор"].wound) == (NONE, MEDIUM)
