import pytest

from rules.core.cast import Remove, SetPresence
from rules.core.scenes import OpenScene
from rules.eden.fate import Accept, Announce, Cover, Covered, FateAvoided, FateBefell, Reword
from rules.eden.prompts import Fate
from rules.eden.resist import Resist
from rules.eden.state import Wound


def test_a_fate_is_first_announced_then_applied_once(table):
    fate = table.announce("Кира", Wound.MEDIUM)
    assert (table["Кира"].wound, table.waits_for) == (Wound.NONE, {"Кира"})
    table.play(Accept(fate), by="Кира")
    assert table["Кира"].wound is Wound.MEDIUM
    assert table.refusal(Accept(fate), by="Кира") == "settled"


def test_the_gm_announces_and_rewords_and_the_holder_or_the_gm_applies(table):
    fate = table.announce("Кира", Wound.MEDIUM)
    assert table.refusal(Announce(table.id("Бор"), Wound.LIGHT), by="Кира") == "gm_only"
    assert table.refusal(Reword(fate, Wound.LIGHT), by="Кира") == "gm_only"
    assert table.refusal(Accept(fate), by="Бор") == "not_yours"
    assert table.refusal(Accept(fate)) is None


def test_the_gm_changes_the_level_and_adds_tags_before_it_is_applied(table):
    fate = table.announce("Кира", Wound.HEAVY)
    table.play(Reword(fate, Wound.LIGHT, slows=True, hinders=True))
    table.play(Accept(fate))
    kira = table["Кира"]
    assert (kira.wound, kira.slowed, kira.hindered) == (Wound.LIGHT, True, True)


def test_the_gm_calls_a_fate_off(table):
    table.play(Reword(table.announce("Кира", Wound.HEAVY), Wound.NONE))
    assert table.told(FateAvoided)
    assert (table["Кира"].wound, table.prompts(Fate)) == (Wound.NONE, [])


def test_a_consequence_that_is_no_wound_leaves_none(table):
    table.play(Accept(table.announce("Кира", Wound.HEAVY, "сработала сигнализация")))
    assert table.told(FateBefell)[0].text == "сработала сигнализация"
    assert table["Кира"].wound is Wound.NONE


def test_a_waiting_fate_holds_up_only_its_own_character(table):
    table.announce("Кира", Wound.LIGHT)
    assert table.refusal(table.action("Кира"), by="Кира") == "eden.fate_first"
    assert table.refusal(table.action("Бор"), by="Бор") is None


def test_neither_stepping_out_nor_a_new_scene_applies_or_dodges_a_fate(table):
    fate = table.announce("Кира", Wound.LIGHT)
    table.play(SetPresence(table.id("Кира"), "out"), by="Кира")
    table.play(OpenScene())
    assert (table["Кира"].wound, table.prompt(Fate).id) == (Wound.NONE, fate)


def test_a_removed_characters_fate_goes_with_them(table):
    table.announce("Кира", Wound.LIGHT)
    table.play(Remove(table.id("Кира")))
    assert not table.prompts(Fate)


def test_an_ally_takes_the_same_fate_with_no_roll_and_may_say_how(table):
    table.play(Cover(table.announce("Кира", Wound.HEAVY), table.id("Бор"), "заслоняю собой"), by="Бор")
    assert table.told(Covered)[0].how == "заслоняю собой"
    table.play(Accept(table.prompt(Fate).id), by="Бор")
    assert (table["Кира"].wound, table["Бор"].wound) == (Wound.NONE, Wound.HEAVY)


def test_an_applied_fate_cannot_be_covered(table):
    fate = table.announce("Кира", Wound.LIGHT)
    table.play(Accept(fate))
    assert table.refusal(Cover(fate, table.id("Бор")), by="Бор") == "settled"


def test_the_first_to_tap_covers_and_a_cover_cannot_be_covered(table):
    fate = table.announce("Кира", Wound.LIGHT)
    table.play(Cover(fate, table.id("Бор")), by="Бор")
    assert table.refusal(Cover(fate, table.id("Ян")), by="Ян") == "settled"
    assert table.refusal(Accept(fate), by="Кира") == "settled"
    assert table.refusal(Cover(table.prompt(Fate).id, table.id("Ян")), by="Ян") == "eden.covered_already"


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"wound": Wound.MEDIUM}, None),
        ({"wound": Wound.HEAVY}, "eden.cannot_act"),
        ({"wound": Wound.MORTAL}, "eden.cannot_act"),
        ({"stress": 9}, "eden.overloaded"),
    ],
)
def test_only_someone_in_the_scene_who_can_act_may_cover(table, state, reason):
    table.given("Бор", **state)
    assert table.refusal(Cover(table.announce("Кира", Wound.LIGHT), table.id("Бор")), by="Бор") == reason


def test_nobody_covers_themselves_or_an_enemy_or_with_anothers_body(table):
    table.house(instant_wounds=False)
    table.fight("Барсук")
    kira, enemy = table.announce("Кира", Wound.LIGHT), table.announce("Барсук", Wound.LIGHT)
    assert table.refusal(Cover(kira, table.id("Кира")), by="Кира") == "eden.cover_allies_only"
    assert table.refusal(Cover(enemy, table.id("Бор")), by="Бор") == "eden.cover_allies_only"
    assert table.refusal(Cover(kira, table.id("Бор")), by="Кира") == "not_yours"


def test_whoever_now_holds_the_fate_may_resist_it(table):
    table.play(Cover(table.announce("Кира", Wound.LIGHT), table.id("Бор")), by="Бор")
    resist = Resist(table.prompt(Fate).id)
    assert table.refusal(resist, by="Кира") == "not_yours"
    assert table.refusal(resist, by="Бор") is None
