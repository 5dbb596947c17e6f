import pytest

from rules.core.fights import EndFight
from rules.core.scenes import OpenScene
from rules.western.state import Side, Weapon
from rules.western.voice import Cheer, Scare
from tests.rules.western.conftest import FAIL, MID, PASS


@pytest.fixture
def fight(fight):
    fight.set("Кира", nice=10)
    return fight


def cheer(table, name="Кира"):
    return Cheer(table.state.beat, table.id(name))


def scare(table, name="Кира"):
    return Scare(table.state.beat, table.id(name))


def modifier(table, metres=10):
    """What Джо adds to his test."""
    table.put("Джо", metres)
    table.play(scare(table), *[1] * len(table.state.enemies(table["Кира"])))
    return table.tests("scared")[0].modifier


def test_a_passed_cheer_costs_2_nice_and_takes_1_from_each_ally_in_earshot(fight):
    fight.recruit("Шериф", Side.POSSE, stress=3)
    fight.set("Кира", stress=3)
    fight.set("Бор", stress=3)
    fight.put("Бор", -15)
    fight.put("Шериф", -16)
    fight.play(cheer(fight), PASS, by="Кира")
    assert [fight[name].stress for name in ("Кира", "Бор", "Шериф")] == [3, 2, 3]
    assert fight["Кира"].nice == 8


def test_a_failed_cheer_gives_you_1_and_each_ally_tests_or_gains_1(fight):
    fight.recruit("Шериф", Side.POSSE)
    fight.play(cheer(fight), FAIL, PASS, FAIL)
    assert [fight[name].stress for name in ("Кира", "Бор", "Шериф")] == [1, 0, 1]


def test_one_person_cannot_cheer_the_same_people_two_turns_running(fight):
    fight.play(cheer(fight), PASS)
    fight.end_turn()
    assert fight.refusal(cheer(fight)) == "western.nobody_to_cheer"
    fight.recruit("Шериф", Side.POSSE, stress=3, nice=2)
    fight.set("Бор", stress=3)
    fight.play(cheer(fight), PASS)
    assert (fight["Бор"].stress, fight["Шериф"].stress) == (3, 2)
    fight.play(cheer(fight, "Шериф"), PASS)
    fight.end_turn()
    fight.play(cheer(fight), PASS)
    assert (fight["Бор"].stress, fight["Шериф"].stress) == (1, 2)


def test_each_simple_action_comes_once_a_turn_beside_the_main_one(fight):
    fight.play(cheer(fight), PASS)
    fight.play(fight.action("Кира"), *MID)
    fight.play(scare(fight), FAIL, FAIL)
    assert fight.refusal(cheer(fight)) == fight.refusal(scare(fight)) == "western.once_a_turn"


def test_both_need_2_nice(fight):
    fight.set("Кира", nice=1)
    assert fight.refusal(cheer(fight)) == fight.refusal(scare(fight)) == "western.needs_nice"


def test_a_scared_enemy_gains_2_on_a_failure_and_1_on_a_pass(fight):
    fight.play(scare(fight), FAIL, PASS, by="Кира")
    assert (fight["Джо"].stress, fight["Билл"].stress, fight["Кира"].nice) == (2, 1, 8)


def test_a_scare_reaches_50_metres(fight):
    fight.put("Джо", 50)
    fight.put("Билл", 51)
    fight.play(scare(fight), 1)
    assert (fight["Джо"].stress, fight["Билл"].stress) == (2, 0)


def test_you_cannot_frighten_one_who_passed_until_the_next_scene_but_a_friend_can(fight):
    fight.recruit("Шериф", Side.POSSE, nice=2)
    fight.play(scare(fight), 20, 20)
    fight.play(EndFight())
    assert fight.refusal(scare(fight)) == "western.nobody_to_scare"
    assert fight.refusal(scare(fight, name="Шериф")) is None
    fight.play(OpenScene())
    assert not fight["Кира"].unafraid


@pytest.mark.parametrize(
    ("wounded", "expected"), [([], 0), (["Бор"], 1), (["Билл"], -1), (["Бор", "Джо"], 0)]
)
def test_numbers_give_1_either_way_and_the_wounded_count_as_half(fight, wounded, expected):
    for name in wounded:
        fight.set(name, light=1)
    assert modifier(fight) == expected


def test_the_knocked_out_do_not_count(fight):
    fight.set("Бор", knocked_out=True)
    assert modifier(fight) == 1


@pytest.mark.parametrize(
    ("theirs", "yours", "expected"),
    [
        ("FIREARM", "FIREARM", 0), ("FIREARM", "BLADE", 0), ("FIREARM", "UNARMED", 5),
        ("BLADE", "FIREARM", -3), ("BLADE", "BLADE", 0), ("BLADE", "UNARMED", 5),
        ("UNARMED", "FIREARM", -5), ("UNARMED", "BLADE", -5), ("UNARMED", "UNARMED", 0),
    ],
)  # fmt: skip
def test_arms_give_one_modifier_of_the_three(fight, theirs, yours, expected):
    for name, weapon in (("Джо", theirs), ("Кира", yours)):
        if weapon != "FIREARM":
            fight.set(name, weapon=Weapon[weapon])
    assert modifier(fight) == expected


@pytest.mark.parametrize(("metres", "expected"), [(20, 0), (21, 2), (40, 2), (41, 4)])
def test_distance_gives_2_beyond_20_metres_or_4_beyond_40(fight, metres, expected):
    assert modifier(fight, metres) == expected
    assert fight.tests("scared")[1].modifier == 0


def test_three_with_knives_two_of_them_wounded_at_45_metres_from_two_guns_have_plus_1(fight):
    fight.recruit("Сэм", weapon=Weapon.BLADE)
    for name in ("Джо", "Билл"):
        fight.set(name, weapon=Weapon.BLADE, light=1)
    for name in ("Джо", "Билл", "Сэм"):
        fight.put(name, 45)
    fight.play(scare(fight), 12, 11, 11)
    assert [test.modifier for test in fight.tests("scared")] == [1, 1, 1]
    assert (fight["Джо"].stress, fight["Билл"].stress) == (1, 2)
