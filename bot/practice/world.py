"""Everything that this Telegram knows, and which of it reaches the bot."""

import asyncio
import io
import mimetypes
import secrets
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Literal

from bot.practice.flood import FloodLimits
from bot.practice.model import Chat, File, InlineQuery, Json, Message, Tap, User, present
from bot.practice.refusal import malformed
from bot.practice.updates import Updates

ANSWER_SECONDS = 15
EPHEMERAL_SECONDS = 15
MENTIONS_THAT_RING = 5


def _picture(content: bytes) -> tuple[int, int, str]:
    from PIL import Image  # slow to import, and most runs send no picture

    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            (width, height), mime_type = image.size, f"image/{image.format}".lower()
    except (OSError, Image.DecompressionBombError):
        raise malformed("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise malformed("PHOTO_INVALID_DIMENSIONS")
    return width, height, mime_type


class World:
    def __init__(self, bot: User, flood: FloodLimits) -> None:
        self.bot = bot
        self.flood = flood
        self.answer_seconds: float = ANSWER_SECONDS
        # ignored: an older server, which posts to everyone. refused: BOT_NOT_ADMIN, whatever the bot does.
        self.ephemeral: Literal["on", "ignored", "refused"] = "on"
        self.ephemeral_seconds: float = EPHEMERAL_SECONDS
        # Where a forum's ephemeral message says its topic: itself, only in `reply_to_message`, or nowhere.
        self.ephemeral_topic: Literal["kept", "in_reply", "lost"] = "kept"
        # In a supergroup with no topics, an ephemeral message in a reply thread has `is_topic_message`.
        self.threads_as_topics = False
        # A tap that has been answered no longer lets the bot write to its person alone.
        self.answer_spends_tap = False
        # Fields that an administrator comes without, as from a server of another version.
        self.admins_lack: tuple[str, ...] = ()
        # When someone last gave the bot leave to answer them alone: by chat, person, and tap or message.
        self.invitations: dict[tuple[int, int, str | int], float] = {}
        # getChatMember is only promised to a bot that is an admin.
        self.members_hidden = False
        # A self-hosted server run with --local: it keeps files in this folder, and serves none.
        self.local_files: Path | None = None
        self.users: dict[int, User] = {bot.id: bot}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.contents: dict[str, bytes] = {}
        self.commands: dict[str, list[Json]] = {}
        # The bot's descriptions by field and language, and the rights that it suggests for itself.
        self.profile: dict[tuple[str, str], str] = {}
        self.suggested_rights: Json = {}
        self.taps: dict[str, Tap] = {}
        self.inline_queries: dict[str, InlineQuery] = {}
        self.updates = Updates(self.changed)
        self.last_update: Json | None = None
        self.on_change: Callable[[], None] | None = None
        self._signals: dict[int | None, asyncio.Event] = {}

    def changed(self, chat_id: int | None = None) -> None:
        self.wake(chat_id)
        if self.on_change:
            self.on_change()

    def wake(self, chat_id: int | None) -> None:
        for key in (chat_id, None):
            if signal := self._signals.pop(key, None):
                signal.set()

    async def next_change(self, chat_id: int | None = None) -> None:
        """Waiting on one chat costs nothing while the others are busy."""
        await self._signals.setdefault(chat_id, asyncio.Event()).wait()

    def private(self, user: User) -> Chat:
        """The user's private chat with the bot."""
        if user.id not in self.chats:
            self.chats[user.id] = Chat(user.id, "private")
        return self.chats[user.id]

    def command_menu(self, user: User, chat: Chat) -> list[Json]:
        """The commands that this user is offered here: the narrowest scope wins, then the language."""
        if chat.type == "private":
            scopes = [f"chat {chat.id}", "all_private_chats"]
        else:
            scopes = [f"chat_member {chat.id} {user.id}", f"chat_administrators {chat.id}", f"chat {chat.id}"]
            scopes += ["all_chat_administrators", "all_group_chats"]
            if chat.members.get(user.id) not in ("creator", "administrator"):
                scopes = [scope for scope in scopes if "administrators" not in scope]
        keys = (f"{scope}/{language}" for scope in [*scopes, "default"] for language in (user.language, ""))
        return next((self.commands[key] for key in keys if self.commands.get(key)), [])

    def store(self, kind: Literal["document", "photo", "sticker"], name: str, content: bytes) -> File:
        mime_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
        file = File(secrets.token_hex(16), kind, name, len(content), mime_type)
        if kind == "photo":
            file.width, file.height, file.mime_type = _picture(content)
        elif kind == "sticker":
            file.width = file.height = 512
        self.files[file.id], self.contents[file.id] = file, content
        return file

    def post(self, chat: Chat, message: Message) -> Message:
        """Put a message in the chat, and tell the bot if it may see it."""
        chat.last_id += 1
        message.id, message.chat_id, message.date = chat.last_id, chat.id, int(time.time())
        message.from_bot = message.sender_id == self.bot.id
        if parent := chat.by_id.get(message.reply_to or 0):
            if chat.forum:
                message.topic = message.topic or parent.topic
            elif chat.type == "supergroup":
                message.thread = parent.thread or parent.id
        if self.users[message.sender_id].is_bot and "sender_chat" not in message.extra:
            chat.other_bot_spoke_last = not message.from_bot
        message.rang = message.mentioned[:MENTIONS_THAT_RING]
        chat.by_id[message.id] = message
        self.announce("message", chat, message)
        return message

    def post_ephemeral(self, chat: Chat, message: Message) -> Message:
        """Between the bot and one person. Each person's ids start at 1, and a freed one is used again."""
        chat.last_serial += 1
        message.chat_id, message.date = chat.id, int(time.time())
        message.serial, message.follows = chat.last_serial, chat.last_id
        message.from_bot = message.sender_id == self.bot.id
        used = {other.ephemeral_id for other in chat.ephemeral.values() if other.person == message.person}
        message.ephemeral_id = next(number for number in count(1) if number not in used)
        if (parent := chat.by_id.get(message.reply_to or 0)) and chat.type == "supergroup" and not chat.forum:
            message.thread = parent.thread or parent.id
        chat.ephemeral[message.serial] = message
        if not message.from_bot and chat.has_bot:
            self.invite(chat, message.person, message.ephemeral_id)
            self.push("message", self.wire(message), chat.id)
        self.changed(chat.id)
        return message

    def invite(self, chat: Chat, person: int, occasion: str | int) -> None:
        now = time.monotonic()
        self.invitations.pop((chat.id, person, occasion), None)
        self.invitations[chat.id, person, occasion] = now
        while self.invitations[oldest := next(iter(self.invitations))] < now - EPHEMERAL_SECONDS:
            del self.invitations[oldest]

    def invited(self, chat: Chat, person: int, occasion: str | int) -> bool:
        since = self.invitations.get((chat.id, person, occasion))
        return since is not None and time.monotonic() - since < self.ephemeral_seconds

    def announce(self, kind: str, chat: Chat, message: Message) -> None:
        if self._reaches_bot(chat, message):
            self.push(kind, self.wire(message), chat.id)
        self.changed(chat.id)

    def push(self, kind: str, payload: Json, chat_id: int) -> Json:
        self.last_update = self.updates.push(kind, payload, chat_id)
        return self.last_update

    def _reaches_bot(self, chat: Chat, message: Message) -> bool:
        if not chat.has_bot:
            return False
        if message.service:
            return True
        if self.users[message.sender_id].is_bot and "sender_chat" not in message.extra:
            return False
        if chat.type == "private" or not chat.privacy or chat.bot_status == "administrator":
            return True
        if "via_bot" in message.extra:
            return True
        if (parent := chat.by_id.get(message.reply_to or 0)) and parent.from_bot:
            return True
        if not message.entities or message.entities[0]["offset"]:
            return False
        addressee = message.text[: message.entities[0]["length"]].partition("@")[2]
        if addressee:
            return addressee.lower() == str(self.bot.username).lower()
        return not chat.other_bot_spoke_last

    def wire_chat(self, chat: Chat) -> Json:
        if chat.type == "private":
            user = self.users[chat.id]
            return present(id=chat.id, type="private", first_name=user.name, username=user.username)
        return present(id=chat.id, type=chat.type, title=chat.title, is_forum=chat.forum or None)

    def wire(self, message: Message, *, nested: bool = False) -> Json:
        chat = self.chats[message.chat_id]
        wire: Json = {
            "message_id": message.id,
            "from": self.users[message.sender_id].wire(),
            "chat": self.wire_chat(chat),
            "date": message.date,
            **message.extra,
        }
        if message.file:
            wire |= message.file.wire()
        if message.text:
            wire["caption" if message.file else "text"] = message.text
        if message.entities:
            wire["caption_entities" if message.file else "entities"] = message.entities
        if message.receiver:
            wire["receiver_user"] = self.users[message.receiver].wire()
            wire["ephemeral_message_id"] = message.ephemeral_id
        if message.markup and "inline_keyboard" in message.markup:
            wire["reply_markup"] = message.markup
        if message.edit_date:
            wire["edit_date"] = message.edit_date
        if message.topic and not (message.receiver and self.ephemeral_topic != "kept"):
            wire |= {"message_thread_id": message.topic, "is_topic_message": True}
        elif message.thread:
            wire["message_thread_id"] = message.thread
            if message.receiver and self.threads_as_topics:
                wire["is_topic_message"] = True
        # In a topic, a message that replies to nothing comes as a reply to the topic's first line.
        parent = chat.by_id.get(message.reply_to or message.topic or 0)
        told = not message.receiver or (message.topic and self.ephemeral_topic == "in_reply")
        if parent and parent is not message and not nested and told:
            wire["reply_to_message"] = self.wire(parent, nested=True)
        return wire

    def wire_member(self, user: User, status: str) -> Json:
        wire: Json = {"user": user.wire(), "status": status}
        if status == "creator":
            wire["is_anonymous"] = False
        elif status == "kicked":
            wire["until_date"] = 0
        elif status == "administrator":
            wire |= dict.fromkeys(_ADMIN_MAY, True) | dict.fromkeys(_ADMIN_MAY_NOT, False)
            return {name: value for name, value in wire.items() if name not in self.admins_lack}
        return wire


_ADMIN_MAY = (
    "can_manage_chat",
    "can_change_info",
    "can_delete_messages",
    "can_invite_users",
    "can_restrict_members",
    "can_pin_messages",
    "can_manage_video_chats",
)
_ADMIN_MAY_NOT = (
    "can_be_edited",
    "is_anonymous",
    "can_promote_members",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
)
