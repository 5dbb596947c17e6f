"""Pictures and files that the GM hands out, kept by their Telegram file ids."""

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import GM, TABLE, Audience, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import MOST_HANDOUTS, File, Handout


class HandedOut(Event):
    file: File
    text: str = ""
    # The character whose player gets it.
    reader: Who | None = None


class HandoutRemoved(Event):
    pass


class HandOut(Command):
    """To one character's player, to the table, or with neither, kept behind the screen."""

    file: File
    text: str = ""
    character: int = 0
    to_table: bool = False

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        file = File(
            limits.file_id(self.file.id), limits.phrase(self.file.name, limits.NAME), self.file.veiled
        )
        text, kept = self.text and limits.note(self.text), move.story.handouts.all
        # The same whisper for a second player is one handout.
        handout = next((one for one in kept if (one.file, one.text) == (file, text)), None)
        if not handout and len(kept) >= MOST_HANDOUTS:
            refuse("too_many_handouts", limit=MOST_HANDOUTS)
        handout = handout or Handout(move.new_id(), file, text)
        to: Audience = TABLE if self.to_table else GM
        reader = move.character(self.character) if self.character else None
        if reader:
            to = move.player_of(reader)
        handout = changed(handout, shown_to=tuple(dict.fromkeys((*handout.shown_to, to))))
        move.set_story(handouts=move.story.handouts.put(handout))
        move.tell(HandedOut(to, file, text, reader and reader.who))


class RemoveHandout(Command):
    handout: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        handouts = move.story.handouts
        move.set_story(handouts=handouts.without(handouts.get(self.handout)))
        move.tell(HandoutRemoved(GM))
