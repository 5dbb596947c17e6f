import pytest

from rules.core.fights import EndFight, StartFight
from rules.core.tracks import AddStress, StressChanged
from rules.western.harm import Dismiss, ReportAlone, ReportNearMiss
from rules.western.panic import PanicEnded
from rules.western.prompts import Alone
from rules.western.state import Side
from rules.western.stress import Rest
from tests.rules.western.conftest import FAIL, PASS


def test_a_bullet_passing_close_gives_1(table):
    table.play(ReportNearMiss(table.id("Кира")))
    assert [f.stress for f in table.state.characters] == [1, 0, 0, 0]


@pytest.mark.parametrize(("wound", "stress"), [("light", 2), ("medium", 2), ("heavy", 4), ("critical", 4)])
def test_your_own_wound_gives_2_or_4(table, wound, stress):
    table.harm("Кира", wound)
    assert table["Кира"].stress == stress
    assert getattr(table["Кира"], wound) == 1


# The victim, their ally, an enemy who looks on, and the one who did it.
A_BANDIT, A_HERO = ("Джо", "Билл", "Бор", "Кира"), ("Кира", "Бор", "Билл", "Джо")
WOUNDED, FALLEN = [2, -1, -2], [3, -2, -3]


@pytest.mark.parametrize(
    ("cast", "harm", "changes"),
    [
        *((cast, harm, WOUNDED) for cast in (A_BANDIT, A_HERO) for harm in ("light", "medium")),
        (A_HERO, "heavy", WOUNDED),
        # It puts an enemy out of the fight, which witnesses count as a knock-out.
        (A_BANDIT, "heavy", FALLEN),
        *((cast, harm, FALLEN) for cast in (A_BANDIT, A_HERO) for harm in ("critical", "knockout", "killed")),
    ],
)
def test_one_event_reaches_every_witness_on_both_sides(table, cast, harm, changes):
    victim, *witnesses = cast
    for name in witnesses:
        table.set(name, stress=4)
    table.harm(victim, harm, by=witnesses[-1])
    assert [table[name].stress - 4 for name in witnesses] == changes


def test_at_5_a_kill_leaves_you_2_your_ally_loses_2_and_his_friend_gains_3(table):
    table.set("Кира", stress=5)
    table.set("Бор", stress=5)
    table.harm("Джо", "killed", by="Кира")
    assert [table[name].stress for name in ("Кира", "Бор", "Билл")] == [2, 3, 3]


def test_an_unticked_witness_sees_nothing(table):
    table.harm("Кира", "light", unseen_by=["Бор"])
    assert table["Бор"].stress == 0


def test_stress_never_falls_below_0(table):
    table.set("Кира", stress=1)
    table.harm("Джо", "killed", by="Кира")
    assert table["Кира"].stress == table["Бор"].stress == 0


@pytest.mark.parametrize(
    ("fate", "reason"), [("knockout", "western.knocked_out"), ("killed", "not_in_scene")]
)
def test_the_knocked_out_and_the_dead_gain_no_stress_and_take_no_tests(table, fate, reason):
    table.set("Бор", stress=15)
    table.harm("Бор", fate)
    table.harm("Кира", "heavy")
    assert (table["Бор"].stress, table.owing) == (15, [])
    assert table.refusal(AddStress(table.id("Бор"), 1)) == reason


def test_a_wound_gives_the_knocked_out_no_stress(table):
    table.set("Бор", stress=15, knocked_out=True)
    table.harm("Бор", "light")
    assert (table["Бор"].light, table["Бор"].stress) == (1, 15)


def test_at_13_a_light_wound_and_failed_adrenaline_make_16_and_one_panic_test(table):
    table.set("Кира", stress=13, vitality=9)
    table.harm("Кира", "light", 11)
    assert (table["Кира"].stress, table.owing) == (16, ["Кира"])
    table.roll_panic("Кира", PASS)
    assert not table.owing


def test_two_rises_past_the_limit_in_one_event_bring_one_panic_test(table):
    table.set("Кира", stress=16)
    table.harm("Кира", "light", FAIL)
    assert (table["Кира"].stress, table.owing) == (19, ["Кира"])
    table.roll_panic("Кира", PASS)
    assert not table.owing


def test_two_rises_in_one_event_bring_an_enemy_one_panic_test_too(table):
    table.set("Джо", stress=16)
    table.harm("Джо", "light", FAIL, PASS)
    assert (table["Джо"].stress, len(table.tests("panic"))) == (19, 1)


def test_adrenaline_is_tested_before_panic_and_prevents_it(table):
    table.set("Кира", stress=16)
    table.harm("Кира", "light", PASS)
    assert table["Кира"].adrenaline
    assert not table.owing


def test_each_witness_has_a_panic_test_of_their_own(table):
    table.set("Кира", stress=15)
    table.set("Бор", stress=15)
    table.harm("Кира", "heavy")
    table.roll_panic("Кира", PASS)
    table.roll_panic("Бор", FAIL)
    assert not table["Кира"].panic
    assert table["Бор"].panic


def test_being_left_alone_is_suggested_and_gives_1_once_a_fight(fight):
    fight.harm("Бор", "killed", unseen_by=["Кира"])
    assert fight.prompt(Alone).who.name == "Кира"
    assert fight["Кира"].stress == 0
    alone = ReportAlone(fight.id("Кира"))
    fight.play(alone)
    assert fight["Кира"].stress == 1
    assert not fight.prompts(Alone)
    assert fight.refusal(alone) == "western.alone_already"
    fight.play(EndFight())
    fight.play(StartFight())
    assert fight.refusal(alone) is None


def test_a_dismissed_suggestion_does_not_come_back(fight):
    fight.harm("Бор", "killed")
    fight.play(Dismiss(fight.prompt(Alone).id))
    fight.end_turn()
    assert not fight.prompts(Alone)


def test_the_suggestion_lapses_when_help_comes_and_returns_when_it_falls(fight):
    fight.harm("Бор", "killed")
    fight.recruit("Шериф", Side.POSSE)
    assert not fight.prompts(Alone)
    fight.harm("Шериф", "killed")
    assert fight.prompt(Alone).who.name == "Кира"


def test_nobody_is_alone_against_no_enemy(fight):
    for name in ("Бор", "Джо", "Билл"):
        fight.harm(name, "killed")
    assert not fight.prompts(Alone)


def test_a_rest_takes_all_stress_away(table):
    table.set("Кира", stress=12, panic=True)
    table.play(Rest())
    assert (table["Кира"].stress, table["Кира"].wavering, table["Кира"].panic) == (0, False, None)
    assert table.told(PanicEnded)


def test_the_dead_do_not_rest(table):
    table.set("Кира", stress=12)
    table.harm("Кира", "killed", unseen_by=["Бор"])
    table.play(Rest())
    assert not table.told(StressChanged)


def test_there_is_no_rest_in_a_fight(fight):
    assert fight.refusal(Rest()) == "in_a_fight"
