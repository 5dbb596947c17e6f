"""A shot names its wound, spends its Damnit! and may put its target down."""

import pytest

from rules.core.cast import SetPresence
from rules.western import dice
from rules.western.harm import WentDown
from rules.western.prompts import Hit, PanicDue
from rules.western.side import PlaySide
from rules.western.state import Side, Stance
from rules.western.turn import EndFight, FightEnded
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
def test_the_wound_follows_from_the_margin(shootout, over, level):
    shootout.play(shootout.shot("Кира", "Джо"), *HIGH, PASS + over)
    assert wounds(shootout["Джо"]) == {level: 1}
    assert not shootout.prompts(Hit)
    assert shootout["Джо"].down == (over >= 5)


@pytest.mark.parametrize(("level", "down"), [("heavy", False), ("critical", True)])
def test_only_a_critical_wound_puts_a_hero_down_until_the_fight_ends(shootout, level, down):
    shootout.harm("Кира", level)
    assert shootout["Кира"].down == down
    assert shootout.refusal(shootout.shot("Кира", "Джо")) == ("western.down" if down else None)
    shootout.play(EndFight())
    assert shootout["Кира"].conscious
    assert wounds(shootout["Кира"]) == {level: 1}


def test_an_enemy_falls_at_the_third_wound_and_witnesses_count_a_knock_out(shootout):
    for _ in range(2):
        shootout.harm("Джо", "light", unseen_by=["Билл"])
    assert not shootout["Джо"].down
    shootout.set("Кира", stress=5)
    shootout.set("Бор", stress=5)
    shootout.harm("Джо", "light", by="Кира")
    assert [shootout[name].stress for name in ("Кира", "Бор", "Билл")] == [2, 3, 3]
    assert shootout["Джо"].down
    assert shootout["Джо"].here


def test_an_extra_falls_at_the_first_and_stays_down(shootout):
    shootout.recruit("Подручный", extra=1)
    shootout.harm("Подручный", "light")
    assert len(shootout.told(WentDown)) == 1
    shootout.play(EndFight())
    assert shootout["Подручный"].down


@pytest.mark.parametrize(
    ("fallen", "won"), [(("Джо", "Билл"), True), (("Кира", "Бор"), False), (("Джо", "Кира"), None)]
)
def test_the_fights_end_tells_who_won(shootout, fallen, won):
    for name in fallen:
        shootout.harm(name, "critical")
    shootout.play(EndFight())
    assert shootout.told(FightEnded)[0].victory is won


@pytest.mark.parametrize(
    ("faces", "stance", "bonus"),
    [(HIGH, Stance.PRONE, 0), (MID, Stance.COVER, 1), (LOW, Stance.PRONE, 1), (LOW, Stance.COVER, 2)],
)
def test_a_shots_damnit_opens_the_shooter_up_for_this_turn(shootout, faces, stance, bonus):
    shootout.set("Кира", stance=stance)
    shootout.play(shootout.shot("Кира", "Джо"), *faces, MISS)
    assert shootout.shot_modifier("Джо", "Кира") == bonus
    shootout.end_turn()
    assert shootout.shot_modifier("Джо", "Кира") == 0


def test_a_changed_wound_is_as_if_it_had_been_the_first(shootout):
    shootout.set("Кира", stress=5)
    shootout.play(shootout.shot("Кира", "Джо"), *HIGH, 20)
    change(shootout, "light")
    assert (wounds(shootout["Джо"]), shootout["Джо"].down) == ({"light": 1}, False)
    assert [shootout[name].stress for name in ("Кира", "Джо", "Билл")] == [3, 2, 2]
    change(shootout, None)
    assert [shootout[name].stress for name in ("Кира", "Джо", "Билл")] == [5, 0, 0]
    assert (shootout["Кира"].nice, shootout["Кира"].done) == (4, ("action",))


def test_a_change_does_not_roll_a_test_again(shootout):
    shootout.set("Джо", stress=7)
    shootout.play(shootout.shot("Кира", "Джо"), *HIGH, PASS, FAIL)
    change(shootout, "medium")
    assert (shootout["Джо"].stress, shootout["Джо"].adrenaline) == (10, 0)
    assert not shootout.state.replayed


def test_a_change_takes_back_the_panic_test_that_the_wound_brought(shootout):
    shootout.set("Кира", stress=12)
    shootout.play(shootout.shot("Джо", "Кира"), *HIGH, PASS + 5)
    assert shootout.prompts(PanicDue)
    change(shootout, None)
    assert not shootout.prompts(PanicDue)


@pytest.mark.parametrize("later", ["shot", "turn", "leave"])
def test_the_wound_stands_once_a_move_depends_on_it(shootout, later):
    shootout.play(shootout.shot("Кира", "Джо"), *HIGH, PASS)
    amend = ChangeWound(shootout.state.volley.id, 0, "heavy")
    assert shootout.refusal(amend, by="Кира") == "gm_only"
    if later == "shot":
        shootout.play(shootout.shot("Бор", "Джо"), *HIGH, MISS)
    elif later == "turn":
        shootout.end_turn()
    else:
        shootout.play(SetPresence(shootout.id("Бор"), "out"))
    assert shootout.refusal(amend) == "western.wound_stands"


def test_one_move_plays_the_enemies_at_different_targets(shootout):
    shootout.play(PlaySide(shootout.state.beat), *HIGH, PASS, *HIGH, PASS + 3)
    assert (wounds(shootout["Кира"]), wounds(shootout["Бор"])) == ({"light": 1}, {"medium": 1})
    assert not shootout.heard("table", dice.Tested | dice.ActionRolled)
    assert shootout.refusal(PlaySide(shootout.state.beat)) == "western.nobody_to_shoot"
    change(shootout, None, wound=0)
    assert [shootout[name].stress for name in ("Кира", "Бор")] == [2, 2]
    assert (wounds(shootout["Кира"]), wounds(shootout["Бор"])) == ({}, {"medium": 1})


def test_the_gm_sets_targets_and_allies_shoot_too(shootout):
    shootout.recruit("Шериф", Side.POSSE)
    targets = tuple((shootout.id(name), shootout.id("Бор")) for name in ("Джо", "Билл"))
    shootout.play(PlaySide(shootout.state.beat, targets), *HIGH, PASS, *HIGH, PASS, *HIGH, PASS)
    assert [shootout[name].light for name in ("Кира", "Бор", "Джо")] == [0, 2, 1]


def test_the_side_cannot_be_aimed_at_its_own(shootout):
    command = PlaySide(shootout.state.beat, ((shootout.id("Джо"), shootout.id("Билл")),))
    assert shootout.refusal(command) == "western.not_an_enemy"


def test_each_bullet_of_a_volley_is_an_event_with_its_own_panic_test(shootout):
    shootout.set("Кира", stress=12)
    shootout.play(PlaySide(shootout.state.beat), *HIGH, PASS + 5, *HIGH, PASS + 5, PASS)
    assert shootout["Кира"].stress == 12 + 4 + 2
    assert len(shootout.tests("panic")) == len(shootout.prompts(PanicDue)) == 1


def test_targets_are_spread_again_when_one_of_the_side_falls(shootout):
    shootout.recruit("Сэм")
    shootout.harm("Билл", "heavy")
    assert {shootout[name].target for name in ("Джо", "Сэм")} == {shootout.id("Кира"), shootout.id("Бор")}
