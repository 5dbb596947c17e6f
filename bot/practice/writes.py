"""The Bot API methods that write to a chat. Each checks everything before it changes anything."""

import html
import time
from collections.abc import Callable
from typing import Any, Literal

from bot.practice import keyboards
from bot.practice.markup import finish, parse_html, units
from bot.practice.model import Chat, Json, Message
from bot.practice.params import Upload, flag, integer, mapping, string
from bot.practice.refusal import ApiError, forbidden, impossible, malformed
from bot.practice.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_PHOTO_BYTES = 10 * 2**20
MAX_EPHEMERAL_EDIT = 1024
DELETE_SECONDS = 48 * 3600

Content = tuple[str, list[Json], str]


def open_chat(world: World, params: Json) -> Chat:
    if not string(params, "chat_id"):
        raise malformed("chat_id is empty")
    chat_id = integer(params, "chat_id") or 0
    if user := world.users.get(chat_id):
        if user.is_bot:
            raise forbidden("bots can't send messages to bots")
        if user.deactivated:
            raise forbidden("user is deactivated")
        if user.blocked:
            raise forbidden("bot was blocked by the user")
        if not user.started:
            raise forbidden("bot can't initiate conversation with a user")
        return world.private(user)
    if not (chat := world.chats.get(chat_id)):
        raise impossible("chat not found")
    if chat.migrated_to:
        raise impossible("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to)
    if not chat.has_bot:
        raise forbidden(f"bot was kicked from the {chat.type} chat")
    return chat


def formatted(params: Json, name: str) -> Content:
    """The plain text, entities and HTML of a `text`, `message_text` or `caption` parameter."""
    source, mode = string(params, name), string(params, "parse_mode").lower()
    if mode not in ("", "html"):
        raise malformed("unsupported parse_mode")
    text, entities = finish(*parse_html(source)) if mode else finish(source, [])
    if name == "caption":
        if units(text) > MAX_CAPTION:
            raise malformed("message caption is too long")
    elif not text:
        raise malformed("text must be non-empty" if source else "message text is empty")
    elif units(text) > MAX_TEXT:
        raise malformed("message is too long")
    return text, entities, source if mode else html.escape(text, quote=False)


def _draft(world: World, params: Json, name: str) -> tuple[Chat, Message]:
    text, entities, source = formatted(params, name)
    message = Message(
        world.bot.id, text, source, entities, keyboards.reply_markup(params.get("reply_markup"))
    )
    chat = open_chat(world, params)
    message.topic = integer(params, "message_thread_id") or None
    if message.topic and message.topic not in chat.topics:
        raise impossible("message thread not found")
    if message.topic in chat.closed_topics:
        raise impossible("TOPIC_CLOSED")
    reply = mapping(params, "reply_parameters")
    parent = integer(reply, "message_id") or integer(params, "reply_to_message_id")
    if parent in chat.by_id:
        message.reply_to = parent
    elif parent and not any(flag(given, "allow_sending_without_reply") for given in (reply, params)):
        raise impossible("message to be replied not found")
    return chat, message


def _send(world: World, params: Json, chat: Chat, message: Message) -> Json:
    message.receiver = _receiver(world, params, chat)
    answered = integer(mapping(params, "reply_parameters"), "ephemeral_message_id")
    if parent := chat.find_ephemeral(message.receiver, answered):
        message.topic, message.thread = message.topic or parent.topic, parent.thread
    world.flood.spend(chat, time.monotonic(), ephemeral=bool(message.receiver))
    return world.wire((world.post_ephemeral if message.receiver else world.post)(chat, message))


def _receiver(world: World, params: Json, chat: Chat) -> int:
    """0 for a message to everyone."""
    asked = mapping(params, "ephemeral_message_parameters")
    answered = integer(mapping(params, "reply_parameters"), "ephemeral_message_id")
    if not asked or world.ephemeral == "ignored":
        return 0
    if not (receiver := integer(asked, "receiver_user_id")) or chat.type == "private":
        raise malformed("an ephemeral message needs a group and a receiver")
    if chat.members.get(receiver) in (None, "left", "kicked"):
        raise impossible("USER_NOT_PARTICIPANT")
    invited = world.invited(chat, receiver, answered or string(asked, "callback_query_id"))
    if world.ephemeral == "refused" or not (invited or chat.bot_status == "administrator"):
        raise impossible("BOT_NOT_ADMIN")
    if answered and not invited:
        raise impossible("message to be replied not found")
    return receiver


def send_message(world: World, params: Json) -> Json:
    return _send(world, params, *_draft(world, params, "text"))


def _send_file(world: World, params: Json, kind: Literal["document", "photo"]) -> Json:
    chat, message = _draft(world, params, "caption")
    given = params.get(kind)
    if isinstance(given, str) and given.startswith("attach://"):
        given = params.get(given.removeprefix("attach://"))
    if not given:
        raise malformed(f"there is no {kind} in the request")
    if isinstance(given, Upload):
        if not given.content:
            raise malformed("file must be non-empty")
        if kind == "photo" and len(given.content) > MAX_PHOTO_BYTES:
            raise malformed(f"file of size {len(given.content)} bytes is too big for a photo")
        message.file = world.store(kind, given.name, given.content)
    else:
        message.file = world.files.get(str(given))
        if not message.file or message.file.kind != kind:
            raise malformed("wrong file identifier/HTTP URL specified")
    if kind == "photo" and str(params.get("has_spoiler")).lower() == "true":
        message.extra["has_media_spoiler"] = True
    return _send(world, params, chat, message)


def _find(chat: Chat, params: Json, verb: str) -> Message:
    if not (message := chat.by_id.get(integer(params, "message_id") or 0)):
        raise impossible(f"message to {verb} not found")
    return message


def _find_ephemeral(world: World, params: Json, verb: str) -> Message:
    if world.ephemeral == "ignored":
        raise ApiError(404, "Not Found")
    person, number = integer(params, "receiver_user_id"), integer(params, "ephemeral_message_id")
    if not person or not number:
        raise malformed("receiver_user_id and ephemeral_message_id are required")
    message = open_chat(world, params).find_ephemeral(person, number)
    if not message or not message.from_bot:
        raise impossible(f"message to {verb} not found")
    return message


def _edit_ordinary(world: World, params: Json, content: Content | None) -> Json:
    message = _find(open_chat(world, params), params, "edit")
    _edit(world, params, message, content)
    return world.wire(message)


def _edit_ephemeral(world: World, params: Json, content: Content | None) -> bool:
    message = _find_ephemeral(world, params, "edit")
    if content and units(content[0]) > MAX_EPHEMERAL_EDIT:
        raise impossible("MESSAGE_TOO_LONG")
    _edit(world, params, message, content)
    return True


def _edit(world: World, params: Json, message: Message, content: Content | None) -> None:
    markup, chat = keyboards.inline_keyboard(params.get("reply_markup")), world.chats[message.chat_id]
    if (
        not message.from_bot
        or message.service
        or (message.markup and "inline_keyboard" not in message.markup)
    ):
        raise malformed("message can't be edited")
    if markup and markup.get("force_reply", False) != message.force_reply:
        raise malformed("force_reply can't be changed")
    if content and message.file:
        raise malformed("there is no text in the message to edit")
    text, entities, source = content or (message.text, message.entities, message.html)
    if (text, entities, markup) == (message.text, message.entities, message.markup):
        raise impossible(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    world.flood.spend(chat, time.monotonic(), ephemeral=bool(message.receiver))
    message.text, message.entities, message.html, message.markup = text, entities, source, markup
    message.edit_date = int(time.time())
    message.edits += 1
    world.changed(chat.id)


def delete_ephemeral(world: World, params: Json) -> bool:
    message = _find_ephemeral(world, params, "delete")
    chat = world.chats[message.chat_id]
    world.flood.spend(chat, time.monotonic(), ephemeral=True)
    del chat.ephemeral[message.serial]
    world.changed(chat.id)
    return True


def delete_message(world: World, params: Json) -> bool:
    chat = open_chat(world, params)
    message = _find(chat, params, "delete")
    may = message.from_bot or chat.type == "private" or chat.bot_status == "administrator"
    if not may or time.time() - message.date > DELETE_SECONDS:
        raise impossible("message can't be deleted")
    world.flood.spend(chat, time.monotonic())
    del chat.by_id[message.id]
    world.changed(chat.id)
    return True


def _chat_to_pin_in(world: World, params: Json) -> Chat:
    chat = open_chat(world, params)
    if chat.type != "private" and chat.bot_status != "administrator":
        raise impossible("not enough rights to manage pinned messages in the chat")
    return chat


def pin_message(world: World, params: Json) -> bool:
    chat = _chat_to_pin_in(world, params)
    message = _find(chat, params, "pin")
    world.flood.spend(chat, time.monotonic())
    if not message.pinned:
        message.pinned = True
        line = {"pinned_message": world.wire(message, nested=True)}
        world.post(chat, Message(world.bot.id, service=True, topic=message.topic, extra=line))
    return True


def unpin_message(world: World, params: Json) -> bool:
    chat = _chat_to_pin_in(world, params)
    message = _find(chat, params, "unpin") if integer(params, "message_id") else chat.pinned
    if not message:
        raise impossible("message to unpin not found")
    world.flood.spend(chat, time.monotonic())
    message.pinned = False
    world.changed(chat.id)
    return True


WRITES: dict[str, Callable[[World, Json], Any]] = {
    "sendMessage": send_message,
    "sendDocument": lambda world, params: _send_file(world, params, "document"),
    "sendPhoto": lambda world, params: _send_file(world, params, "photo"),
    "editMessageText": lambda world, params: _edit_ordinary(world, params, formatted(params, "text")),
    "editMessageReplyMarkup": lambda world, params: _edit_ordinary(world, params, None),
    "editEphemeralMessageText": lambda world, params: _edit_ephemeral(
        world, params, formatted(params, "text")
    ),
    "editEphemeralMessageReplyMarkup": lambda world, params: _edit_ephemeral(world, params, None),
    "deleteEphemeralMessage": delete_ephemeral,
    "deleteMessage": delete_message,
    "pinChatMessage": pin_message,
    "unpinChatMessage": unpin_message,
}
