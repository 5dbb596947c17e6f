"""The situations that the field brings up by itself, and the moves that the book forces."""

import pytest

from rules.core.fights import EndFight, FightEnded
from rules.core.script import Place
from rules.western.actions import Shot
from rules.western.field import LayField, TakeStance
from rules.western.harm import Dismiss
from rules.western.prompts import Dilemma
from rules.western.side import PlaySide
from rules.western.situations import Mark
from rules.western.state import Stance, Weapon
from rules.western.threats import Arose
from tests.rules.western.conftest import FAIL, HIGH, MISS, PASS


def asked(table):
    return [(one.who.name, one.situation) for one in table.prompts(Dilemma)]


def misses(table, name, target):
    table.play(table.shot(name, target), *HIGH, MISS)


def test_two_enemies_at_15_and_one_at_minus_10_put_every_hero_at_0_in_crossfire(fight):
    fight.recruit("Сэм", at=-10)
    misses(fight, "Сэм", "Кира")
    (arose,) = fight.told(Arose)
    assert (arose.situation, arose.by.name, arose.angle, arose.metres) == ("crossfire", "Сэм", "rear", 10)
    fight.end_turn()
    assert [fight[name].stress for name in ("Кира", "Бор")] == [1, 1]


def test_crossfire_gives_1_in_the_first_three_turns_under_it_and_only_at_that_place(street):
    street.put("Бор", 5)
    street.put("Билл", 20, aside=True)
    for shoots, stress in ((1, 1), (0, 1), (1, 2), (1, 3), (0, 3), (1, 3)):
        if shoots:
            misses(street, "Билл", "Кира")
        street.end_turn()
        assert (street["Кира"].stress, street["Бор"].stress) == (stress, 0)


def test_a_flank_shot_is_no_crossfire_with_nobody_in_front(street):
    street.put("Кира", 20, aside=True)
    street.put("Бор", 20, aside=True)
    misses(street, "Кира", "Джо")
    assert not street.told(Arose)
    street.put("Бор", 0)
    street.end_turn()
    misses(street, "Кира", "Джо")
    street.end_turn()
    assert [street[name].stress for name in ("Джо", "Билл")] == [1, 1]


def test_the_gm_waves_crossfire_off_for_the_whole_place_and_a_player_cannot(fight):
    fight.recruit("Сэм", at=-10)
    misses(fight, "Сэм", "Кира")
    assert fight.refusal(Mark(fight.id("Кира"), "crossfire", False), by="Кира") == "gm_only"
    fight.mark("Кира", "crossfire", False)
    fight.end_turn()
    assert [fight[name].stress for name in ("Кира", "Бор")] == [0, 0]


@pytest.fixture
def blade(fight):
    fight.put("Бор", -10)
    fight.set("Джо", weapon=Weapon.BLADE)
    fight.put("Джо", 25)
    fight.play(PlaySide(fight.state.beat), *HIGH, MISS)
    return fight


def test_a_blade_at_25_sprints_to_5_and_the_hero_at_0_meets_cold_steel_once(blade):
    assert (blade.at("Джо"), asked(blade)) == (5, [("Кира", "steel")])
    assert blade.refusal(Dismiss(blade.prompt(Dilemma).id), by="Кира") == "gm_only"
    blade.take_stress()
    blade.end_turn()
    blade.play(blade.go("Джо", 2, gait="jog"))
    assert (asked(blade), blade["Кира"].stress) == ([], 2)


def test_one_who_fails_before_the_blade_sprints_away_once_and_cannot_come_back_at_it(blade):
    blade.refuse_stress(FAIL)
    assert (blade.at("Кира"), blade.refusal(blade.shot("Кира", "Билл"))) == (-20, "western.acted")
    blade.end_turn()
    assert (blade.at("Кира"), blade.refusal(blade.go("Кира", 0))) == (-20, "western.runs_from")


def test_one_who_has_acted_runs_from_the_blade_as_the_next_turn_begins(blade):
    misses(blade, "Кира", "Билл")
    blade.refuse_stress(FAIL)
    assert blade.at("Кира") == 0
    blade.end_turn()
    assert blade.at("Кира") == -20


def test_a_heros_blade_tests_the_enemies_at_once(fight):
    fight.set("Кира", weapon=Weapon.BLADE)
    fight.play(fight.go("Кира", 7), PASS, FAIL)
    assert (fight.at("Джо"), fight.at("Билл"), fight.state.prompts) == (15, 35, ())


@pytest.mark.parametrize(
    ("goal", "gait", "menaced"), [(10, "walk", True), (10, "jog", False), (20, "walk", False)]
)
def test_an_enemy_who_walks_at_you_in_the_open_is_a_psychic_attack(fight, goal, gait, menaced):
    fight.play(fight.go("Джо", goal, gait=gait))
    assert asked(fight) == [("Кира", "menace"), ("Бор", "menace")] * menaced


def test_it_comes_once_a_fight_for_a_pair(fight):
    fight.play(fight.go("Кира", 3), PASS, FAIL)
    assert (fight["Джо"].stress, fight["Билл"].stress) == (0, 1)
    fight.end_turn()
    fight.play(fight.go("Кира", 6))
    assert not fight.told(Arose)


