"""Taking a move back, and showing a hidden roll."""

from functools import partial
from typing import NamedTuple

from aiogram.types import CallbackQuery, Message

from bot.ui.buttons import Action
from bot.ui.caller import Caller
from bot.ui.cards import headline
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.lines import line_of
from bot.ui.page import Page
from bot.ui.reply import Reply, headed
from bot.ui.texts import Html, clip, joined, strip
from bot.ui.view import AnyView
from rules.core import history
from rules.core.events import GM, TABLE, Event, seen_by
from rules.core.move import RealDiceUsed
from rules.core.refusal import refuse
from rules.core.story.declarations import Narrated
from rules.core.table import Entry

flow = Flow("undo")

_MOVES_READ = 60
_LONGEST_TOLD = 150


class Undo(Action):
    move: int
    # With it, this earlier move and all between them.
    back_to: int = 0


class UndoLast(Action):
    # A button that may be tapped long after it was drawn always names the move first.
    at_once: bool = False


class Reveal(Action):
    move: int
    once = True


@flow.message(ChatCommand("undo"))
@flow.callback_query(Picked(UndoLast))
async def undo_last(
    _: Message | CallbackQuery, view: AnyView, caller: Caller, reply: Reply, button: UndoLast | None = None
) -> Next:
    """At once only if that is what the GM has just done. Otherwise it names both, and asks."""
    table, gm = view.table, caller.person().id
    view.rules.gm_only()
    top, own = table.undoable[-1] if table.undoable else 0, await _last_act(caller, gm)
    if own and await _goes_on_from(caller, own, top):
        own = None
    if not (own or top):
        refuse("nothing_to_undo")
    if not own or (own.number == top and not (_is_remark(own.entry) and len(table.undoable) > 1)):
        if not button or button.at_once:
            return await _undo(Undo(top), view, caller)
        own = None
    other = table.undoable[-2] if own and own.number == top else top
    entry = await caller.tables.entry(table, other) if other else None
    secret = any(one and not seen_by(TABLE, one.events) for one in (own and own.entry, entry))
    asked = await caller.private_view(gm) if secret else view
    page = _question(asked, own, _Made(other, entry) if entry else None)
    if secret and not caller.origin.in_private:
        reply.whisper(asked, page)
        reply.tell_of_private()
        return None
    return headed(asked, page)


@flow.callback_query(Picked(Undo))
async def undo(_: CallbackQuery, button: Undo, view: AnyView, caller: Caller) -> Next:
    return await _undo(button, view, caller)


class _Made(NamedTuple):
    number: int
    entry: Entry[Event]


async def _last_act(caller: Caller, gm: int) -> _Made | None:
    """Opening the table or taking it over is none, nor is a move that has been taken back."""
    table, found = caller.require_table().table, None
    async for number, entry in caller.tables.journal(
        table, max(table.moves - _MOVES_READ, table.secrets_from + 1)
    ):
        if entry.by == gm and not table.is_undone(number):
            found = _Made(number, entry)
    return found


async def _goes_on_from(caller: Caller, own: _Made, top: int) -> bool:
    """The GM is going back step by step, or the last move answers the very question that they have put."""
    table = caller.require_table().table
    if own.number > top:
        return any(isinstance(event, history.Undone) for event in own.entry.events)
    if own.number == top or own.number not in table.undoable:
        return False
    after = table.undoable[table.undoable.index(own.number) + 1]
    states = [await caller.tables.before_move(table, number) for number in (own.number, after, top)]
    was, put, answered = (
        {prompt.id: prompt for prompt in state.prompts} if state else {} for state in states
    )
    return bool(put.keys() - was.keys()) and any(one not in table.state.prompts for one in answered.values())


def _is_remark(entry: Entry[Event]) -> bool:
    return all(isinstance(event, Narrated) for event in entry.events)


def _question(view: AnyView, own: _Made | None, other: _Made | None) -> Page:
    def told(made: _Made) -> str:
        return clip(" ".join(strip(joined(_lines(view, made.entry)[:1])).split()), _LONGEST_TOLD)

    if not (own and other):
        made = own or other or refuse("nothing_to_undo")
        sure = None if own else view.for_gm(view.to("button.undo_that", Undo(made.number)))
        return Page([view.t("undo.cannot" if own else "undo.sure", own=told(made))], [sure])
    top, both = max(own.number, other.number), Undo(view.table.undoable[-1], min(own.number, other.number))
    if own.number not in view.table.undoable:
        key, offered = "undo.other", [view.to("button.undo_that", Undo(other.number))]
    elif own.number == top:
        key, offered = (
            "undo.remark",
            [view.to("button.undo_both", both), view.to("button.undo_remark", Undo(top))],
        )
    else:
        count = sum(number >= own.number for number in view.table.undoable)
        key, offered = (
            "undo.later",
            [view.to("button.undo_top", Undo(top)), view.to("button.undo_to_mine", both, n=count)],
        )
    hatted = (
        offered
        if view.actor.behind_screen
        else [one._replace(label=view.hatted(one.label)) for one in offered]
    )
    return Page([view.t(key, own=told(own), other=told(other))], hatted)


def _lines(view: AnyView, entry: Entry[Event]) -> list[Html]:
    events = (event for event in seen_by(view.reader, entry.events) if not isinstance(event, RealDiceUsed))
    return [line for event in events if (line := line_of(view, event))]


async def _undo(button: Undo, view: AnyView, caller: Caller) -> Next:
    table, tables, group = view.table, caller.tables, view.catalog.group_view(view.table)
    history.check_undo(view.rules, button.move)
    numbers = [
        number for number in table.undoable if number >= min(button.back_to or button.move, button.move)
    ]
    headlines = {}
    for number in reversed(numbers):
        entry = await tables.entry(table, number) or refuse("not_the_last_move")
        headlines[number] = headline(group, seen_by(TABLE, entry.events))
    before = await tables.before_move(table, numbers[0]) or refuse("not_the_last_move")
    return partial(history.undo, headlines=headlines, before=before)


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
