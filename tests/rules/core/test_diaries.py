from rules.core.diaries import NOTES_EACH, EraseDiary, UndoDiary, WriteDiary
from rules.core.events import GM, TABLE, seen_by
from rules.eden import EDEN
from tests.rules.harness import RulesTable


def diary(table):
    return table.table.diaries[table.players["Кира"].id]


def test_only_the_writer_hears_of_a_note_and_it_is_no_step_for_the_gms_undo():
    table = RulesTable(EDEN, "Кира", "Дым")
    undoable = table.table.undoable
    table.play(WriteDiary("Дым врёт"), by="Кира")
    readers = (TABLE, GM, *(player.id for player in table.players.values()))
    assert [len(seen_by(reader, table.events)) for reader in readers] == [0, 0, 1, 0]
    assert table.table.undoable == undoable
    assert table.refusal(EraseDiary(diary(table).notes[0].id)) == "settled"


def test_the_owner_undoes_step_by_step_and_a_stale_undo_does_nothing():
    table = RulesTable(EDEN, "Кира")
    for text in ("раз", "два"):
        table.play(WriteDiary(text), by="Кира")
    table.play(EraseDiary(diary(table).notes[0].id), by="Кира")
    for left in (["раз", "два"], ["раз"], []):
        undo = UndoDiary(diary(table).last_move)
        table.play(undo, by="Кира")
        assert [note.text for note in diary(table).notes] == left
        assert table.refusal(undo, "Кира")


def test_the_limit():
    table = RulesTable(EDEN, "Кира")
    for n in range(NOTES_EACH):
        table.play(WriteDiary(str(n)), by="Кира")
    assert table.refusal(WriteDiary("ещё"), "Кира") == "too_many_notes"
