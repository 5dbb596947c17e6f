"""A shot names its wound, spends its Damnit! and may put its target down."""

import pytest

from rules.core.cast import SetPresence
from rules.core.fights import EndFight, FightEnded
from rules.western import dice
from rules.western.harm import WentDown
from rules.western.prompts import Hit, PanicDue
from rules.western.side import PlaySide
from rules.western.state import Side, Stance
from rules.western.volley import ChangeWound
from tests.rules.western.conftest import FAIL, HIGH, LOW, MID, MISS, PASS

LEVELS = ("light", "medium", "heavy", "critical")


def wounds(fighter):
    return {level: n for level in LEVELS if (n := getattr(fighter, level))}


def change(table, harm, *faces, wound=0):
    table.play(ChangeWound(table.state.volley.id, wound, harm), *faces)


@pytest.mark.parametrize(
    ("over", "level"),
    [(0, "light"), (2, "light"), (3, "medium"), (4, "medium"), (5, "heavy"), (6, "heavy"), (7, "critical")],
)
def test_the_wound_follows_from_the_margin(fight, over, level):
    fight.play(fight.shot("Кира", "Джо"), *HIGH, PASS + over)
    assert wounds(fight["Джо"]) == {level: 1}
    assert not fight.prompts(Hit)
    assert fight["Джо"].down == (over >= 5)


@pytest.mark.parametrize(("level", "down"), [("heavy", False), ("critical", True)])
def test_only_a_critical_wound_puts_a_hero_down_until_the_fight_ends(fight, level, down):
    fight.harm("Кира", level)
    assert fight["Кира"].down == down
    assert fight.refusal(fight.shot("Кира", "Джо")) == ("western.down" if down else None)
    fight.play(EndFight())
    assert fight["Кира"].conscious
    assert wounds(fight["Кира"]) == {level: 1}


def test_an_enemy_falls_at_the_third_wound_and_witnesses_count_a_knock_out(fight):
    for _ in range(2):
        fight.harm("Джо", "light", unseen_by=["Билл"])
    assert not fight["Джо"].down
    fight.set("Кира", stress=5)
    fight.set("Бор", stress=5)
    fight.harm("Джо", "light", by="Кира")
    assert [fight[name].stress for name in ("Кира", "Бор", "Билл")] == [2, 3, 3]
    assert fight["Джо"].down
    assert fight["Джо"].here


def test_an_extra_falls_at_the_first_and_stays_down(fight):
    fight.recruit("Подручный", extra=1)
    fight.harm("Подручный", "light")
    assert len(fight.told(WentDown)) == 1
    fight.play(EndFight())
    assert fight["Подручный"].down


@pytest.mark.parametrize(
    ("fallen", "won"), [(("Джо", "Билл"), True), (("Кира", "Бор"), False), (("Джо", "Кира"), None)]
)
def test_the_fights_end_tells_who_won(fight, fallen, won):
    for name in fallen:
        fight.harm(name, "critical")
    fight.play(EndFight())
    assert fight.told(FightEnded)[0].won is won


@pytest.mark.parametrize(
    ("faces", "stance", "bonus"),
    [(HIGH, Stance.PRONE, 0), (MID, Stance.COVER, 1), (LOW, Stance.PRONE, 1), (LOW, Stance.COVER, 2)],
)
def test_a_shots_damnit_opens_the_shooter_up_for_this_turn(fight, faces, stance, bonus):
    fight.set("Кира", stance=stance)
    fight.play(fight.shot("Кира", "Джо"), *faces, MISS)
    usual = -3 if stance is Stance.COVER else -1
    assert fight.shot_modifier("Джо", "Кира") == usual + bonus
    fight.end_turn()
    assert fight.shot_modifier("Джо", "Кира") == usual


def test_a_table_can_leave_the_price_of_a_shots_damnit_to_the_gm(fight):
    fight.house(shots_spend_damnit=False)
    fight.play(fight.shot("Кира", "Джо"), *LOW, MISS)
    assert fight.told(dice.ActionRolled)[0].damnit == 2
    assert fight.shot_modifier("Джо", "Кира") == 0


