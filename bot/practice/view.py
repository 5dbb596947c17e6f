"""The chats as the page draws them."""

from bot.practice.model import Chat, Json, Message, User, in_order, present
from bot.practice.world import World

SHOWN_MESSAGES = 500


def page_id(message: Message) -> int:
    """An ephemeral message has no id that lasts, so the page knows it by its serial, negated."""
    return message.id or -message.serial


def by_page_id(chat: Chat, user: User, number: int) -> Message | None:
    if number >= 0:
        return chat.by_id.get(number)
    message = chat.ephemeral.get(-number)
    return message if message and message.person == user.id else None


def _excerpt(message: Message) -> Json:
    text = " ".join(message.text.split())[:120] or (message.file.name if message.file else "")
    return {"id": page_id(message), "sender": message.sender_id, "text": text}


def _message(chat: Chat, message: Message) -> Json:
    parent, file = chat.by_id.get(message.reply_to or 0), message.file
    return present(
        id=page_id(message),
        sender=message.sender_id,
        date=message.date,
        edited=bool(message.edit_date),
        text=message.text,
        entities=message.entities,
        rows=message.rows,
        file=file,
        reaction=message.reaction or None,
        reply=_excerpt(parent) if parent else None,
        only=message.person if message.receiver else None,
        via="via_bot" in message.extra or None,
    )


def _asks(chat: Chat, message: Message, user: User) -> bool:
    if not message.markup or not message.force_reply:
        return False
    if chat.type == "private" or message.receiver or not message.markup.get("selective"):
        return True
    parent = chat.by_id.get(message.reply_to or 0)
    return (
        (parent is not None and parent.sender_id == user.id)
        or f"@{user.username}" in message.text
        or any(entity.get("url") == f"tg://user?id={user.id}" for entity in message.entities)
    )


def _question(chat: Chat, user: User) -> Json | None:
    """The ForceReply that this user has written nothing since."""
    for message in reversed(chat.seen_by(user)):
        if message.sender_id == user.id:
            break
        if _asks(chat, message, user):
            placeholder = (message.markup or {}).get("input_field_placeholder")
            return _excerpt(message) | {"placeholder": placeholder}
    return None


def chat_view(world: World, chat: Chat, members: list[User]) -> Json:
    messages, pinned = in_order([*chat.messages, *chat.ephemeral.values()])[-SHOWN_MESSAGES:], chat.pinned
    if pinned and not any(message is pinned for message in messages):
        messages.insert(0, pinned)
    return {
        "id": chat.id,
        "messages": [_message(chat, message) for message in messages],
        "pinned": _excerpt(pinned) if pinned else None,
        "questions": {user.id: _question(chat, user) for user in members},
        "menus": {user.id: world.command_menu(user, chat) for user in members},
    }
