"""An admin takes over a table whose GM has gone."""

import time

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import CallbackQuery, ChatMemberRestricted, Message

from bot.storage.tables import GM_LEFT
from bot.ui.buttons import Action
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from rules.core import roles
from rules.core.refusal import refuse

flow = Flow("takeover")
GONE_AFTER_DAYS = 14


class TakeOver(Action):
    pass


@flow.message(ChatCommand("takeover", "group", rare=True))
@flow.callback_query(Picked(TakeOver))
async def take_over(_: Message | CallbackQuery, caller: Caller, bot: Bot) -> Next:
    record, actor = caller.require_table(), caller.person()
    if caller.origin.in_private:
        refuse("takeover_in_private")
    if actor.id in record.table.gms:
        refuse("already_gm")
    own = await _status(bot, record.place.chat, actor.id)
    if own not in ("creator", "administrator"):
        refuse("admin_unknown" if own == "unknown" else "admins_only")
    seen_leaving = record.gm_seen == GM_LEFT
    if not record.table.narrated and (
        seen_leaving or time.time() - record.gm_seen < GONE_AFTER_DAYS * 24 * 3600
    ):
        for gm in record.table.gms:
            status = await _status(bot, record.place.chat, gm)
            if status not in ("kicked", "left", "unknown"):
                refuse("gm_is_here", days=GONE_AFTER_DAYS)
            # Telegram also says «left» of an anonymous admin, and to a bot that is no admin.
            if status != "kicked" and not seen_leaving:
                refuse("gm_unknown", days=GONE_AFTER_DAYS)
    return roles.take_over


async def _status(bot: Bot, chat: int, user: int) -> str:
    try:
        member = await bot.get_chat_member(chat, user)
    except TelegramBadRequest:
        return "unknown"
    return "left" if isinstance(member, ChatMemberRestricted) and not member.is_member else member.status
