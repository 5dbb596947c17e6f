import msgspec
import pytest

from rules.core.cast import Join
from rules.core.fields import SetValue
from rules.core.fights import AddFoes, EndFight
from rules.core.scenes import OpenScene
from rules.core.table import Actor
from rules.western.prompts import Shop
from rules.western.sheets import ClearEffects
from rules.western.state import ATTRIBUTES, Side, Stance, Weapon
from rules.western.table import Western
from tests.rules.foes import recruit
from tests.rules.western.conftest import FAIL, HIGH, LOW, MID, PASS


@pytest.mark.parametrize("name", ["Кира", "Джо"])
def test_attributes_start_at_8_and_grit_at_2(table, name):
    assert [getattr(table[name], attribute) for attribute in ATTRIBUTES] == [8] * 6
    assert table[name].grit == 2


def test_a_table_can_start_its_sheets_elsewhere(table):
    table.house(attribute=11, grit=4)
    table.play(Join("Ян"), by=Actor(7, "Ян"))
    assert (table["Ян"].character, table["Ян"].aim, table["Ян"].grit) == (11, 11, 4)
    assert table["Кира"].character == 8


@pytest.mark.parametrize(
    ("now", "reason"), [(0, "out_of_range"), (1, None), (20, None), (21, "out_of_range")]
)
def test_attributes_run_from_1_to_20(table, now, reason):
    assert table.refusal(SetValue(table.id("Кира"), "aim", now)) == reason


def test_by_default_one_stands_in_the_open_with_a_firearm(table):
    kira = table["Кира"]
    assert (kira.stance, kira.weapon) == (Stance.OPEN, Weapon.FIREARM)


def test_a_position_is_kept_until_changed(fight):
    fight.set("Кира", stance=Stance.COVER)
    fight.end_turn()
    assert fight["Кира"].stance is Stance.COVER


@pytest.mark.parametrize("value", ["aim", "grit", "weapon"])
def test_players_set_their_own_abilities_and_weapon(table, value):
    command = SetValue(table.id("Кира"), value, 1)
    assert table.refusal(command, by="Кира") is None
    assert table.refusal(command, by="Бор") == "not_yours"


@pytest.mark.parametrize(
    "value",
    ["stress", "nice", "damnit", "fatigue", "shock", "load", "tired", "winded", "exhausted", "knocked_out"],
)
def test_only_the_gm_sets_counters_tokens_and_tags(table, value):
    assert table.refusal(SetValue(table.id("Кира"), value, 1), by="Кира") == "gm_only"
    table.set("Кира", **{value: 1})
    assert getattr(table["Кира"], value) == 1


def test_a_gang_joins_at_once_each_with_its_own_values(table):
    table.play(AddFoes((recruit("Сэм", Side.FOES, {"aim": 12}), recruit("Сэм", Side.POSSE, {"weapon": 1}))))
    assert (table["Сэм"].aim, table["Сэм"].side) == (12, Side.FOES)
    assert (table["Сэм 2"].weapon, table["Сэм 2"].side) == (Weapon.BLADE, Side.POSSE)


@pytest.mark.parametrize("value", ["panic", "side", "luck"])
def test_a_recruit_with_a_value_that_no_new_sheet_takes_is_refused(table, value):
    assert table.refusal(AddFoes((recruit("Сэм", Side.FOES, {value: 1}),))) == "settled"


def test_the_gm_can_clear_effects_and_give_the_action_back(fight):
    fight.play(fight.recover("Кира"), *LOW)
    fight.buy("deaf")
    fight.play(ClearEffects(fight.id("Кира")))
    assert not fight["Кира"].effects
    assert fight.refusal(fight.action("Кира")) is None


def test_nice_keeps_until_the_scene_ends_and_stress_beyond_it(fight):
    fight.set("Кира", stress=5)
    fight.play(fight.action("Кира"), *HIGH)
    fight.end_turn()
    fight.play(EndFight())
    assert fight["Кира"].nice == 4
    fight.play(OpenScene())
    assert (fight["Кира"].nice, fight["Кира"].stress) == (0, 5)


@pytest.mark.parametrize("gm_names_wounds", [False, True])
def test_a_fight_in_full_swing_survives_storage(fight, gm_names_wounds):
    if gm_names_wounds:
        fight.house(shots_wound=False)
    fight.corner("Бор")
    fight.play(fight.shot("Джо", "Кира"), *MID, PASS)
    assert msgspec.json.decode(msgspec.json.encode(fight.state), type=Western) == fight.state
    fight.confront("Билл", "menace")
    fight.refuse_stress(FAIL)
    fight.confront("Билл", "back", against="Кира")
    fight.play(fight.rally("Кира", "Бор"), *MID)
    fight.take("look")
    assert fight.prompt(Shop).picks
    assert msgspec.json.decode(msgspec.json.encode(fight.state), type=Western) == fight.state


@pytest.mark.parametrize(
    ("condition", "reason"), [("panic", "western.panicking"), ("knocked_out", "western.knocked_out")]
)
def test_only_the_gm_moves_one_who_has_no_control(fight, condition, reason):
    fight.set("Кира", **{condition: True})
    assert fight.refusal(fight.go("Кира", 5), by="Кира") == reason
    assert fight.refusal(SetValue(fight.id("Кира"), "weapon", 1), by="Кира") == reason
    fight.put("Кира", 5)
    assert fight.at("Кира") == 5


def test_a_villain_named_in_two_scenes_keeps_one_sheet(fight):
    fight.recruit("Бандит 1", aim=12)
    fight.set("Билл", aim=12)
    for name, harm in (("Бандит 1", "light"), ("Джо", "light"), ("Билл", "heavy")):
        fight.harm(name, harm)
    fight.play(OpenScene())
    for name in ("джо", "Билл", "Бандит 1"):
        fight.recruit(name)
    assert len(fight.state.characters) == len(fight.state.standing) == 5
    sheets = [(fight[name].aim, fight[name].wounds) for name in ("Джо", "Билл", "Бандит 1")]
    assert sheets == [(8, 1), (12, 0), (8, 0)]
