"""A player's private notes. They are outside the state, so only their owner can undo them."""

from itertools import count

from rules.core import limits
from rules.core.command import Command
from rules.core.data import by_id, changed
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.table import AnyTable, Diary, Note

NOTES_EACH = 20
UNDO_DEPTH = 5


class DiaryWritten(Event):
    text: str

    private = True


class DiaryErased(Event):
    text: str

    private = True


class WriteDiary(Command):
    text: str

    def play(self, move: AnyMove) -> None:
        if len(_diary(move).notes) >= NOTES_EACH:
            refuse("too_many_notes", limit=NOTES_EACH)
        note = Note(move.new_id(), limits.note(self.text))
        _toggle(move, note, (*_diary(move).touched, note))


class EraseDiary(Command):
    note: int

    def play(self, move: AnyMove) -> None:
        diary = _diary(move)
        note = by_id(diary.notes, self.note) or refuse("settled")
        _toggle(move, note, (*diary.touched, note))


class UndoDiary(Command):
    # The move that last changed the diary.
    move: int

    def play(self, move: AnyMove) -> None:
        diary = _diary(move)
        if not diary.touched or diary.last_move != self.move:
            refuse("settled" if diary.touched else "nothing_to_undo")
        _toggle(move, diary.touched[-1], diary.touched[:-1])


def _diary(move: AnyMove) -> Diary:
    if move.actor.id not in move.table.members:
        refuse("join_first")
    return move.table.diaries.get(move.actor.id, Diary())


def _toggle(move: AnyMove, note: Note, history: tuple[Note, ...]) -> None:
    """Erases the note if it is there, and otherwise puts it in its place."""
    owner = move.actor.id
    notes = tuple(sorted({*_diary(move).notes} ^ {note}, key=lambda one: one.id))
    diary = Diary(notes, touched=history[-UNDO_DEPTH:], last_move=move.table.moves)
    move.set_table(diaries={**move.table.diaries, owner: diary})
    move.tell(DiaryWritten(owner, note.text) if note in notes else DiaryErased(owner, note.text))


def with_diaries(table: AnyTable, *others: AnyTable) -> AnyTable:
    """A new table takes over the notes of those that it follows, under ids of its own."""
    texts: dict[int, dict[str, None]] = {}
    for other in others:
        for user, diary in other.diaries.items():
            texts.setdefault(user, {}).update(dict.fromkeys(note.text for note in diary.notes))
    ids = count(table.serial + 1)
    diaries = {user: Diary(tuple(Note(next(ids), text) for text in kept)) for user, kept in texts.items()}
    return changed(table, diaries=diaries, serial=next(ids) - 1)
