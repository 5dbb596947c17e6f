import pytest

from rules.eden.checks import SetDifficulty
from rules.eden.fate import Accept, Cover, FateBefell
from rules.eden.prompts import Fate, Overload
from rules.eden.resist import BuyDown, LastCellAsked, Resist
from rules.eden.state import AGILITY, Wound

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


def resist(table, level, *faces, text="", **options):
    fate = table.announce("Кира", level, text)
    table.play(Resist(fate, **options), *faces, by="Кира")
    return fate


@pytest.mark.parametrize(
    ("level", "left", "price"), [(MORTAL, HEAVY, 2), (HEAVY, MEDIUM, 2), (MEDIUM, LIGHT, 1), (LIGHT, NONE, 1)]
)
def test_each_step_has_its_listed_price(table, level, left, price):
    table.play(BuyDown(resist(table, level, 3), 1), by="Кира")
    assert (table["Кира"].wound, table["Кира"].stress) == (left, price)


def test_mortal_danger_bought_down_to_nothing_costs_six(table):
    table.play(BuyDown(resist(table, MORTAL, 3), 4), by="Кира")
    assert (table["Кира"].wound, table["Кира"].stress) == (NONE, 6)


def test_with_the_setting_every_step_costs_one(table):
    table.house(resist_flat=True)
    table.play(BuyDown(resist(table, MORTAL, 3), 4), by="Кира")
    assert table["Кира"].stress == 4


def test_mortal_danger_bought_down_gives_no_trauma(table):
    table.play(BuyDown(resist(table, MORTAL, 3), 1), by="Кира")
    assert (table.state.prompts, table["Кира"].traumas) == ((), ())


def test_a_failure_buys_one_step(table):
    fate = resist(table, HEAVY, 2)
    assert [table.refusal(BuyDown(fate, steps), by="Кира") for steps in (1, 2)] == [None, "out_of_range"]


def test_the_steps_that_a_failure_buys_are_a_setting(table):
    table.house(resist_failure_steps=2)
    fate = resist(table, HEAVY, 2)
    assert [table.refusal(BuyDown(fate, steps), by="Кира") for steps in (2, 3)] == [None, "out_of_range"]


def test_a_failure_that_buys_nothing_is_not_told_to_roll_first(table):
    table.house(resist_failure_steps=0)
    assert table.refusal(BuyDown(resist(table, HEAVY, 2), 1), by="Кира") == "eden.resisted_already"


def test_the_check_comes_first_and_there_is_one_try_a_fate(table):
    fate = table.announce("Кира", HEAVY)
    assert table.refusal(BuyDown(fate, 1), by="Кира") == "eden.resist_first"
    table.play(Resist(fate), 1, by="Кира")
    assert table.refusal(Resist(fate), by="Кира") == "eden.resisted_already"


def test_a_cover_brings_no_second_try_and_inherits_no_steps(table):
    table.play(Cover(resist(table, HEAVY, 6), table.id("Бор")), by="Бор")
    fate = table.prompt(Fate).id
    assert table.refusal(Resist(fate), by="Бор") == "eden.resisted_already"
    assert table.refusal(BuyDown(fate, 1), by="Бор") == "eden.resisted_already"


def test_only_the_holder_buys_and_only_once(table):
    button = BuyDown(resist(table, HEAVY, 6), 1)
    assert table.refusal(button, by="Бор") == "not_yours"
    table.play(button, by="Кира")
    assert table.refusal(button, by="Кира") == "settled"


def test_nothing_has_to_be_bought(table):
    table.play(Accept(resist(table, HEAVY, 6)), by="Кира")
    assert (table["Кира"].wound, table["Кира"].stress) == (HEAVY, 0)


def test_it_is_a_check_against_the_scenes_difficulty_with_a_skill_and_a_push_if_wanted(table):
    table.play(SetDifficulty(5))
    resist(table, HEAVY, 1, 2, skill=AGILITY, push=True)
    assert (table.result, table["Кира"].stress) == ((4, False), 2)


