import pytest

from rules.core.cast import LeaveChat
from rules.eden.deals import AskDeal, DealStruck, DropDeal, PayDeal, PriceDeal
from rules.eden.prompts import Deal, Overload
from rules.eden.state import Wound
from tests.rules.harness import GM


def ask(table, price=0):
    table.play(AskDeal(table.id("Кира"), price, "запасной ключ"), by="Кира")
    return table.prompt(Deal).id


@pytest.mark.parametrize("price", [1, 2])
def test_a_flashback_costs_one_or_two_once_the_gm_agrees(table, price):
    deal = ask(table, price)
    assert (table["Кира"].stress, table.waits_for) == (0, {"GM"})
    table.play(PriceDeal(deal, price))
    assert (table.told(DealStruck)[0].kind, table["Кира"].stress) == ("flashback", price)
    assert table.refusal(PriceDeal(deal, price)) == "settled"


def test_the_gm_changes_the_cost_of_a_flashback_and_the_player_agrees(table):
    deal = ask(table, 1)
    assert table.refusal(PriceDeal(deal, 3)) == "out_of_range"
    table.play(PriceDeal(deal, 2))
    assert (table["Кира"].stress, table.waits_for) == (0, {"Кира"})
    table.play(PayDeal(deal, 2), by="Кира")
    assert table["Кира"].stress == 2


@pytest.mark.parametrize("price", range(1, 9))
def test_the_gm_names_the_price_of_a_bargain_from_one_to_eight(table, price):
    deal = ask(table)
    assert {table.refusal(PriceDeal(deal, wrong)) for wrong in (0, 9)} == {"out_of_range"}
    table.play(PriceDeal(deal, price))
    table.play(PayDeal(deal, price), by="Кира")
    assert (table.told(DealStruck)[0].kind, table["Кира"].stress) == ("bargain", price)
    assert table.refusal(PayDeal(deal, price), by="Кира") == "settled"


@pytest.mark.parametrize("by", ["Кира", GM])
def test_the_player_may_back_out_and_the_gm_decline_at_no_cost(table, by):
    deal = ask(table)
    table.play(PriceDeal(deal, 5))
    table.play(DropDeal(deal), by=by)
    assert (table["Кира"].stress, table.prompts(Deal)) == (0, [])


def test_nobody_names_their_own_price_or_answers_for_another(table):
    deal = ask(table, 1)
    assert table.refusal(PriceDeal(deal, 1), by="Кира") == "gm_only"
    assert table.refusal(PayDeal(deal, 1), by="Кира") == "settled"
    table.play(PriceDeal(deal, 2))
    for command in PayDeal(deal, 2), DropDeal(deal), AskDeal(table.id("Ян")):
        assert table.refusal(command, by="Бор") == "not_yours"


def test_a_button_with_an_old_price_pays_nothing(table):
    deal = ask(table)
    table.play(PriceDeal(deal, 2))
    table.play(PriceDeal(deal, 6))
    assert table.refusal(PayDeal(deal, 2), by="Кира") == "settled"


def test_one_deal_waits_at_a_time_and_not_for_someone_who_left(table):
    ask(table)
    assert table.refusal(AskDeal(table.id("Кира")), by="Кира") == "eden.deal_waiting"
    table.play(LeaveChat(), by="Кира")
    assert not table.prompts(Deal)


def test_a_spend_beyond_nine_is_refused(table):
    table.given("Кира", stress=8)
    assert table.refusal(AskDeal(table.id("Кира"), 2), by="Кира") == "eden.cannot_afford"
    assert table.refusal(PriceDeal(ask(table), 2)) == "eden.cannot_afford"


@pytest.mark.parametrize("offered", [0, 2])
def test_filling_the_ninth_cell_asks_first_and_what_it_bought_stands(table, offered):
    table.given("Кира", stress=7)
    deal = ask(table, offered)
    table.play(PriceDeal(deal, 2))
    assert table["Кира"].stress == 7
    table.play(PayDeal(deal, 2, last_cell=True), by="Кира")
    assert (len(table.told(DealStruck)), table.prompt(Overload).who.name) == (1, "Кира")


def test_a_button_drawn_before_stress_rose_does_not_overload_unasked(table):
    deal = ask(table)
    table.play(PriceDeal(deal, 4))
    table.given("Кира", stress=5)
    table.play(PayDeal(deal, 4), by="Кира")
    assert (table["Кира"].stress, table.refusal(PayDeal(deal, 4), by="Кира")) == (5, "settled")


@pytest.mark.parametrize(("wound", "reason"), [(Wound.HEAVY, None), (Wound.MORTAL, "eden.cannot_act")])
def test_a_deal_is_no_action_but_is_not_for_those_out_of_play(table, wound, reason):
    table.wound("Кира", wound)
    assert table.refusal(AskDeal(table.id("Кира")), by="Кира") == reason
