"""The GM's notes."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.ui.buttons import Go, go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.texts import short
from bot.ui.view import AnyView
from rules.core.desk import AddNote, Discard
from rules.core.refusal import refuse
from rules.core.table import Note

flow = Flow("notes")


class Notes(StatesGroup):
    all = State()
    note = State()
    new = State()
    discard = State()


@flow.message(ChatCommand("note", "private"))
async def note_typed(_: Message, arguments: str, view: AnyView, prose: Prose) -> Next:
    if arguments and not view.actor.behind_screen:
        refuse("said_in_public")
    return AddNote(prose(arguments)) if arguments else go(Notes.all)


@flow.step(Notes.all)
def all_notes(view: AnyView) -> Page:
    view.gm_secret()
    notes = [
        view.to("button.note", go(Notes.note, note.id), text=short(note.text.split("\n")[0], 36))
        for note in view.table.notes
    ]
    pictures = view.to("button.handouts", Go("Handouts:all")) if view.state.story.handouts.all else None
    return Page([view.t("notes.title")], [*notes, pictures], finish=view.to("button.add", Notes.new))


@flow.step(Notes.note)
def one_note(view: AnyView, note: int) -> Page:
    return Page(
        [view.t("note", text=_find(view, note).text)], [view.to("button.discard", go(Notes.discard, note))]
    )


@flow.step(Notes.discard)
def discard(view: AnyView, note: int) -> Page:
    asked = view.t("discard.sure", text=short(_find(view, note).text, 100))
    return Page([asked], [view.do("button.delete_for_good", Discard(note), go(Notes.all))])


@flow.step(Notes.new)
def new_note(view: AnyView) -> Page:
    view.gm_secret()
    return Page([view.t("ask.note")], asks=True)


@flow.message(Notes.new, Answer())
async def take_note(_: Message, text: str, prose: Prose) -> Next:
    return Onward(AddNote(prose(text)), go(Notes.all))


def _find(view: AnyView, note_id: int) -> Note:
    view.gm_secret()
    return next((note for note in view.table.notes if note.id == note_id), None) or refuse("settled")