@pytest.mark.parametrize(
    ("goal", "gait", "tested"), [(8, "jog", True), (8, "sprint", False), (-8, "jog", False)]
)
@pytest.mark.parametrize("shot_first", [True, False])
def test_a_walk_or_a_jog_at_one_who_shoots_at_you_is_tested_at_the_turns_end(
    fight, goal, gait, tested, shot_first
):
    steps = [lambda: misses(fight, "Джо", "Кира"), lambda: fight.play(fight.go("Кира", goal, gait=gait))]
    for step in steps if shot_first else reversed(steps):
        step()
    fight.end_turn(*[PASS] * tested)
    assert [(one.situation, one.by.name, one.metres) for one in fight.told(Arose)] == [
        ("advance", "Джо", 7)
    ] * tested


@pytest.mark.parametrize(("turns", "tested"), [(1, True), (2, False)])
def test_under_fire_is_shot_at_in_this_turn_or_the_last(fight, turns, tested):
    misses(fight, "Джо", "Кира")
    for _ in range(turns):
        fight.end_turn()
    fight.play(fight.go("Кира", 8))
    fight.end_turn(*[PASS] * tested)
    assert bool(fight.tests("advance")) is tested


@pytest.fixture
def cowed(fight):
    misses(fight, "Джо", "Кира")
    fight.play(fight.go("Кира", 6))
    fight.end_turn(FAIL)
    fight.refuse_stress()
    return fight


def test_one_who_will_not_face_the_bullets_may_only_drop_seek_cover_or_sprint(cowed):
    assert cowed.refusal(cowed.go("Кира", 10)) == "western.shuns_bullets"
    drop = TakeStance(cowed.state.beat, cowed.id("Кира"), Stance.PRONE)
    assert {
        cowed.refusal(move) for move in (drop, cowed.go("Кира", 0), cowed.go("Кира", 10, gait="sprint"))
    } == {None}


@pytest.mark.parametrize("shoots", [True, False])
def test_with_no_choice_made_they_drop(cowed, shoots):
    misses(cowed, "Кира", "Джо") if shoots else cowed.end_turn()
    assert cowed["Кира"].stance is Stance.PRONE


def test_one_who_wavers_spends_their_move_on_the_nearest_cover(street):
    street.set("Кира", stress=9)
    street.stress("Кира", 1)
    assert (street.at("Кира"), street["Кира"].stance) == (5, Stance.COVER)
    assert (street.refusal(street.go("Кира", 0)), street.refusal(street.shot("Кира", "Джо"))) == (
        "western.moved",
        None,
    )


def test_having_moved_they_go_as_the_next_turn_begins_and_with_no_cover_they_drop(street):
    street.set("Кира", stress=9)
    street.play(street.go("Кира", -3))
    street.stress("Кира", 1)
    assert street.at("Кира") == -3
    street.end_turn()
    assert (street.at("Кира"), street["Кира"].gait(2)) == (5, "jog")
    street.play(LayField((Place("Степь", 0), Place("Холм", 30))))
    street.stress("Кира", 1)
    assert street["Кира"].stance is Stance.PRONE


def test_those_who_flee_sprint_away_each_turn_until_they_have_left(fight):
    for name in ("Джо", "Билл"):
        fight.set(name, panic=True)
    fight.end_turn()
    assert fight.at("Джо") == 35
    fight.end_turn(FAIL, FAIL)
    assert [one.name for one in fight.state.standing] == ["Кира", "Бор"]
    fight.play(EndFight())
    assert (fight.told(FightEnded)[0].won, fight["Джо"].presence) == (True, "away")


def test_a_shot_at_one_who_has_surrendered_or_is_running_asks_first(fight):
    fight.put("Джо", 8)
    fight.set("Джо", panic=True)
    fight.surrender()
    fight.set("Билл", panic=True)
    fight.play(fight.shot("Кира", "Джо"))
    fight.play(fight.shot("Бор", "Билл"))
    assert asked(fight) == [("Кира", "unarmed"), ("Бор", "back")]


def test_the_gms_people_take_the_same_test_before_a_back(fight):
    fight.set("Кира", panic=True)
    fight.play(PlaySide(fight.state.beat, ((fight.id("Джо"), fight.id("Кира")),)), FAIL, *HIGH, MISS)
    assert [(shot.who.name, shot.target.name) for shot in fight.told(Shot)] == [("Билл", "Бор")]


def test_blades_that_come_together_are_all_named_in_one_threat(fight):
    for name in ("Джо", "Билл"):
        fight.set(name, weapon=Weapon.BLADE)
    fight.play(PlaySide(fight.state.beat))
    (arose,) = fight.told(Arose)
    assert [who.name for who in (arose.by, *arose.others)] == ["Джо", "Билл"]
    assert asked(fight) == [("Кира", "steel"), ("Бор", "steel")]


def test_reaching_cover_before_the_first_shot_is_not_facing_the_bullets(street):
    street.play(street.go("Кира", 5))
    misses(street, "Джо", "Кира")
    street.end_turn()
    assert not street.tests("advance")
