import pytest

from rules.core.fights import EndFight
from rules.eden.lapses import Lapsed
from rules.eden.prompts import Excess, Respite, Trauma
from rules.eden.rest import Abstain, ChooseExcess, ExcessChosen, Indulge, Rest


def long_rest(table):
    table.play(Rest(long=True))
    return Indulge(table.prompt(Respite).id, table.id("Кира"))


def overindulge(table):
    table.given("Кира", stress=1)
    table.play(long_rest(table), 6, by="Кира")
    return table.prompt(Excess).id


@pytest.mark.parametrize(("die", "left", "excess"), [(2, 1, False), (3, 0, False), (4, 0, True)])
def test_a_vice_clears_the_roll_and_clearing_more_than_was_filled_is_excess(table, die, left, excess):
    table.given("Кира", stress=3)
    table.play(long_rest(table), die, by="Кира")
    assert (table["Кира"].stress, bool(table.prompts(Excess))) == (left, excess)


def test_the_lowest_attribute_rolls_that_many_dice_and_keeps_the_highest(table):
    table.given("Кира", stress=7, body=4, mind=3, psyche=5)
    table.play(long_rest(table), 1, 5, 2, by="Кира")
    assert table["Кира"].stress == 2


def test_an_attribute_of_nothing_rolls_two_dice_and_keeps_the_lower(table):
    table.given("Кира", stress=7, mind=0)
    table.play(long_rest(table), 6, 2, by="Кира")
    assert table["Кира"].stress == 5


def test_hindrance_does_not_apply(table):
    table.given("Кира", stress=7, hindered=True)
    table.play(long_rest(table), 4, by="Кира")
    assert (table["Кира"].stress, table["Кира"].hindered) == (3, True)


def test_once_a_rest_and_not_at_no_stress(table):
    table.given("Кира", stress=7)
    table.given("Бор", stress=7)
    button = long_rest(table)
    assert table.waits_for == {"Кира", "Бор"}
    assert table.refusal(button, by="Бор") == "not_yours"
    table.play(button, 1, by="Кира")
    assert table.refusal(button, by="Кира") == "not_awaited"
    assert table.refusal(long_rest(table), by="Кира") is None


def test_an_hours_rest_is_too_short_for_a_vice(table):
    table.given("Кира", stress=3)
    table.play(Rest())
    assert not table.prompts(Respite)


def test_the_gm_calls_a_rest_and_not_in_a_fight(table):
    assert table.refusal(Rest(), by="Кира") == "gm_only"
    table.fight("Барсук")
    assert table.refusal(Rest()) == "in_a_fight"


def test_a_fight_ends_the_rest(table):
    table.given("Кира", stress=3)
    button = long_rest(table)
    table.fight("Барсук")
    assert [(e.question, e.who[0].name) for e in table.told(Lapsed)] == [("respite", "Кира")]
    assert table.waits_for == {"Кира", "Бор", "Ян"}
    table.play(EndFight("goal"))
    assert table.refusal(button, by="Кира") == "settled"


@pytest.mark.parametrize(("index", "trauma"), [(0, False), (1, True), (2, False)])
def test_the_gm_picks_a_factions_notice_a_trauma_or_lost_money(table, index, trauma):
    button = ChooseExcess(overindulge(table), index)
    assert table.refusal(button, by="Кира") == "gm_only"
    table.play(button)
    assert (bool(table.prompts(Trauma)), table.refusal(button)) == (trauma, "settled")


def test_the_gm_names_a_consequence_of_their_own(table):
    table.play(ChooseExcess(overindulge(table), text="долг перед барменом"))
    assert table.told(ExcessChosen)[0].card.text == "долг перед барменом"


def test_an_hours_rest_leaves_vice_rolls_open_and_a_player_can_decline_theirs(table):
    table.given("Кира", stress=3)
    table.given("Бор", stress=3)
    button = long_rest(table)
    table.play(Rest())
    assert table.waits_for == {"Кира", "Бор"}
    assert table.refusal(Abstain(button.prompt, button.character), by="Бор") == "not_yours"
    table.play(Abstain(button.prompt, button.character), by="Кира")
    assert (table.waits_for, table["Кира"].stress) == ({"Бор"}, 3)
