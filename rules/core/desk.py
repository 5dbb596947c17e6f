"""What the GM keeps behind the screen: notes, prepared scenes, whispers."""

from rules.core import limits
from rules.core.adventure.writing import put_scene, remove_scene
from rules.core.command import Command
from rules.core.events import GM, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.script import ScriptScene
from rules.core.table import Note


class Noted(Event):
    text: str


class Planned(Event):
    title: str


class Discarded(Event):
    pass


class Whispered(Event):
    who: Who
    text: str


class AddNote(Command):
    text: str

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if len(move.table.notes) >= limits.NOTES:
            refuse("too_many_notes", limit=limits.NOTES)
        note = Note(move.new_id(), limits.note(self.text))
        move.set_table(notes=(*move.table.notes, note))
        move.tell(Noted(GM, note.text))


def write_scene(scene: ScriptScene, move: AnyMove) -> None:
    put_scene(move, scene)
    move.tell(Planned(GM, scene.title))


class Discard(Command):
    """A note or a prepared scene."""

    id: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        notes = tuple(note for note in move.table.notes if note.id != self.id)
        if notes == move.table.notes and not remove_scene(move, self.id):
            refuse("settled")
        move.set_table(notes=notes)
        move.tell(Discarded(GM))


class Whisper(Command):
    character: int
    text: str

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        character = move.character(self.character)
        move.tell(Whispered(move.player_of(character), character.who, limits.note(self.text)))
