"""Finds the table that an update is about, and gives handlers the means to answer it."""

from typing import Any

from aiogram.filters import Command
from aiogram.fsm.context import FSMContext
from aiogram.fsm.storage.base import StorageKey

from bot.language.locales import DEFAULT_LANGUAGE
from bot.middlewares import forums
from bot.play.request import Request
from bot.storage import tables
from bot.storage.commit import Commit
from bot.storage.records import Records
from bot.storage.tables import Found, Place, TableRecord
from bot.ui.caller import Caller
from bot.ui.origin import Origin
from bot.ui.panel import Panel
from rules.core import roles
from rules.core.table import Actor


async def find_table(req: Request, loaded: Any) -> bool:
    """And opens the person's FSM there. False if it is meant for another bot, or they are asked which."""
    services = req.services
    if _for_someone_else(req.origin, services.username):
        return False
    topic = await forums.topic_meant(req) if req.origin.typed and req.origin.outside_topics else 0
    if topic is None:
        return False
    if topic:
        req.origin, loaded = req.origin.in_topic(topic), None
    found = await _load(req, loaded)
    while tidying := await _housekeeping(req):
        await tidying.make(services.store, services.budget)
        found = await _load(req, None)
    req.reply.start_over()
    forums.note_topic(req)
    origin = req.origin
    # aiogram's own middleware keys the FSM by chat, and writes at once.
    scope = req.table.id if req.table else str(origin.place.chat)
    key = StorageKey(services.bot_id, origin.place.chat, origin.user, destiny=scope)
    if found.record is req.record:
        req.fsm.prime(key, found.fsm)
    state = FSMContext(req.fsm, key)
    req.panel = Panel(req, req.reply, state, await state.get_data())
    return True


def _for_someone_else(origin: Origin, bot_username: str) -> bool:
    text = origin.text.lstrip()
    if not text.startswith("/"):
        return False
    addressee = (Command.extract_command(text).mention or bot_username).lower()
    return "forward_origin" in origin.sent or addressee != bot_username.lower()


async def _load(caller: Caller, loaded: Any) -> Found:
    origin, stored = caller.origin, caller.tables
    named = origin.tapped.table if origin.tapped else ""
    found = await stored.find(origin.place, named, origin.user, loaded)
    if found.chat != origin.place.chat:
        origin = origin.moved_to(found.chat)
    record, caller.table_here = found.record, found.table_here
    if record and not _may_reach(caller, record, origin.place):
        record = None
    if record and not origin.in_private and record.place != origin.place:
        origin, caller.table_here = origin.in_topic(record.place.thread), record.table.id
    caller.origin, caller.record, caller.surface = origin, record, found.surface
    own = found.language if caller.actor.behind_screen or not record else None
    caller.language = own or (record.table.language if record else DEFAULT_LANGUAGE)
    return found


def _may_reach(caller: Caller, record: TableRecord, place: Place) -> bool:
    """Whatever table a button names: a group reaches only its own, and a person only theirs."""
    origin = caller.origin
    if origin.in_private:
        return origin.user in record.table.members
    # A tap on a deleted message does not say which topic it was in, and one outside them may be any topic's.
    any_topic = not origin.sent or origin.outside_topics
    return record.place.chat == place.chat if any_topic else record.place == place


async def _housekeeping(caller: Caller) -> Commit | None:
    """What follows from the update having come at all. It is safe to repeat, so is committed apart."""
    origin, record, commit = caller.origin, caller.record, Commit()
    if origin.in_private or not origin.sent:
        return None
    if record:
        woken = roles.woken(record.table, Actor(origin.user, origin.name))
        if woken is record.table:
            return None
        tables.save(commit, record, woken)
        Records(caller.tables, commit).act_on_if_free(origin.user, woken.id)
        return commit
    chat = origin.sent["chat"]
    if chat["type"] == "supergroup" and not (chat.get("is_forum") or caller.table_here):
        # Its topics have been switched off. With several tables in them, a GM says which goes on.
        stranded = await caller.tables.in_chat(origin.place.chat)
        if len(stranded) == 1 and stranded[0].place.thread:
            Records(caller.tables, commit).relocate(stranded[0], 0)
            return commit
    return None
