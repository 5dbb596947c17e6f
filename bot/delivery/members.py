"""What someone is in a group. Read past aiogram, which refuses an administrator who lacks a field."""

import msgspec

from bot.delivery.api import Api, Rejected


class _Member(msgspec.Struct):
    status: str
    is_member: bool = True


async def status_of(api: Api, chat: int, user: int) -> str:
    """Telegram's word for it, or "unknown" if it will not say."""
    try:
        answer = await api.raw("getChatMember", {"chat_id": chat, "user_id": user})
    except Rejected as rejected:
        if rejected.code != 400:
            raise
        return "unknown"
    member = msgspec.json.decode(answer, type=_Member)
    return member.status if member.is_member else "left"
