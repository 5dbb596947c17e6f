"""Taking a move back, and showing a hidden roll."""

from functools import partial

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.ui.buttons import Action
from bot.ui.caller import Caller
from bot.ui.cards import headline
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core import history
from rules.core.events import GM, TABLE, seen_by
from rules.core.refusal import refuse

flow = Flow("undo")


class Undo(Action):
    move: int


class Reveal(Action):
    move: int
    once = True


class Undoing(StatesGroup):
    last = State()


@flow.step(Undoing.last)
def last(view: AnyView) -> Page:
    """For a button that may be tapped long after it was drawn."""
    number = view.table.undoable[-1] if view.table.undoable else 0
    history.check_undo(view.rules, number)
    return Page([view.t("undo.sure")], [view.to("button.undo", Undo(number))])


@flow.message(ChatCommand("undo"))
async def undo_last(_: Message, view: AnyView, caller: Caller) -> Next:
    undoable = view.table.undoable
    caller.person()
    return await _undo(Undo(undoable[-1] if undoable else 0), view, caller)


@flow.callback_query(Picked(Undo))
async def undo(_: CallbackQuery, button: Undo, view: AnyView, caller: Caller) -> Next:
    return await _undo(button, view, caller)


async def _undo(button: Undo, view: AnyView, caller: Caller) -> Next:
    table, tables = view.table, caller.tables
    history.check_undo(view.rules, button.move)
    before, entry = await tables.before_move(table, button.move), await tables.entry(table, button.move)
    if not (before and entry):
        refuse("not_the_last_move")
    told = headline(view.catalog.group_view(table), seen_by(TABLE, entry.events))
    return partial(history.undo, number=button.move, before=before, headline=told)


@flow.callback_query(Picked(Reveal))
async def reveal(_: CallbackQuery, button: Reveal, view: AnyView, caller: Caller) -> Next:
    """A roll that the GM has amended since is shown as it stands now."""
    view.rules.gm_only()
    table, number = view.table, button.move
    entry = await caller.tables.entry(table, number) or refuse("nothing_to_reveal")
    if rolls := {event.amendable for event in entry.events if event.to == GM} - {0}:
        async for later, other in caller.tables.journal(table, number + 1):
            amended = {event.amendable for event in other.events if event.to == GM}
            if rolls <= amended and not table.is_undone(later):
                number, entry = later, other
    return partial(history.reveal, number=number, entry=entry)
