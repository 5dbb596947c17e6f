"""Chats and people coming and going."""

import contextlib
from typing import Any

from bot.features.tables.opening import greet
from bot.play.request import Request
from bot.ui import Flow, Next
from rules.core import roles
from rules.core.refusal import Refused
from rules.core.table import Actor

flow = Flow()
_ABSENT = ("left", "kicked")


@flow.handles("migrate_to_chat_id", "migrate_from_chat_id")
async def become_supergroup(req: Request) -> None:
    message = req.message
    here = message.chat.id
    await req.services.sender.migrate(
        message.migrate_from_chat_id or here, message.migrate_to_chat_id or here
    )


@flow.handles("left_chat_member")
async def leave(req: Request) -> None:
    assert req.message.left_chat_member
    user = req.message.left_chat_member.id
    for record in await req.tables.in_chat(req.origin.place.chat):
        req.record = record
        # Refused for those who never sat at this table.
        with contextlib.suppress(Refused):
            await req.play(roles.depart, actor=Actor(user, record.table.members.get(user, "")))
        if record.table.gms == (user,):
            req.records.mark_gm_gone(record.table.id)


@flow.handles("my_chat_member")
async def bot_moved(req: Request, change: dict[str, Any]) -> Next:
    if change["new_chat_member"]["status"] in _ABSENT:
        return None
    req.reply.wake()
    if change["old_chat_member"]["status"] in _ABSENT and not (req.origin.in_private or req.record):
        return await greet(req)
    return None
