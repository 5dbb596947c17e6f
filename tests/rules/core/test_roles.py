import pytest

from rules.core import roles
from rules.core.cast import Join, Rename
from rules.core.engine import awaited
from rules.core.history import undo
from rules.core.roles import AppointGm, Unseat
from rules.core.table import Actor
from rules.eden import EDEN
from tests.rules.harness import GM, RulesTable

OUTSIDER = Actor(666, "Гость")


@pytest.fixture
def table():
    return RulesTable(EDEN, "Кира", "Дым")


def test_after_a_takeover_the_old_gm_has_no_seat_and_may_join_as_a_player(table):
    table.play(Join())
    table.play(roles.take_over, by="Кира")
    assert table.table.gms == (table.players["Кира"].id,)
    assert GM.id not in table.table.members
    assert table["Мастер"].presence == "away"
    table.play(Join())
    assert table["Мастер"].here
    assert table.refusal(Unseat(table.players["Дым"].id)) == "gm_only"


def test_a_gm_unseats_a_fellow_gm_or_a_player_but_not_the_first_gm(table):
    kira, dym = (table.players[name].id for name in ("Кира", "Дым"))
    table.play(AppointGm(kira))
    assert table.refusal(Unseat(GM.id), by="Кира") == "first_gm"
    table.play(Unseat(dym), by="Кира")
    table.play(Unseat(kira))
    assert (table.table.gms, list(table.table.members)) == ((GM.id,), [GM.id])
    assert [character.presence for character in table.state.characters] == ["away", "away"]
    assert table.refusal(Unseat(kira)) == "not_a_member"
    assert table.refusal(Unseat(GM.id)) == "last_gm"


def test_a_gm_who_leaves_the_chat_keeps_the_table_only_if_there_is_no_other(table):
    table.play(roles.depart)
    assert table.table.gms == (GM.id,)
    table.play(AppointGm(table.players["Кира"].id))
    table.play(roles.depart)
    assert table.table.gms == (table.players["Кира"].id,)
    assert GM.id not in table.table.members


def test_an_imported_seat_is_dormant_until_its_owner_acts_in_the_chat(table):
    kira = table.players["Кира"]
    table.play(roles.adopt, by=OUTSIDER)
    assert list(table.table.members) == [OUTSIDER.id]
    assert table.refusal(AppointGm(kira.id), by=OUTSIDER) == "not_a_member"
    assert set(awaited(EDEN, table.table)) <= {OUTSIDER.id}
    for stranger in (Actor(kira.id, "Кира", behind_screen=True), Actor(5, "Прохожий")):
        assert roles.woken(table.table, stranger) is table.table
    table.table = roles.woken(roles.woken(table.table, kira), GM)
    assert list(table.table.members) == [OUTSIDER.id, kira.id, GM.id]
    assert table.table.gms == (OUTSIDER.id,)
    assert table.table.character_of(kira.id).name == "Кира"


def test_a_fellow_gm_wakes_as_a_gm_even_after_a_second_import(table):
    kira = table.players["Кира"]
    table.play(AppointGm(kira.id))
    table.play(roles.adopt)
    table.play(roles.adopt)
    assert table.table.gms == (GM.id,)
    assert roles.woken(table.table, kira).gms == (GM.id, kira.id)
    table.play(roles.take_over, by=OUTSIDER)
    assert roles.woken(table.table, kira).gms == (OUTSIDER.id,)


def test_undo_does_not_send_a_dormant_players_character_away(table):
    table.play(roles.adopt)
    before, number = table.state, table.table.moves
    table.play(Rename(table["Кира"].id, "Лира"))
    table.play(lambda move: undo(move, {number: ""}, before))
    assert table["Кира"].here
