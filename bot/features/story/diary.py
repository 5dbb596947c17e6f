"""A player's private notes. They are drawn only in that player's own chat."""

from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.story.hub import Thing, players_secret
from bot.features.tables.choosing import other_seats
from bot.features.tables.opening import send_notes
from bot.ui.buttons import Action, Button, Then, go
from bot.ui.caller import Caller
from bot.ui.feature import Offered
from bot.ui.filters import Answer, ChatCommand, Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from bot.ui.texts import short
from bot.ui.view import AnyView
from rules.core.diaries import DiaryErased, DiaryWritten, EraseDiary, UndoDiary, WriteDiary
from rules.core.events import Event
from rules.core.refusal import refuse
from rules.core.table import Diary

flow = Flow("diary")


class MyNotes(StatesGroup):
    all = State()
    note = State()
    new = State()


class SendDiary(Action):
    pass


class DiaryInChat(Thing):
    flows = (flow,)
    asides = (DiaryWritten, DiaryErased)

    def entry(self, view: AnyView) -> Button | None:
        """A player who becomes a GM keeps theirs. In the group nothing may show whether there are any."""
        plays = view.table.character_of(view.actor.id) or (view.actor.behind_screen and _diary(view).notes)
        return view.to("button.diary", MyNotes.all) if plays or not view.by_gm else None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        if any(event.private for event in events):
            yield view.to("button.diary", MyNotes.all)
            yield _undo(view, None)


def _diary(view: AnyView) -> Diary:
    return view.table.diaries.get(view.actor.id, Diary())


def _undo(view: AnyView, then: Then) -> Button | None:
    return view.do("button.diary_undo", UndoDiary(_diary(view).last_move), then)


async def _by_player(_: Message, view: AnyView) -> bool:
    return bool(view.table_if_any) and not view.by_gm


async def _wrote_last(_: Message, view: AnyView, caller: Caller) -> bool:
    table = view.table_if_any
    return bool(
        table
        and caller.origin.in_private
        and _diary(view).touched
        and _diary(view).last_move == table.moves - 1
    )


@flow.message(ChatCommand("note", "private"), _by_player)
async def note_typed(_: Message, arguments: str, caller: Caller, prose: Prose) -> Next:
    if arguments and not caller.origin.in_private:
        refuse("said_in_public")
    if any(caller.origin.user in other.gms for other in await other_seats(caller)):
        refuse("which_table")
    return WriteDiary(prose(arguments)) if arguments else go(MyNotes.all)


@flow.message(ChatCommand("undo"), _wrote_last)
async def undo_typed(_: Message, view: AnyView) -> Next:
    return UndoDiary(_diary(view).last_move)


@flow.step(MyNotes.all)
def all_notes(view: AnyView) -> Page:
    players_secret(view)
    notes = [
        view.to("button.note", go(MyNotes.note, note.id), text=short(note.text.split("\n")[0], 36))
        for note in _diary(view).notes
    ]
    download = view.to("button.diary_file", SendDiary()) if notes else None
    return Page(
        [view.t("diary.title")],
        [*notes, _undo(view, "stay"), download],
        finish=view.to("button.add", MyNotes.new),
    )


@flow.step(MyNotes.note)
def one_note(view: AnyView, note: int) -> Page:
    players_secret(view)
    found = next((one for one in _diary(view).notes if one.id == note), None) or refuse("settled")
    return Page(
        [view.t("note", text=found.text)], [view.do("button.discard", EraseDiary(note), go(MyNotes.all))]
    )


@flow.step(MyNotes.new)
def new_note(view: AnyView) -> Page:
    players_secret(view)
    return Page([view.t("ask.diary")], asks=True)


@flow.message(MyNotes.new, Answer())
async def take_note(_: Message, text: str, prose: Prose) -> Next:
    return Onward(WriteDiary(prose(text)), go(MyNotes.all))


@flow.callback_query(Picked(SendDiary))
async def download(_: CallbackQuery, view: AnyView, reply: Reply) -> None:
    send_notes(
        reply, view.actor.id, _diary(view) if _diary(view).notes else refuse("settled"), view.t("diary.title")
    )
