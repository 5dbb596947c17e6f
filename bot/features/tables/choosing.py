"""/tables: which table a private chat acts on, and in a group, moving a table to this topic.

A private chat stays at the table that its owner last chose. A command that may be for another is asked about.
"""

from aiogram.dispatcher.event.bases import skip

from bot.play.request import AFTERMATH, Request
from bot.storage.tables import Place, TableRecord
from bot.ui import AnyView, Button, Flow, Next, Page, short
from bot.ui.flow import once
from bot.ui.menus import main_menu
from rules.core import AnyTable, refuse
from rules.core.cast import Joined
from rules.core.engine import Outcome, TableOpened
from rules.core.refusal import Refusal
from rules.core.roles import Imported, TakenOver

flow = Flow()

# Telegram turns down a larger keyboard.
_MOST_LISTED = 50


@flow.action
async def list_tables(req: Request) -> Next:
    if not req.origin.in_private:
        return await _tables_elsewhere(req) or refuse("tables_in_private")
    seats = await req.tables.of_user(req.origin.user) or refuse("no_table_in_private")
    offered = [Button(_label(req, seat.table), act_on(seat.table.id)) for seat in seats[:_MOST_LISTED]]
    return Page([req.t("tables.title")], offered).turning()


flow.opens("tables", list_tables(), rare=True)


@flow.action
async def act_on(req: Request, table: str = "") -> Page:
    if not req.origin.in_private:
        refuse("tables_in_private")
    record = await req.tables.get(table) if table else req.record
    req.record = record if record and req.origin.user in record.table.members else refuse("table_gone")
    turn_to(req, req.record)
    return _at_table(req.view, "tables.chosen")


@once
@flow.action
async def repeat_at(req: Request, table: str) -> Next:
    """Under a reply to the command."""
    typed = req.origin.message and req.origin.message.reply_to_message
    if not (typed and typed.from_user and typed.from_user.id == req.origin.user):
        refuse("command_gone")
    req.reply.repeat()
    return Page((await act_on(table).run(req)).lines).turning()


def _at_table(view: AnyView, key: str) -> Page:
    told = view.t(key, title=view.table.title, game=view.table.game_title)
    return Page([told], [view.to("button.menu", main_menu())]).turning()


def turn_to(req: Request, record: TableRecord) -> None:
    if req.table_here != record.table.id:
        req.records.act_on(req.origin.user, record.table.id)


async def sit_down(req: Request, *, unawares: bool = False) -> None:
    """Sitting down at a table is choosing it. Nobody else's move turns a person's private chat."""
    record, user = req.require_table(), req.origin.user
    req.records.act_on(user, record.table.id)
    left = (await req.tables.find(Place(user))).record if unawares or not req.origin.in_private else None
    if left and left.place != record.place:
        view = await req.private_view(user)
        told = view.t("tables.turned", title=record.table.title, game=record.table.game_title)
        back = view.to("button.back_to_table", act_on(left.table.id), title=short(left.table.title, 24))
        req.reply.post(Place(user), Page([told], [back]), mode="f")


async def other_seats(req: Request) -> list[AnyTable]:
    """For a command typed in private, unless its sender has just said which table it is for."""
    origin = req.origin
    if not (origin.in_private and origin.typed) or origin.repeated:
        return []
    return [seat.table for seat in await req.tables.of_user(origin.user) if seat.table.id != req.table_here]


@flow.handles("refusal")
async def ask_which_table(req: Request, refusal: Refusal) -> None:
    """For want of a table, or by one where the person is no GM while they are one elsewhere."""
    table, message, user, reason = req.table, req.origin.message, req.origin.user, refusal.reason
    if reason.startswith(("formula.", "file.")) or not (
        message and (message.text or message.caption or "").startswith("/")
    ):
        skip()
    others = [] if table and user in table.gms and reason != "which_table" else await other_seats(req)
    t, asked = req.t, refusal.reason in ("which_table", "no_table_in_private")
    elsewhere = t("tables.elsewhere") if others and reason == "no_gm_here" else None
    others = [other for other in others if asked or (table and user in other.gms)]
    if not (others or elsewhere):
        skip()
    why = t("refusal.which_table") if asked else t.why(refusal)
    candidates = [*others, *([req.table] if asked and req.table else [])][-_MOST_LISTED:]
    page = Page(
        [why, None if asked else t("tables.or_elsewhere") if others else elsewhere],
        [Button(_label(req, one), repeat_at(one.id)) for one in candidates],
    )
    req.reply.start_over()
    req.reply.post(req.origin.place, page, mode="f", reply_to=req.origin.message_id)


@flow.action
async def move_here(req: Request, table: str) -> Next:
    place, record = req.origin.place, await req.tables.get(table)
    if req.record or not record or record.place.chat != place.chat:
        refuse("settled")
    req.record = record
    req.view.peek.gm_only()
    req.records.relocate(record, place.thread)
    return _at_table(req.view, "tables.moved")


@flow.handles("refusal", place=1)
async def offer_to_move(req: Request, refusal: Refusal) -> Next:
    """As when a forum has switched its topics off, or a closed topic's cards come to the general one."""
    origin = req.origin
    if refusal.reason != "no_table" or not origin.sent or origin.place.thread:
        skip()
    page = await _tables_elsewhere(req) or skip()
    if origin.outside_topics:
        page.lines = [req.t.why(refusal), req.t("forum.or_move")]
    req.reply.start_over()
    return page


async def _tables_elsewhere(req: Request) -> Page | None:
    """For a place with no table, those of the chat's other topics."""
    others = [] if req.record else await req.tables.in_chat(req.origin.place.chat)
    offered = [Button(_label(req, other.table), move_here(other.table.id)) for other in others]
    return Page([req.t("tables.move_which")], offered).turning() if offered else None


def _label(req: Request, table: AnyTable) -> str:
    # A forum's tables differ at the end of their titles.
    title = short(table.title.rpartition(" / ")[2] if not req.origin.in_private else table.title, 24)
    return req.t.plain("button.table", active=table.id == req.table_here, title=title, game=table.game_title)


@flow.adds(AFTERMATH, 30)
async def aftermath(req: Request, outcome: Outcome) -> None:
    if any(isinstance(event, Joined | TableOpened | TakenOver | Imported) for event in outcome.events):
        await sit_down(req)
