"""The GM's notes."""

from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Page, Step, short
from bot.ui.view import Menu
from rules.core import by_id, refuse
from rules.core.desk import AddNote, Discard, Discarded, Noted
from rules.core.table import Note

flow = Flow()
flow.events(Noted, Discarded, role="aside")

# What else is kept with them.
NOTES = Menu()


@flow.command("note", "private")
async def note_typed(req: Request, arguments: str) -> Next:
    if arguments and not req.view.actor.behind_screen:
        refuse("said_in_public")
    return AddNote(req.prose(arguments)) if arguments else all_notes()


@flow.secret_step
def all_notes(view: AnyView) -> Page:
    offered = [*(to_note(view, note, one_note(note.id)) for note in view.table.notes), *view.offered(NOTES)]
    return Page([view.t("notes.title")], offered, finish=view.to("button.add", new_note()))


@flow.step
def one_note(view: AnyView, note: int) -> Page:
    text = view.t("note", text=_find(view, note).text)
    return Page([text], [view.to("button.discard", discard_note(note))])


@flow.step
def discard_note(view: AnyView, note: int) -> Page:
    asked = view.t("discard.sure", text=short(_find(view, note).text, 100))
    return Page([asked], [view.do("button.delete_for_good", Discard(note), all_notes())])


@flow.secret_step
def new_note(view: AnyView) -> Page:
    return Page([view.t("ask.note")], asks=True)


@flow.answer(new_note)
async def take_note(req: Request, text: str) -> Next:
    return req.onward(AddNote(req.prose(text)), all_notes())


def to_note(view: AnyView, note: Note, step: Step) -> Button:
    return view.to("button.note", step, text=short(note.text.split("\n")[0], 36))


def _find(view: AnyView, note_id: int) -> Note:
    view.gm_secret()
    return by_id(view.table.notes, note_id) or refuse("settled")
