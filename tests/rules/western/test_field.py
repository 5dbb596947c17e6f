"""Places, moving, range and cover, flank and rear, and melee."""

import pytest

from rules.core.fights import EndFight, StartFight
from rules.core.scenes import OpenScene
from rules.core.script import Place
from rules.western import dice, ground
from rules.western.actions import Shoot, Shot, Strike, Wait
from rules.western.field import LayField, Put, TakeStance
from rules.western.side import PlaySide
from rules.western.state import Side, Stance, Weapon
from rules.western.table import Grazed
from rules.western.volley import ChangeWound
from tests.rules.western.conftest import HIGH, LOW, MISS, PASS, STREET


def chance(table, name="Кира", target="Джо"):
    _, odds = table.shot(name, target).promise(table.peek)
    return 100 * odds.ways / odds.of


def strike(table, name, target):
    return Strike(table.state.beat, table.id(name), table.id(target))


def test_with_no_field_the_sides_stand_15_metres_apart_beside_cover(fight):
    assert [(place.at, place.cover) for place in ground.places(fight.state)] == [(0, True), (15, True)]
    assert [(fight.at(name), fight[name].stance) for name in ("Кира", "Джо")] == [(0, 0), (15, 0)]


def test_the_heroes_start_at_the_first_place_and_the_enemies_at_the_last_unless_told(table):
    table.play(LayField(STREET))
    table.recruit("Сэм", at=20, aside=1)
    table.put("Бор", 5)
    table.play(StartFight())
    assert [table.at(name) for name in ("Кира", "Бор", "Джо", "Сэм")] == [0, 5, 45, 20]


@pytest.mark.parametrize(
    ("places", "reason"),
    [
        ([Place("А", 0)], "western.field.size"),
        ([Place(f"М{n}", n) for n in range(13)], "western.field.size"),
        ([Place(f"М{n}", n) for n in range(12)], None),
        ([Place("А", 0), Place("а", 5)], "western.field.same_name"),
        ([Place("А", 5), Place("Б", 5)], "western.field.same_spot"),
        ([Place("А", 5), Place("Б", 5, aside=True)], None),
        ([Place("А", 0), Place("Б", 501)], "western.field.far"),
    ],
)
def test_a_field_is_up_to_12_distinct_places(table, places, reason):
    assert table.refusal(LayField(tuple(places))) == reason


def test_only_the_gm_lays_out_a_field_or_puts_anyone_anywhere_in_a_fight(fight):
    moves = (LayField(STREET), Put((fight.id("Кира"),), 5))
    assert {fight.refusal(move, by="Кира") for move in moves} == {"gm_only"}


def test_a_field_outlasts_the_fight_but_not_the_scene(street):
    street.put("Кира", 5)
    street.play(EndFight())
    assert (street.state.field, street.at("Кира")) == (STREET, 0)
    for title in ("Улица", "Дальше"):
        street.play(OpenScene(title))
    assert street.state.field == ()


def test_on_a_new_field_one_stays_at_a_place_that_keeps_its_name(street):
    street.put("Кира", 5)
    street.put("Бор", 12)
    street.play(LayField((Place("Двор", -5), Place("бочки", 8), Place("Сарай", 30))))
    assert [street.at(name) for name in ("Кира", "Бор", "Джо")] == [8, -5, 30]


def test_at_15_metres_40_in_the_open_25_in_cover_and_40_from_the_flank(street):
    street.put("Кира", 5)
    street.put("Джо", 20)
    assert chance(street) == 40
    street.put("Джо", 20, stance=Stance.COVER)
    assert chance(street) == 25
    street.put("Кира", 20, aside=True)
    street.put("Джо", 35, stance=Stance.COVER)
    assert chance(street) == 40


@pytest.mark.parametrize(
    ("metres", "percent"), [(5, 50), (6, 40), (20, 40), (21, 35), (40, 35), (41, 30), (45, 30)]
)
def test_range_changes_the_odds(fight, metres, percent):
    fight.put("Джо", metres)
    assert chance(fight) == percent


def test_the_prone_and_those_who_lean_out_are_1_harder_to_hit(fight):
    fight.put("Джо", 15, stance=Stance.PRONE)
    assert chance(fight) == 35
    fight.play(fight.recover("Кира", into_cover=True), *LOW)
    fight.buy("lean_out")
    assert fight.shot_modifier("Джо", "Кира") == -1


