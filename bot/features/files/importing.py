"""/import."""

import asyncio
from typing import Any

from aiogram import Bot
from aiogram.fsm.storage.base import BaseStorage
from aiogram.types import CallbackQuery, Document, Message

from bot.features.dice.unrevealed import ListUnrevealed
from bot.features.files.campaign import read_campaign
from bot.features.files.packing import LARGEST_FILE
from bot.features.files.pending import PendingImport, Target
from bot.features.files.receiving import bare_document, fetch, named
from bot.features.tables.opening import chat_title, clear_place, new_table_id
from bot.play.moves import Moves
from bot.storage.tables import Place, TableRecord
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply, headed
from bot.ui.view import View
from rules.core import roles
from rules.core.data import changed
from rules.core.diaries import with_diaries
from rules.core.refusal import refuse

flow = Flow("importing")
_LINK = "import"


class Import(Action):
    pass


class ConfirmImport(Action):
    replacing: str
    once = True


class KeepGame(Action):
    replacing: str


@flow.message(ChatCommand("import", rare=True))
@flow.callback_query(Picked(Import))
async def begin(
    event: Message | CallbackQuery,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    bot: Bot,
    fsm_storage: BaseStorage,
) -> Next:
    typed = event if isinstance(event, Message) else None
    if document := typed and (typed.document or (typed.reply_to_message and typed.reply_to_message.document)):
        await take_campaign(typed, document, caller, reply, moves, bot, fsm_storage)
        return None
    pending, target, private = (
        PendingImport(fsm_storage, caller.person().id),
        _here(caller),
        caller.origin.in_private,
    )
    _check_right(caller, caller.record)
    # The file holds the GM's secrets, so it is asked for in private, though a reply here works too.
    await pending.set(target)
    link = None if private else Button(caller.t.plain("button.open_private"), url=reply.link(_LINK))
    return Page([caller.t("import.ask", title=target.title, private=private)], [link])


async def _comes_to_import(
    _: Message, arguments: str, caller: Caller, fsm_storage: BaseStorage
) -> bool | dict[str, Any]:
    target = arguments == _LINK and await PendingImport(fsm_storage, caller.origin.user).get()
    return {"target": target} if target else False


@flow.message(ChatCommand("start", "nowhere"), _comes_to_import)
async def follow_link(_: Message, target: Target, reply: Reply) -> None:
    reply.say("import.ask", title=target.title, private=True)


async def _may_be_campaign(
    message: Message, caller: Caller, panel: Panel, fsm_storage: BaseStorage
) -> bool | dict[str, Any]:
    if not (document := bare_document(message)):
        return False
    if not named(document, ".json", ".gz"):
        # Whatever an import gets is answered by it, but for a file that the table has another use for.
        other_use = (
            panel.answered or not caller.origin.in_private or (caller.table and named(document, ".txt"))
        )
        if other_use or not await PendingImport(fsm_storage, caller.origin.user).get():
            return False
    return {"document": document}


@flow.message(_may_be_campaign)
async def take_campaign(
    _: Message | None,
    document: Document,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    bot: Bot,
    fsm_storage: BaseStorage,
) -> None:
    pending = PendingImport(fsm_storage, caller.person().id)
    target = (await pending.get() if caller.origin.in_private else None) or _here(caller)
    target = changed(target, file=document.file_id, replacing="")
    await _import(target, document.file_size, pending, caller, reply, moves, bot)


@flow.callback_query(Picked(ConfirmImport, KeepGame))
async def decide(
    _: CallbackQuery,
    button: ConfirmImport | KeepGame,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    bot: Bot,
    fsm_storage: BaseStorage,
) -> None:
    pending = PendingImport(fsm_storage, caller.origin.user)
    target = await pending.get()
    if not (target and target.file) or target.replacing != button.replacing:
        refuse("import_expired")
    if isinstance(button, KeepGame):
        await pending.end()
        reply.turn(Page([caller.t("import.kept", title=target.title)]))
    else:
        reply.drop_shared_page()
        await _import(target, None, pending, caller, reply, moves, bot)


async def _import(
    target: Target,
    size: int | None,
    pending: PendingImport,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    bot: Bot,
) -> None:
    found = await caller.tables.find(Place(target.chat, target.thread))
    place, old, view = Place(found.chat, target.thread), found.record, caller.view()
    _check_right(caller, old)
    data = await fetch(bot, target.file, size, LARGEST_FILE)
    campaign = await asyncio.to_thread(read_campaign, caller.catalog, data)
    if old and old.table.id != target.replacing:
        await pending.set(changed(target, replacing=old.table.id))
        keep = view.to("button.keep", KeepGame(old.table.id))
        wipe = view.to("button.wipe_and_import", ConfirmImport(old.table.id))._replace(style="danger")
        reply.turn(Page([view.t("import.replace", title=target.title)], [keep, wipe]))
        return
    await pending.end()
    # The file has no private notes. They come from the table that it was made of, or that it replaces.
    seated = campaign.table.members.keys() | campaign.table.dormant.keys()
    await clear_place(caller, reply, place, old, keeping=seated)
    earlier = [record.table for record in (old, await caller.tables.get(campaign.table.id)) if record]
    table = with_diaries(changed(campaign.table, id=new_table_id(), title=target.title), *earlier)
    table = changed(table, diaries={user: diary for user, diary in table.diaries.items() if user in seated})
    await caller.tables.take_journal(reply.commit, table, campaign.journal, old.table.id if old else "")
    caller.record = TableRecord(table, place)
    await moves.play(roles.adopt)
    if campaign.has_hidden_rolls:
        # Their own cards belong to the old table.
        desk = await caller.private_view(caller.origin.user)
        offer = Page([desk.t("import.hidden_rolls")], [desk.to("button.unrevealed", ListUnrevealed())])
        reply.post(Place(desk.actor.id), headed(desk, offer))


def _here(caller: Caller) -> Target:
    if not caller.origin.in_private:
        return Target(caller.origin.place.chat, caller.origin.place.thread, chat_title(caller))
    record = caller.record or refuse("import_where")
    return Target(record.place.chat, record.place.thread, record.table.title)


def _check_right(caller: Caller, old: TableRecord | None) -> None:
    """A table that the bot runs is its players'."""
    if old and not (old.table.narrated and caller.origin.user in old.table.members):
        View(caller.catalog, old.table, caller.t, caller.actor).rules.gm_only()
