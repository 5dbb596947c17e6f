import pytest

from rules.western import dice
from rules.western.actions import Shoot, Shot
from rules.western.harm import Dismiss, NameWound
from rules.western.prompts import Hit
from rules.western.state import Weapon
from rules.western.table import Grazed
from tests.rules.western.conftest import HIGH, MID, MISS


def test_a_shot_is_an_action_roll_for_tokens_and_a_test_of_aim(fight):
    fight.play(fight.shot("Кира", "Джо"), *HIGH, MISS, by="Кира")
    assert fight["Кира"].nice == 4
    assert fight.tests("shot")[0].attribute == "aim"


def test_21_hits_and_the_wound_lands_at_once(fight):
    fight.set("Кира", stress=5)
    fight.play(fight.shot("Кира", "Джо"), *MID, 13)
    assert (fight["Джо"].light, fight["Джо"].stress, fight["Кира"].stress) == (1, 2, 3)
    assert not fight.state.prompts


def test_a_table_can_have_the_gm_name_each_wound(fight):
    fight.house(shots_wound=False)
    fight.set("Кира", stress=5)
    fight.play(fight.shot("Кира", "Джо"), *MID, 13)
    wound = NameWound(fight.prompt(Hit).id, "heavy")
    assert fight.refusal(wound, by="Кира") == "gm_only"
    fight.play(wound)
    assert (fight["Джо"].heavy, fight["Джо"].stress, fight["Кира"].stress) == (1, 4, 2)
    assert fight.refusal(wound) == "settled"


def test_a_gm_who_names_wounds_can_let_a_hit_come_to_nothing(fight):
    fight.house(shots_wound=False)
    fight.play(fight.shot("Кира", "Джо"), *MID, 13)
    fight.play(Dismiss(fight.prompt(Hit).id))
    assert not fight.state.prompts
    assert not fight["Джо"].wounds


@pytest.mark.parametrize(("face", "near_misses", "stress"), [(11, 0, 0), (12, 1, 1), (13, 0, 2)])
def test_exactly_20_is_the_near_miss(fight, face, near_misses, stress):
    fight.play(fight.shot("Джо", "Кира"), *MID, face)
    assert (len(fight.told(Grazed)), fight["Кира"].stress) == (near_misses, stress)


def test_the_near_miss_counts_modifiers(fight):
    fight.play(fight.recover("Кира", into_cover=True), *HIGH)
    fight.buy("low_profile")
    fight.play(fight.shot("Джо", "Кира"), *MID, 13 + 3)
    assert fight["Кира"].stress == 1
    assert not fight["Кира"].wounds


def test_with_another_target_number_the_near_miss_is_still_one_short(fight):
    fight.house(target=15)
    fight.play(fight.shot("Джо", "Кира"), *MID, 6)
    assert fight["Кира"].stress == 1


@pytest.mark.parametrize(("aimed", "modifier"), [(False, 3), (True, -3)])
def test_a_shot_is_aggressive_or_passive_if_aimed(fight, aimed, modifier):
    fight.set("Кира", adrenaline=2)
    fight.play(fight.shot("Кира", "Джо", aimed=aimed), *MID, MISS)
    assert fight.told(dice.ActionRolled)[0].modifiers == {"adrenaline": modifier}
    assert fight.tests("shot")[0].modifier == 0


def test_the_next_shot_goes_at_the_picked_target(fight):
    fight.play(fight.shot("Кира", "Билл"), *MID, MISS, by="Кира")
    assert fight.told(Shot)[0].target.name == "Билл"
    fight.end_turn()
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *MID, MISS, by="Кира")
    assert fight.told(Shot)[0].target.name == "Билл"


def test_when_the_picked_target_has_fallen_the_shot_goes_at_the_next(fight):
    fight.play(fight.shot("Кира", "Билл"), *MID, MISS, by="Кира")
    fight.end_turn()
    fight.harm("Билл", "killed")
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *MID, MISS, by="Кира")
    assert fight.told(Shot)[0].target.name == "Джо"


def test_a_shot_needs_a_firearm(fight):
    fight.set("Кира", weapon=Weapon.BLADE)
    assert fight.refusal(fight.shot("Кира", "Джо")) == "western.no_firearm"


def test_a_target_is_its_choosers_alone(fight):
    fight.recruit("Сэм")
    fight.play(fight.shot("Кира", "Сэм"), *MID, MISS, by="Кира")
    assert [fight[name].target for name in ("Кира", "Бор")] == [fight.id("Сэм"), fight.id("Билл")]