def test_cover_does_not_count_from_the_rear_but_does_between_two_who_are_both_aside(street):
    street.recruit("Сэм", at=-10)
    street.put("Кира", 5, stance=Stance.COVER)
    assert street.shot_modifier("Сэм", "Кира") == 0
    assert street.told(Shot)[0].angle == "rear"
    street.play(LayField((Place("А", 0, True, True), Place("Б", 15, True, True))))
    street.put("Джо", 15, aside=True, stance=Stance.COVER)
    assert chance(street) == 25


def test_a_side_faces_most_of_its_enemies_and_keeps_its_facing_on_a_tie(fight):
    fight.put("Джо", -10)
    assert ground.facing(fight.state, Side.POSSE) == 1
    fight.put("Билл", -10)
    fight.put("Джо", 15)
    assert ground.facing(fight.state, Side.POSSE) == -1


def test_the_gm_can_change_the_numbers(fight):
    fight.house(cover_penalty=5, usual_distance=25, long_penalty=2)
    fight.put("Джо", 25, stance=Stance.COVER)
    assert chance(fight) == 40 - 25 - 10


@pytest.mark.parametrize(
    ("goal", "gait", "end"),
    [(5, "walk", 5), (6, "jog", 6), (10, "jog", 10), (11, "sprint", 11), (45, "sprint", 20)],
)
def test_a_move_takes_the_slowest_gait_that_gets_there(street, goal, gait, end):
    street.play(street.go("Кира", goal), by="Кира")
    assert (street["Кира"].gait(1), street.at("Кира")) == (gait, end)
    assert street.refusal(street.go("Кира", 0)) == "western.moved"


def test_a_walk_goes_with_any_action_a_jog_with_a_shot_at_minus_2_and_a_sprint_with_none(fight):
    fight.play(fight.go("Кира", -5))
    assert fight.refusal(fight.recover("Кира")) is None
    assert fight.shot_modifier("Кира", "Джо") == 0
    fight.play(fight.go("Бор", 8))
    assert fight.refusal(fight.recover("Бор")) == "western.jogged"
    assert fight.shot_modifier("Бор", "Джо") == -2
    fight.play(fight.go("Билл", 30))
    assert fight.refusal(fight.shot("Билл", "Кира")) == "western.acted"


def test_after_the_action_only_a_walk_is_left(fight):
    fight.play(fight.shot("Кира", "Джо"), *HIGH, MISS)
    assert fight.refusal(fight.go("Кира", -10, gait="jog")) == "western.walk_only"
    fight.play(fight.go("Кира", -10))
    assert fight.at("Кира") == -5


def test_a_move_that_ends_at_cover_ends_in_it_and_taking_cover_is_the_turns_move(street):
    cover = TakeStance(street.state.beat, street.id("Кира"), Stance.COVER)
    assert street.refusal(cover) == "western.no_cover"
    street.play(street.go("Кира", 5))
    assert street["Кира"].stance is Stance.COVER
    street.play(TakeStance(street.state.beat, street.id("Бор"), Stance.PRONE))
    assert street.refusal(street.go("Бор", 5)) == "western.moved"


def test_one_who_goes_beyond_50_metres_has_left_and_a_hero_is_back_after_the_fight(fight):
    for _ in range(2):
        assert fight["Кира"].conscious
        fight.play(fight.go("Кира", -100))
        fight.end_turn()
    assert fight.refusal(fight.shot("Джо", "Кира")) == "western.fled"
    fight.play(EndFight())
    assert fight["Кира"].conscious


def test_nobody_leaves_a_long_field_by_standing_or_going_to_a_place_on_it(table):
    table.play(LayField((Place("Мост", 0), Place("Лагерь", -30), Place("Форт", 80))))
    table.play(StartFight())
    table.play(table.go("Кира", -30))
    assert len(table.state.standing) == 4


def test_a_blow_is_a_test_of_strength_that_takes_in_the_jog(fight):
    fight.set("Кира", strength=12)
    assert fight.refusal(strike(fight, "Кира", "Джо")) == "western.out_of_reach"
    fight.put("Джо", 8, stance=Stance.COVER)
    fight.play(strike(fight, "Кира", "Джо"), *HIGH, 11)
    (test,) = fight.tests("blow")
    assert (test.attribute, test.total, fight.at("Кира"), fight["Джо"].light) == ("strength", 21, 8, 1)


