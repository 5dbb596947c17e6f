import pytest

from rules.western import dice
from rules.western.actions import Shoot, Shot
from rules.western.harm import Dismiss, Grazed, NameWound
from rules.western.prompts import Hit
from rules.western.state import Weapon
from rules.western.targets import Aim, Aimed
from tests.rules.western.conftest import HIGH, MID, MISS


def test_a_shot_is_an_action_roll_for_tokens_and_a_test_of_aim(fight):
    fight.play(fight.shot("Кира", "Джо"), *HIGH, MISS, by="Кира")
    assert fight["Кира"].nice == 4
    assert fight.tests("shot")[0].attribute == "aim"


def test_21_hits_and_the_gm_names_the_wound(fight):
    fight.set("Кира", stress=5)
    fight.play(fight.shot("Кира", "Джо"), *MID, 13)
    wound = NameWound(fight.prompt(Hit).id, "heavy")
    assert fight.refusal(wound, by="Кира") == "gm_only"
    fight.play(wound)
    assert (fight["Джо"].heavy, fight["Джо"].stress, fight["Кира"].stress) == (1, 4, 3)
    assert fight.refusal(wound) == "settled"


def test_the_gm_can_let_a_hit_come_to_nothing(fight):
    fight.play(fight.shot("Кира", "Джо"), *MID, 13)
    fight.play(Dismiss(fight.prompt(Hit).id))
    assert not fight.state.prompts
    assert not fight["Джо"].wounds


@pytest.mark.parametrize(("face", "stress"), [(11, 0), (12, 1), (13, 0)])
def test_exactly_20_is_the_near_miss(fight, face, stress):
    fight.play(fight.shot("Джо", "Кира"), *MID, face)
    assert fight["Кира"].stress == len(fight.told(Grazed)) == stress


def test_the_near_miss_counts_modifiers(fight):
    fight.play(fight.recover("Кира", into_cover=True), *HIGH)
    fight.buy("low_profile")
    fight.play(fight.shot("Джо", "Кира"), *MID, 13)
    assert fight["Кира"].stress == 1
    assert not fight.prompts(Hit)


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


def test_a_shot_goes_at_the_picked_target(fight):
    fight.play(Aim(fight.id("Билл")), by="Кира")
    assert fight.told(Aimed)[0].target.name == "Билл"
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *MID, MISS, by="Кира")
    assert fight.told(Shot)[0].target.name == "Билл"


def test_when_the_picked_target_has_fallen_the_shot_goes_at_the_next(fight):
    fight.play(Aim(fight.id("Билл")), by="Кира")
    fight.harm("Билл", "killed")
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *MID, MISS, by="Кира")
    assert fight.told(Shot)[0].target.name == "Джо"


def test_a_player_cannot_pick_an_ally_as_a_target(fight):
    assert fight.refusal(Aim(fight.id("Бор")), by="Кира") == "western.not_an_enemy"


def test_a_shot_needs_a_firearm(fight):
    fight.set("Кира", weapon=Weapon.BLADE)
    assert fight.refusal(fight.shot("Кира", "Джо")) == "western.no_firearm"


def test_a_target_is_its_choosers_alone(fight):
    fight.recruit("Сэм")
    fight.play(Aim(fight.id("Сэм")), by="Кира")
    assert [fight[name].target for name in ("Кира", "Бор")] == [fight.id("Сэм"), fight.id("Билл")]
    assert fight.refusal(Aim(fight.id("Джо"))) == "western.not_an_enemy"
