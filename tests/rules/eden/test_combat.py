import pytest

from rules.core.fights import AddFoes, Aim, EndFight, FightEnded
from rules.core.scenes import OpenScene
from rules.eden.checks import SetDifficulty
from rules.eden.combat import Attack, RemoveEnemy
from rules.eden.fate import Accept, Reword
from rules.eden.prompts import Fate, Stalemate
from rules.eden.state import AGILITY, Wound
from rules.eden.wounds import Wounded
from tests.rules.foes import foe

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


def test_the_books_example_a_shot_in_the_leg_slows_and_hinders(table):
    table.play(SetDifficulty(5))
    table.fight("Барсук")
    table.attack("Кира", 4, skill=AGILITY)
    table.play(Reword(table.state.blows[-1].fate.id, LIGHT, slows=True, hinders=True))
    assert (table["Барсук"].wound, table["Барсук"].slowed, table.side) == (LIGHT, True, "heroes")
    table.pass_turn()
    table.attack("Барсук", 6, 5)
    assert (table.result, table["Барсук"].hindered) == ((4, False), False)


def test_several_enemies_come_at_once_and_namesakes_are_numbered(table):
    table.fight("Охранник", "Охранник", "Кира")
    assert [enemy.name for enemy in table.state.enemies] == ["Охранник", "Охранник 2", "Кира 2"]


def test_your_own_failure_wounds_nobody(table):
    table.fight("Барсук")
    table.attack("Кира", 1)
    assert not table.prompts(Fate)


@pytest.mark.parametrize(
    ("foe", "result"),
    [
        (foe("Барсук"), (3, True)),
        (foe("Барсук", bonus=-1), (2, False)),
        (foe("Барсук", difficulty=4), (3, False)),
        (foe("Барсук", bonus=2, difficulty=5), (5, True)),
    ],
)
def test_an_enemy_adds_its_bonus_against_the_scenes_difficulty_or_its_own(table, foe, result):
    table.fight(foe)
    table.pass_turn()
    table.attack("Барсук", 3)
    assert table.result == result


def test_an_enemy_is_out_at_a_heavy_wound(table):
    table.fight("Барсук", "Крот")
    table.wound("Барсук", MEDIUM)
    assert not table.told(Wounded)[0].out
    table.wound("Барсук", LIGHT)
    assert table.told(Wounded)[0].out
    table.pass_turn()
    assert table.refusal(Attack(table.beat, table.id("Барсук"))) == "eden.cannot_act"


def test_an_extra_is_out_at_its_first_wound_and_only_that_once(table):
    table.fight(foe("Охранник", extra=True), "Барсук")
    table.wound("Охранник", LIGHT)
    assert table.told(Wounded)[0].out
    table.wound("Охранник", LIGHT)
    assert not table.told(Wounded)[0].out


def test_nothing_waits_for_an_enemy_that_is_out(table):
    table.house(instant_wounds=False)
    table.fight(foe("Охранник", extra=True))
    table.attack("Кира", 3)
    table.attack("Бор", 3)
    table.fight("Барсук")
    table.play(Accept(table.prompts(Fate)[0].id))
    assert not table.prompts(Fate)


def test_a_table_can_have_an_enemys_wound_wait_for_the_gm_and_hold_it_up(table):
    table.house(instant_wounds=False)
    table.fight("Барсук")
    table.attack("Кира", 3)
    assert table.refusal(Accept(table.prompt(Fate).id), by="Кира") == "gm_only"
    table.pass_turn()
    assert table.refusal(Attack(table.beat, table.id("Барсук"))) == "eden.fate_first"


def test_a_hero_attacks_whom_they_picked_and_then_whoever_still_stands(table):
    table.fight("Барсук", foe("Охранник", extra=True))
    table.play(Aim(table.id("Охранник"), table.id("Кира")), by="Кира")
    table.attack("Кира", 3)
    assert table.check.target.name == "Охранник"
    assert table.refusal(Aim(table.id("Охранник"), table.id("Кира")), by="Кира") == "no_target"
    table.attack("Кира", 3)
    assert table.check.target.name == "Барсук"


def test_the_gm_picks_the_enemies_target(table):
    table.fight("Барсук")
    table.pass_turn()
    assert table.refusal(Aim(table.id("Ян")), by="Кира") == "gm_only"
    table.play(Aim(table.id("Ян")))
    table.attack("Барсук", 3)
    assert table.prompt(Fate).who.name == "Ян"


def test_the_fight_ends_when_all_enemies_are_out(table):
    table.fight("Барсук", "Крот")
    table.wound("Барсук", HEAVY)
    assert table.state.fight
    table.wound("Крот", MORTAL)
    assert (table.state.fight, table.told(FightEnded)[0].ending) == (None, "victory")


@pytest.mark.parametrize("ending", ["enemies_yield", "heroes_yield", "goal"])
def test_the_fight_ends_when_a_side_yields_or_the_goal_is_reached(table, ending):
    table.house(instant_wounds=False)
    table.fight("Барсук")
    table.announce("Барсук", LIGHT)
    table.announce("Кира", LIGHT)
    old = Attack(table.beat, table.id("Бор"))
    table.play(EndFight(ending))
    assert table.told(FightEnded)[0].ending == ending
    assert table.prompt(Fate).who.name == "Кира"
    assert table.refusal(EndFight(ending)) == table.refusal(old, by="Бор") == "no_fight"


def test_the_fight_ends_when_the_last_enemy_leaves(table):
    table.house(instant_wounds=False)
    table.fight("Барсук")
    table.announce("Барсук", LIGHT)
    table.play(RemoveEnemy(table.id("Барсук")))
    assert (table.told(FightEnded)[0].ending, table.state.prompts) == ("enemies_yield", ())


def test_the_fight_ends_with_its_scene(table):
    table.fight("Барсук")
    table.play(OpenScene())
    assert table.state.fight is None


def test_the_gm_is_asked_how_it_ends_when_nobody_can_act_even_by_overcome(table):
    table.fight("Барсук")
    table.given("Бор", wound=MORTAL)
    table.given("Ян", wound=HEAVY, stress=7)
    table.given("Кира", wound=HEAVY)
    assert not table.prompts(Stalemate)
    table.attack("Кира", 1, overcome=True)
    assert (len(table.prompts(Stalemate)), table.waits_for) == (1, {"GM"})
    table.play(EndFight("defeat"))
    assert not table.prompts(Stalemate)


def test_only_the_gm_runs_the_fight(table):
    table.fight("Барсук")
    table.pass_turn()
    enemy = table.id("Барсук")
    for command in (
        AddFoes((foe("Крот"),)),
        RemoveEnemy(enemy),
        EndFight("goal"),
        Attack(table.beat, enemy),
    ):
        assert table.refusal(command, by="Кира") == "gm_only"
