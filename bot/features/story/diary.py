"""A player's private notes. They are drawn only in that player's own chat."""

from collections.abc import Sequence

from aiogram.dispatcher.event.bases import skip

from bot.features.desk.notes import to_note
from bot.features.story.hub import STORY, players_secret
from bot.features.tables.choosing import other_seats
from bot.features.tables.opening import send_notes
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Offered, Page
from bot.ui.buttons import Then
from bot.ui.cards import REACTIONS
from rules.core import Event, by_id, refuse
from rules.core.diaries import DiaryErased, DiaryWritten, EraseDiary, UndoDiary, WriteDiary
from rules.core.table import Diary

flow = Flow()


def _diary(view: AnyView) -> Diary:
    return view.table.diaries.get(view.actor.id, Diary())


def _undo(view: AnyView, then: Then) -> Button | None:
    return view.do("button.diary_undo", UndoDiary(_diary(view).last_move), then)


@flow.handles("/note", place=-1)
async def note_typed(req: Request, arguments: str) -> Next:
    if not req.table or (req.view.by_gm and not req.table.solo):
        skip()
    if arguments and not req.origin.in_private:
        refuse("said_in_public")
    if any(req.origin.user in other.gms and not other.solo for other in await other_seats(req)):
        refuse("which_table")
    return WriteDiary(req.prose(arguments)) if arguments else my_notes()


@flow.handles("/undo", place=-1)
async def undo_typed(req: Request, _: str) -> Next:
    """In private, if a note is the last thing that has changed at the table."""
    diary = _diary(req.view) if req.table and req.origin.in_private else skip()
    is_last = diary.touched and diary.last_move == req.view.table.moves - 1
    return UndoDiary(diary.last_move) if is_last else skip()


@flow.step
def my_notes(view: AnyView) -> Page:
    players_secret(view)
    notes = [to_note(view, note, my_note(note.id)) for note in _diary(view).notes]
    offered = [*notes, _undo(view, "stay"), view.to("button.diary_file", send_diary()) if notes else None]
    return Page([view.t("diary.title")], offered, finish=view.to("button.add", new_own_note()))


@flow.step
def my_note(view: AnyView, note: int) -> Page:
    players_secret(view)
    found = by_id(_diary(view).notes, note) or refuse("settled")
    return Page([view.t("note", text=found.text)], [view.do("button.discard", EraseDiary(note), my_notes())])


@flow.step
def new_own_note(view: AnyView) -> Page:
    players_secret(view)
    return Page([view.t("ask.diary")], asks=True)


@flow.answer(new_own_note)
async def take_note(req: Request, text: str) -> Next:
    return req.onward(WriteDiary(req.prose(text)), my_notes())


@flow.action
async def send_diary(req: Request) -> None:
    view = req.view
    notes = _diary(view).notes or refuse("settled")
    send_notes(req.reply, view.actor.id, notes, view.t("diary.title"))


flow.events(DiaryWritten, DiaryErased, role="aside")


@flow.adds(STORY, 76)
def in_story(view: AnyView) -> Offered:
    """A player who becomes a GM keeps theirs. In the group nothing may show whether there are any."""
    plays = view.table.character_of(view.actor.id) or (view.actor.behind_screen and _diary(view).notes)
    yield view.to("button.diary", my_notes()) if plays or not view.by_gm else None


@flow.adds(REACTIONS, 76)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    if any(event.private for event in events):
        yield view.to("button.diary", my_notes())
        yield _undo(view, None)
