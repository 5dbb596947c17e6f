import pytest

from rules.core.house import ReplaceDecks
from rules.core.tracks import AddStress, StressChanged
from rules.eden import EDEN
from rules.eden.prompts import Overload
from rules.eden.stress import BrokeDown, ConsequenceDrawn, DrawConsequence


def rise(table, amount):
    """Adds stress, and returns the button that draws its consequence."""
    table.play(AddStress(table.id("Кира"), amount))
    return DrawConsequence(table.id("Кира"), table.told(StressChanged)[0].rise)


def draw(table, button):
    table.play(button, by="Кира")
    return table.told(ConsequenceDrawn)[0].card


@pytest.mark.parametrize("level", range(1, 8))
def test_a_rise_brings_one_consequence_for_the_present_level_however_many_cells(table, level):
    button = rise(table, level)
    assert table.refusal(button, by="Бор") == "not_yours"
    assert draw(table, button).deck == f"stress{level}"
    assert table.refusal(button, by="Кира") == "settled"


def test_every_rise_has_its_own_consequence(table):
    buttons = [rise(table, 1) for _ in range(7)]
    assert [draw(table, button).deck for button in buttons] == ["stress7"] * 7


def test_shedding_stress_brings_none(table):
    rise(table, 3)
    assert table.refusal(rise(table, -1), by="Кира") == "settled"


def test_stress_is_no_penalty(table):
    draw(table, rise(table, 7))
    table.act("Кира", 3)
    assert table.result == (3, True)


def test_no_consequence_repeats_until_its_table_runs_out(table):
    size, cards = EDEN.decks["stress1"], []
    for _ in range(size + 1):
        cards.append(draw(table, rise(table, 1)))
        rise(table, -1)
    assert len(set(cards[:size])) == size
    assert cards[-1] != cards[-2]


def test_a_table_may_write_its_own_consequences(table):
    table.play(ReplaceDecks({"stress2": ("Звон в ушах",)}))
    assert draw(table, rise(table, 2)).text == "Звон в ушах"


def test_exactly_eight_is_a_breakdown_with_an_example(table):
    rise(table, 7)
    assert not table.told(BrokeDown)
    rise(table, 1)
    assert table.told(BrokeDown)[0].card.deck == "breakdown"
    assert table["Кира"].can_act


def test_forced_stress_stops_at_nine_and_a_jump_past_eight_skips_breakdown(table):
    rise(table, 7)
    rise(table, 5)
    assert (table["Кира"].stress, table.told(BrokeDown), len(table.prompts(Overload))) == (9, [], 1)


def test_stress_stops_at_nothing(table):
    rise(table, 2)
    rise(table, -5)
    assert table["Кира"].stress == 0
    assert table.refusal(AddStress(table.id("Кира"), -1)) == "no_stress"


def test_only_the_gm_forces_stress(table):
    assert table.refusal(AddStress(table.id("Кира"), 1), by="Кира") == "gm_only"