def test_it_works_with_a_heavy_wound_at_minus_two(table):
    table.wound("Кира", HEAVY)
    resist(table, HEAVY, 4)
    assert (table.result, table["Кира"].overcame) == ((2, False), False)


def test_someone_in_mortal_danger_is_out_of_play_and_cannot_resist(table):
    table.wound("Кира", MORTAL)
    assert table.refusal(Resist(table.announce("Кира", LIGHT)), by="Кира") == "eden.cannot_act"


def test_softening_comes_before_wounds_add_up(table):
    table.wound("Кира", LIGHT)
    table.play(BuyDown(resist(table, HEAVY, 6), 1), by="Кира")
    assert table["Кира"].wound is MEDIUM


@pytest.mark.parametrize(
    ("held", "incoming", "helpful"),
    [(NONE, HEAVY, [1, 2, 3]), (LIGHT, HEAVY, [1, 3]), (MEDIUM, HEAVY, [3]), (HEAVY, MORTAL, [2])],
)
def test_stress_that_would_leave_the_same_wound_cannot_be_spent(table, held, incoming, helpful):
    table.given("Кира", **{"wound": held} if held else {})
    fate = resist(table, incoming, 6)
    assert [n for n in range(1, 5) if not table.refusal(BuyDown(fate, n), by="Кира")] == helpful


def test_there_is_no_roll_when_no_purchase_could_help(table):
    table.given("Кира", wound=HEAVY)
    table.given("Бор", wound=MEDIUM, stress=7)
    assert table.refusal(Resist(table.announce("Кира", MEDIUM)), by="Кира") == "eden.same_wound"
    assert table.refusal(Resist(table.announce("Бор", HEAVY)), by="Бор") == "eden.cannot_afford"


def test_waiting_fates_are_settled_oldest_first(table):
    older, newer = table.announce("Кира", LIGHT), table.announce("Кира", MEDIUM)
    assert table.refusal(Accept(newer)) == table.refusal(Resist(newer)) == "eden.older_fate_first"
    table.play(Accept(older))
    table.play(Accept(newer))
    assert table["Кира"].wound is MEDIUM


def test_a_consequence_that_is_no_wound_is_bought_down_on_the_same_scale(table):
    table.play(BuyDown(resist(table, HEAVY, 6, text="тревога"), 2), by="Кира")
    assert table.told(FateBefell)[0].level is LIGHT
    assert (table["Кира"].wound, table["Кира"].stress) == (NONE, 3)


def test_a_spend_beyond_nine_is_refused(table):
    table.given("Кира", stress=6)
    assert table.refusal(BuyDown(resist(table, MORTAL, 6), 2), by="Кира") == "eden.cannot_afford"


def test_there_is_no_roll_when_not_one_step_can_be_paid_for(table):
    table.given("Кира", stress=8)
    assert table.refusal(Resist(table.announce("Кира", HEAVY)), by="Кира") == "eden.cannot_afford"


def test_filling_the_ninth_cell_asks_first_and_what_it_bought_stands(table):
    table.given("Кира", stress=7)
    fate = resist(table, MEDIUM, 6)
    table.play(BuyDown(fate, 2), by="Кира")
    assert (len(table.told(LastCellAsked)), table["Кира"].stress) == (1, 7)
    table.play(BuyDown(fate, 2, sure=True), by="Кира")
    assert (table["Кира"].wound, table["Кира"].stress) == (NONE, 9)
    assert table.prompt(Overload).who.name == "Кира"


def test_a_doubled_tap_neither_answers_the_warning_nor_repeats_it(table):
    table.given("Кира", stress=7)
    button = BuyDown(resist(table, MEDIUM, 6), 2)
    table.play(button, by="Кира")
    assert table.refusal(button, by="Кира") == "no_change"