@pytest.mark.parametrize(
    ("victim", "ally", "level", "stress"),
    [("Джо", "Билл", "heavy", 2), ("Джо", "Билл", "critical", 3), ("Кира", "Бор", "critical", 3)],
)
def test_a_table_can_leave_it_to_the_gm_who_falls(fight, victim, ally, level, stress):
    fight.house(fighters_fall=False)
    fight.harm(victim, level)
    assert (wounds(fight[victim]), fight[victim].down, fight[ally].stress) == ({level: 1}, False, stress)


def test_a_changed_wound_is_as_if_it_had_been_the_first(fight):
    fight.set("Кира", stress=5)
    fight.play(fight.shot("Кира", "Джо"), *HIGH, 20)
    change(fight, "light")
    assert (wounds(fight["Джо"]), fight["Джо"].down) == ({"light": 1}, False)
    assert [fight[name].stress for name in ("Кира", "Джо", "Билл")] == [3, 2, 2]
    change(fight, None)
    assert [fight[name].stress for name in ("Кира", "Джо", "Билл")] == [5, 0, 0]
    assert (fight["Кира"].nice, fight["Кира"].done) == (4, ("action",))


def test_a_change_does_not_roll_a_test_again(fight):
    fight.set("Джо", stress=7)
    fight.play(fight.shot("Кира", "Джо"), *HIGH, PASS, FAIL)
    change(fight, "medium")
    assert (fight["Джо"].stress, fight["Джо"].adrenaline) == (10, 0)
    assert not fight.state.replayed


def test_a_change_takes_back_the_panic_test_that_the_wound_brought(fight):
    fight.set("Кира", stress=12)
    fight.play(fight.shot("Джо", "Кира"), *HIGH, PASS + 5)
    assert fight.prompts(PanicDue)
    change(fight, None)
    assert not fight.prompts(PanicDue)


@pytest.mark.parametrize("later", ["shot", "turn", "leave"])
def test_the_wound_stands_once_a_move_depends_on_it(fight, later):
    fight.play(fight.shot("Кира", "Джо"), *HIGH, PASS)
    amend = ChangeWound(fight.state.volley.id, 0, "heavy")
    assert fight.refusal(amend, by="Кира") == "gm_only"
    if later == "shot":
        fight.play(fight.shot("Бор", "Джо"), *HIGH, MISS)
    elif later == "turn":
        fight.end_turn()
    else:
        fight.play(SetPresence(fight.id("Бор"), "out"))
    assert fight.refusal(amend) == "western.wound_stands"


def test_one_move_plays_the_enemies_at_different_targets(fight):
    fight.play(PlaySide(fight.state.beat), *HIGH, PASS, *HIGH, PASS + 3)
    assert (wounds(fight["Кира"]), wounds(fight["Бор"])) == ({"light": 1}, {"medium": 1})
    assert not fight.heard("table", dice.Tested | dice.ActionRolled)
    assert fight.refusal(PlaySide(fight.state.beat)) == "western.nobody_to_play"
    change(fight, None, wound=0)
    assert [fight[name].stress for name in ("Кира", "Бор")] == [2, 2]
    assert (wounds(fight["Кира"]), wounds(fight["Бор"])) == ({}, {"medium": 1})


def test_the_gm_sets_targets_and_allies_shoot_too(fight):
    fight.recruit("Шериф", Side.POSSE)
    targets = tuple((fight.id(name), fight.id("Бор")) for name in ("Джо", "Билл"))
    fight.play(PlaySide(fight.state.beat, targets), *HIGH, PASS, *HIGH, PASS, *HIGH, PASS + 3)
    assert [fight[name].light for name in ("Кира", "Бор", "Джо")] == [0, 2, 1]


def test_the_side_cannot_be_aimed_at_its_own(fight):
    command = PlaySide(fight.state.beat, ((fight.id("Джо"), fight.id("Билл")),))
    assert fight.refusal(command) == "western.not_an_enemy"


def test_each_bullet_of_a_volley_is_an_event_with_its_own_panic_test(fight):
    fight.set("Кира", stress=12)
    fight.play(PlaySide(fight.state.beat), *HIGH, PASS + 5, *HIGH, PASS + 5, PASS)
    assert fight["Кира"].stress == 12 + 4 + 2
    assert len(fight.tests("panic")) == len(fight.prompts(PanicDue)) == 1


def test_targets_are_spread_again_when_one_of_the_side_falls(fight):
    fight.recruit("Сэм")
    fight.harm("Билл", "heavy")
    assert {fight[name].target for name in ("Джо", "Сэм")} == {fight.id("Кира"), fight.id("Бор")}
