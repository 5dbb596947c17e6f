import pytest

from rules.core.cast import Join, LeaveChat, SetPresence
from rules.core.checks import Call
from rules.core.companions import AddCompanion, TakeLead
from rules.core.engine import awaited
from rules.eden import EDEN
from rules.western import WESTERN
from tests.rules.harness import RulesTable


@pytest.fixture(params=[EDEN, WESTERN], ids=lambda game: game.key)
def table(request):
    table = RulesTable(request.param, "Кира", "Дым")
    table.play(AddCompanion(table["Кира"].id, "Дрон"), by="Кира")
    return table


def main(table):
    return table.table.character_of(table.players["Кира"].id)


def test_a_companions_check_waits_for_its_player(table):
    table.play(Call((table["Дрон"].id,)))
    assert awaited(table.game, table.table) == (table.players["Кира"].id,)
    assert main(table).name == "Кира"


def test_a_companion_leaves_and_returns_with_its_player(table):
    table.play(LeaveChat(), by="Кира")
    assert table["Дрон"].presence == "away"
    table.play(Join(), by="Кира")
    assert table["Дрон"].here


def test_a_companion_can_take_the_lead_and_outlive_the_hero(table):
    assert table.refusal(TakeLead(table["Дрон"].id), "Дым") == "not_yours"
    table.play(TakeLead(table["Дрон"].id), by="Кира")
    assert (main(table).name, table["Кира"].companion) == ("Дрон", True)
    table.play(SetPresence(table["Дрон"].id, "gone"))
    assert main(table) is None
    table.play(TakeLead(table["Кира"].id), by="Кира")
    assert main(table).name == "Кира"


def test_refusals(table):
    kira = table["Кира"].id
    assert table.refusal(AddCompanion(kira, "Пёс"), "Дым") == "not_yours"
    assert table.refusal(AddCompanion(table["Дрон"].id, "Пёс"), "Кира") == "companion_needs_player"
    table.play(AddCompanion(kira, "Пёс"))
    assert table.refusal(AddCompanion(kira, "Кот"), "Кира") == "too_many_companions"
