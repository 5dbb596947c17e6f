import pytest

from rules.core.cast import Join, LeaveChat, Remove
from rules.core.fights import Aim
from rules.core.table import Actor
from rules.eden.checks import RollCheck
from rules.eden.combat import Attack, RemoveEnemy
from rules.eden.pressure import CallPressure, RollPressure
from rules.eden.prompts import Stalemate
from rules.eden.resist import Resist
from rules.eden.state import Wound
from rules.eden.treatment import Treat
from rules.eden.turn import PassTurn


@pytest.fixture
def table(table):
    table.fight("Барсук", "Крот")
    return table


def acted(table):
    return {table.state.fighter(one).name for one in table.state.fight.acted if table.state.fighter(one)}


def test_players_start_unless_the_gm_says_otherwise(table):
    assert (table.side, table.waits_for) == ("heroes", {"Кира", "Бор", "Ян"})
    assert table.refusal(PassTurn(table.beat), by="Кира") == "gm_only"
    table.pass_turn()
    assert (table.side, table.waits_for) == ("enemies", {"GM"})


@pytest.mark.parametrize(("die", "side"), [(3, "heroes"), (2, "enemies")])
def test_a_player_keeps_the_turn_on_a_success_and_hands_it_over_on_a_failure(table, die, side):
    table.attack("Кира", die)
    assert table.side == side


@pytest.mark.parametrize(("die", "side"), [(3, "enemies"), (2, "heroes")])
def test_so_does_an_enemy(table, die, side):
    table.pass_turn()
    table.attack("Барсук", die)
    assert table.side == side


@pytest.mark.parametrize(("die", "side"), [(6, "heroes"), (1, "enemies")])
@pytest.mark.parametrize("action", ["check", "called check", "treatment"])
def test_any_action_passes_or_keeps_the_turn(table, action, die, side):
    table.wound("Кира", Wound.LIGHT)
    if action == "check":
        table.act("Бор", die)
    elif action == "called check":
        table.play(RollCheck(table.call("Бор"), table.id("Бор")), die, by="Бор")
    else:
        table.treat("Бор", "Кира", die)
    assert (table.side, acted(table)) == (side, {"Бор"})


def test_resist_pressure_and_a_check_for_several_leave_the_turn_alone(table):
    beat = table.beat
    table.play(Resist(table.announce("Кира", Wound.LIGHT)), 1, by="Кира")
    table.play(CallPressure(5))
    table.play(RollPressure(table.newest_prompt(), table.id("Бор")), 1, by="Бор")
    table.play(RollCheck(table.call("Бор", "Ян"), table.id("Ян")), 1, by="Ян")
    assert (table.side, table.beat, acted(table)) == ("heroes", beat, set())


def test_nobody_acts_on_the_other_sides_turn(table):
    table.wound("Кира", Wound.LIGHT)
    assert table.refusal(Attack(table.beat, table.id("Барсук"))) == "eden.heroes_turn"
    table.pass_turn()
    bor = table.id("Бор")
    for command in Attack(table.beat, bor), table.action("Бор"), Treat(bor, table.id("Кира")):
        assert table.refusal(command, by="Бор") == "eden.enemies_turn"


def test_a_hero_is_moved_by_their_player_or_the_gm(table):
    for command in Attack(table.beat, table.id("Кира")), table.action("Кира"):
        assert (table.refusal(command, by="Бор"), table.refusal(command)) == ("not_yours", None)


def test_one_turn_is_never_taken_twice(table):
    kira, bor, gm = Attack(table.beat, table.id("Кира")), table.action("Бор"), PassTurn(table.beat)
    table.play(kira, 6, by="Кира")
    assert {table.refusal(button) for button in (kira, bor, gm)} == {"turn_over"}


def test_any_member_may_take_the_turn_and_the_board_knows_who_has_not(table):
    table.act("Кира", 6)
    table.act("Кира", 6)
    table.act("Ян", 6)
    assert acted(table) == {"Кира", "Ян"}
    table.act("Бор", 6)
    assert acted(table) == set()


@pytest.mark.parametrize("removed", [False, True])
def test_when_the_last_to_act_goes_nothing_waits_for_them_and_the_list_starts_again(table, removed):
    table.act("Кира", 6)
    table.act("Бор", 6)
    if removed:
        table.play(Remove(table.id("Ян")))
    else:
        table.play(LeaveChat(), by="Ян")
    assert (table.side, table.waits_for, acted(table)) == ("heroes", {"Кира", "Бор"}, set())


def test_an_enemy_removed_on_its_turn_leaves_the_turn_to_its_side(table):
    table.pass_turn()
    old = Attack(table.beat, table.id("Барсук"))
    table.play(RemoveEnemy(table.id("Барсук")))
    assert table.refusal(old) == "no_character"
    assert table.refusal(Attack(table.beat, table.id("Крот"))) is None


def test_enemies_turn_to_another_when_their_target_leaves(table):
    table.pass_turn()
    table.play(Aim(table.id("Кира")))
    table.play(LeaveChat(), by="Кира")
    table.attack("Барсук", 1)
    assert table.check.target.name == "Бор"


def test_when_everyone_leaves_the_gm_is_asked_until_someone_returns(table):
    for name in table.players:
        table.play(LeaveChat(), by=name)
    assert (len(table.prompts(Stalemate)), table.waits_for) == (1, {"GM"})
    table.play(Join(), by="Кира")
    assert table.waits_for == {"Кира"}


def test_heroes_and_enemies_join_in_the_middle_without_moving_the_turn(table):
    table.attack("Кира", 1)
    table.players["Лис"] = Actor(200, "Лис")
    table.play(Join(), by="Лис")
    table.fight("Дрон")
    table.attack("Дрон", 1)
    assert table.waits_for == {"Кира", "Бор", "Ян", "Лис"}
