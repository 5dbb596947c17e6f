import pytest

from rules.core.cast import Join
from rules.core.house import ReplaceDecks
from rules.core.scenes import OpenScene
from rules.core.table import Actor
from rules.core.tracks import AddStress
from rules.eden.overload import Decide
from rules.eden.prompts import Overload


def overload(table):
    table.play(AddStress(table.id("Кира"), 9))
    return table.prompt(Overload).id


def test_at_nine_the_character_leaves_the_scene_at_once_and_holds_up_nobody(table):
    table.call("Кира", "Бор")
    overload(table)
    assert table.refusal(table.action("Кира"), by="Кира") == "eden.overloaded"
    assert table.refusal(table.action("Ян"), by="Ян") is None
    assert table.waits_for == {"Бор", "Ян"}


def test_a_companion_proposes_and_the_gm_confirms(table):
    finish = Decide(overload(table), "finish")
    table.play(finish, by="Бор")
    assert (table.prompt(Overload).proposal, table["Кира"].presence) == ("finish", "here")
    assert table.refusal(finish, by="Ян") == "eden.gm_confirms"
    table.play(finish)
    assert (table["Кира"].presence, table.refusal(finish)) == ("gone", "settled")
    assert table.refusal(Join(), by="Кира") is None


def test_neither_the_overloaded_nor_an_onlooker_chooses(table):
    rehab = Decide(overload(table), "rehab")
    assert table.refusal(rehab, by="Кира") == "eden.companions_choose"
    assert table.refusal(rehab, by=Actor(200, "Зритель")) == "eden.companions_choose"


@pytest.mark.parametrize("die", [1, 2, 3, 4])
def test_rehabilitation_clears_stress_and_leaves_1d4_different_consequences_but_no_trauma(table, die):
    table.play(Decide(overload(table), "rehab"), die)
    kira = table["Кира"]
    assert [card.deck for card in set(kira.ptsd)] == ["ptsd"] * die
    assert (kira.stress, kira.traumas, table.state.prompts) == (0, (), ())


def test_consequences_do_not_repeat_even_from_a_short_table(table):
    table.play(ReplaceDecks({"ptsd": ("Бессонница", "Тремор")}))
    table.play(Decide(overload(table), "rehab"), 4)
    assert sorted(card.text for card in table["Кира"].ptsd) == ["Бессонница", "Тремор"]


def test_the_rehabilitated_come_back_with_the_next_scene(table):
    table.play(Decide(overload(table), "rehab"), 1)
    assert not table["Кира"].can_act
    table.play(OpenScene())
    assert (table["Кира"].can_act, len(table["Кира"].ptsd)) == (True, 1)


@pytest.mark.parametrize("end", ["death", "asylum"])
def test_a_second_overload_is_the_end_and_the_gm_picks_which(table, end):
    first = overload(table)
    assert table.refusal(Decide(first, end)) == "settled"
    table.play(Decide(first, "rehab"), 1)
    table.play(OpenScene())
    second = overload(table)
    assert table.refusal(Decide(second, "rehab")) == "settled"
    assert table.refusal(Decide(second, end), by="Бор") == "gm_only"
    table.play(Decide(second, end))
    assert table["Кира"].presence == "gone"


def test_corrected_stress_withdraws_the_question(table):
    overload(table)
    table.given("Кира", stress=5)
    assert (table.prompts(Overload), table["Кира"].can_act) == ([], True)


def test_the_question_follows_a_corrected_history(table):
    table.given("Кира", rehabilitated=True)
    overload(table)
    table.given("Кира", rehabilitated=False)
    assert table.refusal(Decide(table.prompt(Overload).id, "rehab")) is None
