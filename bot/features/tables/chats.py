"""Chats and people coming and going."""

import contextlib

from aiogram.types import ChatMemberUpdated, Message

from bot.features.tables.opening import greet
from bot.play.moves import Moves
from bot.play.services import Services
from bot.storage import tables
from bot.ui.caller import Caller
from bot.ui.flow import Flow
from bot.ui.reply import Reply
from rules.core import roles
from rules.core.refusal import Refused
from rules.core.table import Actor

flow = Flow("chats")
_ABSENT = ("left", "kicked")


async def _migrated(message: Message) -> bool:
    return bool(message.migrate_to_chat_id or message.migrate_from_chat_id)


async def _left(message: Message) -> bool:
    return bool(message.left_chat_member)


@flow.message(_migrated)
async def become_supergroup(message: Message, services: Services) -> None:
    here = message.chat.id
    await services.sender.migrate(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)


@flow.message(_left)
async def leave(message: Message, caller: Caller, reply: Reply, moves: Moves) -> None:
    assert message.left_chat_member
    user = message.left_chat_member.id
    for record in await caller.tables.in_chat(caller.origin.place.chat):
        caller.record = record
        # Refused for those who never sat at this table.
        with contextlib.suppress(Refused):
            await moves.play(roles.depart, actor=Actor(user, record.table.members.get(user, "")))
        if record.table.gms == (user,):
            tables.mark_gm_gone(reply.commit, record.table.id)


@flow.my_chat_member()
async def bot_moved(change: ChatMemberUpdated, caller: Caller, reply: Reply) -> None:
    if change.new_chat_member.status in _ABSENT:
        return
    reply.commit.wake(caller.origin.place.chat)
    if change.old_chat_member.status in _ABSENT and not (caller.origin.in_private or caller.record):
        await greet(caller, reply)
