"""/tables: which table a private chat acts on, and in a group, moving a table to this topic.

A private chat stays at the table that its owner last chose. A command that may be for another is asked about.
"""

from typing import Any

from aiogram.types import CallbackQuery, ErrorEvent, Message

from bot.storage import tables
from bot.storage.tables import Place, TableRecord
from bot.ui.board import MENU
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import short
from rules.core.refusal import Refusal, Refused, refuse
from rules.core.table import AnyTable

flow = Flow("choosing")

# Telegram turns down a larger keyboard.
_MOST_LISTED = 50


class ListTables(Action):
    pass


class ActOn(Action):
    # With none, the table that the button itself names.
    table: str = ""


class RepeatAt(Action):
    """Under a reply to the command."""

    table: str

    once = True


class MoveHere(Action):
    table: str


@flow.message(ChatCommand("tables", rare=True))
@flow.callback_query(Picked(ListTables))
async def list_tables(_: Message | CallbackQuery, caller: Caller, reply: Reply) -> None:
    if not caller.origin.in_private:
        reply.turn(await _tables_elsewhere(caller) or refuse("tables_in_private"))
        return
    seats = [seat.table for seat in await caller.tables.of_user(caller.origin.user)] or refuse(
        "no_table_in_private"
    )
    offered = [Button(_label(caller, table), ActOn(table.id)) for table in seats[:_MOST_LISTED]]
    reply.turn(Page([caller.t("tables.title")], offered))


@flow.callback_query(Picked(ActOn))
async def act_on(_: CallbackQuery, button: ActOn, caller: Caller, reply: Reply) -> None:
    reply.turn(await _choose(button.table, caller, reply))


@flow.callback_query(Picked(RepeatAt))
async def repeat_at(tap: CallbackQuery, button: RepeatAt, caller: Caller, reply: Reply) -> None:
    typed = tap.message.reply_to_message if isinstance(tap.message, Message) else None
    if not (typed and typed.from_user and typed.from_user.id == caller.origin.user):
        refuse("command_gone")
    reply.turn(Page((await _choose(button.table, caller, reply)).lines))
    reply.repeat(typed)


async def _choose(table_id: str, caller: Caller, reply: Reply) -> Page:
    if not caller.origin.in_private:
        refuse("tables_in_private")
    record = await caller.tables.get(table_id) if table_id else caller.record
    caller.record = record if record and caller.origin.user in record.table.members else refuse("table_gone")
    view = caller.view()
    turn_to(caller, reply, caller.record)
    chosen = view.t("tables.chosen", title=view.table.title, game=view.table.game)
    return Page([chosen], [view.to("button.menu", MENU)])


def turn_to(caller: Caller, reply: Reply, record: TableRecord) -> None:
    if caller.table_here != record.table.id:
        tables.act_on(reply.commit, caller.origin.user, record.table.id)


async def sit_down(caller: Caller, reply: Reply) -> None:
    """Sitting down at a table is choosing it. Nobody else's move turns a person's private chat."""
    record, user = caller.require_table(), caller.origin.user
    tables.act_on(reply.commit, user, record.table.id)
    left = None if caller.origin.in_private else (await caller.tables.find(Place(user))).record
    if left and left.place != record.place:
        view = await caller.private_view(user)
        told = view.t("tables.turned", title=record.table.title, game=record.table.game)
        back = view.to("button.back_to_table", ActOn(left.table.id), title=short(left.table.title, 24))
        reply.post(Place(user), Page([told], [back]), mode="f")


async def other_seats(caller: Caller) -> list[AnyTable]:
    """For a command typed in private, unless its sender has just said which table it is for."""
    origin = caller.origin
    if not (origin.in_private and origin.typed) or origin.repeated:
        return []
    return [
        seat.table for seat in await caller.tables.of_user(origin.user) if seat.table.id != caller.table_here
    ]


async def _refused_in_private(error: ErrorEvent, caller: Caller) -> bool | dict[str, Any]:
    """For want of a table, or by one where the person is no GM while they are one elsewhere."""
    why, table, message = error.exception, caller.table, caller.origin.message
    if not isinstance(why, Refused) or why.refusal.reason.startswith(("formula.", "file.")):
        return False
    if not (message and (message.text or message.caption or "").startswith("/")):
        return False
    user, reason = caller.origin.user, why.refusal.reason
    others = [] if table and user in table.gms and reason != "which_table" else await other_seats(caller)
    if reason not in ("which_table", "no_table_in_private"):
        others = [other for other in others if table and user in other.gms]
    return {"refusal": why.refusal, "others": others} if others else False


@flow.error(_refused_in_private)
async def ask_which_table(
    _: ErrorEvent, refusal: Refusal, others: list[AnyTable], caller: Caller, reply: Reply
) -> None:
    t, asked = caller.t, refusal.reason in ("which_table", "no_table_in_private")
    why = t("refusal.which_table") if asked else t(f"refusal.{refusal.reason}", **refusal.details)
    candidates = [*others, *([caller.table] if asked and caller.table else [])][-_MOST_LISTED:]
    page = Page(
        [why, None if asked else t("tables.or_elsewhere")],
        [Button(_label(caller, one), RepeatAt(one.id)) for one in candidates],
    )
    reply.start_over()
    reply.post(caller.origin.place, page, mode="f", reply_to=caller.origin.message_id)


@flow.callback_query(Picked(MoveHere))
async def move_here(_: CallbackQuery, button: MoveHere, caller: Caller, reply: Reply) -> None:
    place, record = caller.origin.place, await caller.tables.get(button.table)
    if caller.record or not record or record.place.chat != place.chat:
        refuse("settled")
    caller.record = record
    view = caller.view()
    view.rules.gm_only()
    tables.relocate(reply.commit, record, place.thread)
    reply.turn(Page([view.t("tables.moved", title=view.table.title)], [view.to("button.menu", MENU)]))


async def _has_no_table(error: ErrorEvent) -> bool:
    return isinstance(error.exception, Refused) and error.exception.refusal.reason == "no_table"


@flow.error(_has_no_table)
async def offer_to_move(error: ErrorEvent, caller: Caller, reply: Reply) -> None:
    """As when a forum with several tables has switched its topics off."""
    chat = caller.origin.message.chat if caller.origin.message else None
    if not chat or chat.is_forum or not (page := await _tables_elsewhere(caller)):
        raise error.exception
    reply.start_over()
    reply.turn(page)


async def _tables_elsewhere(caller: Caller) -> Page | None:
    """For a place with no table, those of the chat's other topics."""
    others = [] if caller.record else await caller.tables.in_chat(caller.origin.place.chat)
    offered = [Button(_label(caller, other.table), MoveHere(other.table.id)) for other in others]
    return Page([caller.t("tables.move_which")], offered) if offered else None


def _label(caller: Caller, table: AnyTable) -> str:
    # A forum's tables differ at the end of their titles.
    title = short(table.title.rpartition(" / ")[2] if not caller.origin.in_private else table.title, 24)
    return caller.t.plain("button.table", active=table.id == caller.table_here, title=title, game=table.game)
