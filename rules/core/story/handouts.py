"""Pictures and files that the GM hands out, kept by their Telegram file ids."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.core import limits
from rules.core.command import Command
from rules.core.data import Frozen, changed
from rules.core.events import GM, TABLE, Audience, Event, Who, hears
from rules.core.refusal import refuse
from rules.core.story.part import Part

if TYPE_CHECKING:
    from rules.core.move import AnyMove

MOST_HANDOUTS = 40


class File(Frozen):
    id: str
    # A picture has none.
    name: str = ""
    # It came under a spoiler.
    veiled: bool = False


class Handout(Frozen):
    id: int
    file: File
    text: str = ""
    shown_to: tuple[Audience, ...] = ()


class Handouts(Part):
    all: tuple[Handout, ...] = ()

    def get(self, handout: int) -> Handout:
        return next((one for one in self.all if one.id == handout), None) or refuse("no_handout")

    def seen_by(self, reader: Audience) -> list[Handout]:
        return [one for one in self.all if any(hears(reader, to) for to in (GM, *one.shown_to))]

    def without_secrets(self) -> Handouts:
        return Handouts(tuple(changed(one, shown_to=(TABLE,)) for one in self.seen_by(TABLE)))

    def is_sound(self, move: AnyMove) -> bool:
        return len(self.all) <= MOST_HANDOUTS and all(
            limits.is_file_id(one.file.id)
            and len(one.file.name) <= limits.NAME
            and len(one.text) <= limits.NOTE
            for one in self.all
        )

    @property
    def ids(self) -> list[int]:
        return [handout.id for handout in self.all]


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
        move.set_story(
            handouts=Handouts(tuple(({one.id: one for one in kept} | {handout.id: handout}).values()))
        )
        move.tell(HandedOut(to, file, text, reader and reader.who))


class RemoveHandout(Command):
    handout: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        handouts = move.story.handouts
        gone = handouts.get(self.handout)
        move.set_story(handouts=Handouts(tuple(one for one in handouts.all if one != gone)))
        move.tell(HandoutRemoved(GM))
