"""/tables: which table a private chat acts on, and in a group, moving a table to this topic."""

from aiogram.types import CallbackQuery, ErrorEvent, Message

from bot.storage import tables
from bot.ui.board import MENU
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import short
from rules.core.refusal import Refused, refuse
from rules.core.table import AnyTable

flow = Flow("choosing")


class ListTables(Action):
    pass


class ActOn(Action):
    # With none, the table that the button itself names.
    table: str = ""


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
    offered = [Button(_label(caller, table), ActOn(table.id)) for table in seats]
    reply.turn(Page([caller.t("tables.title")], offered))


@flow.callback_query(Picked(ActOn))
async def act_on(_: CallbackQuery, button: ActOn, caller: Caller, reply: Reply) -> None:
    user = caller.origin.user
    if not caller.origin.in_private:
        refuse("tables_in_private")
    record = await caller.tables.get(button.table) if button.table else caller.record
    caller.record = record if record and user in record.table.members else refuse("table_gone")
    view = caller.view()
    tables.act_on(reply.commit, user, view.table.id)
    chosen = view.t("tables.chosen", title=view.table.title, game=view.table.game)
    reply.turn(Page([chosen], [view.to("button.menu", MENU)]))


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
