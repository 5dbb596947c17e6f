"""A game's rules are stored with the state, and read once."""

import msgspec

from bot.storage import formats
from rules.custom import CUSTOM
from tests.games.custom.shapes import GameTable, game

ROWS = ("Успех | 4+ | да | ", "Провал | иначе | нет | Стресс +1")


def test_a_table_comes_back_whole_and_shares_its_rules_with_undo():
    played = GameTable(game("Кубики: 1к6", *ROWS))
    played.rolls(2)
    stored = formats.dump(played.table)
    assert stored[1:] == msgspec.msgpack.encode(played.table)
    table = formats.load(CUSTOM, "table", stored)
    assert table == played.table
    assert formats.load(CUSTOM, "state", formats.dump(table.state)).system is table.state.system


def test_each_stored_state_has_its_own_rules():
    played = GameTable(game("Кубики: 1к6", *ROWS))
    states = [CUSTOM.start, played.state]
    played.adopts(game("Кубики: 1к8", *ROWS))
    states.append(played.state)
    assert [formats.load(CUSTOM, "state", formats.dump(state)) for state in states] == states