@pytest.mark.parametrize(
    ("weapon", "critical", "knocked_out"), [(Weapon.UNARMED, 0, True), (Weapon.BLADE, 1, False)]
)
def test_bare_hands_knock_out_in_place_of_a_critical_wound(fight, weapon, critical, knocked_out):
    fight.set("Кира", weapon=weapon)
    fight.put("Кира", 15)
    fight.play(strike(fight, "Кира", "Джо"), *HIGH, 20)
    assert (fight["Джо"].critical, fight["Джо"].knocked_out) == (critical, knocked_out)


def test_a_blow_has_no_near_miss_and_one_who_only_dodges_is_3_harder_to_hit(fight):
    fight.put("Джо", 0)
    fight.set("Кира", stress=9)
    fight.stress("Кира", 1)
    fight.play(strike(fight, "Джо", "Кира"), *HIGH, 15)
    assert (fight.tests("blow")[0].total, fight.told(Grazed)) == (20, [])


def test_in_one_tap_a_gun_takes_cover_and_shoots_and_a_fist_closes_in_and_strikes(fight):
    fight.set("Билл", weapon=Weapon.UNARMED)
    fight.put("Бор", 6)
    fight.play(PlaySide(fight.state.beat), *HIGH, MISS, *HIGH, PASS + 2)
    assert (fight["Джо"].stance, fight.at("Билл"), fight["Бор"].light) == (Stance.COVER, 6, 1)
    assert [(shot.who.name, shot.blow) for shot in fight.told(Shot)] == [("Джо", False), ("Билл", True)]


def test_one_whom_the_gm_has_played_by_hand_is_left_out_of_the_tap(fight):
    fight.play(Wait(fight.state.beat, fight.id("Джо")))
    fight.play(PlaySide(fight.state.beat), *HIGH, MISS)
    assert (fight["Джо"].stance, len(fight.told(Shot))) == (Stance.OPEN, 1)


@pytest.mark.parametrize("at", [8, 14], ids=["surrenders", "runs"])
def test_nobody_aims_by_default_at_one_who_yields_while_another_still_fights(fight, at):
    fight.put("Джо", at)
    fight.play(fight.shot("Кира", "Джо"), *HIGH, MISS)
    fight.end_turn()
    fight.set("Джо", panic=True)
    if at == 8:
        fight.surrender()
    fight.play(Shoot(fight.state.beat, fight.id("Кира")), *HIGH, MISS)
    assert fight.told(Shot)[0].target.name == "Билл"
    assert not fight.told(dice.TestedInSecret)


def test_one_who_has_gone_round_the_enemy_is_not_shot_from_the_rear_themselves(fight):
    fight.recruit("Сэм", at=-10, stance=1)
    assert (fight.shot_modifier("Кира", "Сэм"), fight.told(Shot)[0].angle) == (-3, "front")


def test_a_heros_default_is_the_best_shot_until_they_name_a_target(fight):
    fight.play(fight.shot("Бор", "Билл"), *HIGH, MISS)
    fight.put("Джо", 45)
    assert fight["Кира"].target == fight.id("Билл")
    fight.put("Билл", 45, stance=Stance.COVER)
    assert (fight["Кира"].target, fight["Бор"].target) == (fight.id("Джо"), fight.id("Билл"))


def test_in_a_volley_the_fallen_neither_shoot_nor_are_shot_at(fight):
    fight.recruit("Шериф", Side.POSSE, extra=1)
    aims = tuple((fight.id(name), fight.id("Шериф")) for name in ("Джо", "Билл"))
    fight.play(PlaySide(fight.state.beat, aims), *HIGH, 20, *HIGH, MISS)
    first, second = fight.told(Shot)
    assert (first.target.name, second.target.name != "Шериф") == ("Шериф", True)


def test_a_changed_wound_leaves_the_later_shots_of_its_volley_made(fight):
    fight.play(PlaySide(fight.state.beat), *HIGH, PASS, *LOW, MISS)
    fight.play(ChangeWound(fight.state.volley.id, 0, None))
    bill = fight["Билл"]
    assert (bill.done, bill.effect("shots_at", 1), fight["Бор"].shooters(1)) == (("action",), 2, [bill.id])
    assert [fight[name].stress for name in ("Кира", "Бор")] == [0, 0]
