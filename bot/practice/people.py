"""What people do in Telegram. Every action takes effect at once and queues its updates."""

import html
import secrets
import time
from collections.abc import Sequence

from bot.practice.markup import finish, units
from bot.practice.model import Button, Chat, File, InlineQuery, Json, Message, Status, Tap, User
from bot.practice.world import World
from bot.practice.writes import MAX_TEXT, formatted

# Telegram's stand-ins for whoever posts as the group or as a channel.
_AS_GROUP = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)
_AS_CHANNEL = User(136817688, "Channel", "Channel_Bot", is_bot=True)
_TELEGRAM = User(777000, "Telegram")
_CHANNEL_ID = -1009000000000


class People(World):
    def user(
        self, name: str, username: str | None = None, *, language: str = "ru", is_bot: bool = False
    ) -> User:
        """A new user, who has not pressed Start."""
        user = User(5_000_000_000 + len(self.users), name, username, language, is_bot)
        self.users[user.id] = user
        return user

    def rename(self, user: User, name: str, username: str | None = None) -> None:
        user.name, user.username = name, username

    def group(
        self,
        title: str,
        *members: User,
        supergroup: bool = False,
        forum: bool = False,
        bot_admin: bool = False,
        privacy: bool = True,
    ) -> Chat:
        """A group that already has the bot in it. The first member is its creator."""
        large = supergroup or forum
        chat_id = (-1_002_000_000_000 if large else -4_000_000_000) - len(self.chats)
        chat = self.chats[chat_id] = Chat(chat_id, "supergroup" if large else "group", title, forum, privacy)
        chat.members = {user.id: "member" if place else "creator" for place, user in enumerate(members)}
        chat.bot_status = "administrator" if bot_admin else "member"
        return chat

    def topic(self, user: User, chat: Chat, name: str) -> int:
        """Open a topic in a forum and return its id."""
        if not chat.forum:
            raise ValueError("only a forum has topics")
        topic = chat.last_id + 1  # a topic's id is that of its first line
        chat.topics.add(topic)
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        self.post(chat, Message(user.id, service=True, topic=topic, extra=created))
        return topic

    def close_topic(self, user: User, chat: Chat, topic: int) -> None:
        """Its messages stay, and their buttons work. The bot can write no new one there."""
        chat.closed_topics.add(topic)
        self.post(chat, Message(user.id, service=True, topic=topic, extra={"forum_topic_closed": {}}))

    def delete_topic(self, chat: Chat, topic: int) -> None:
        chat.topics.remove(topic)
        chat.by_id = {message.id: message for message in chat.by_id.values() if message.topic != topic}
        self.changed(chat.id)

    def topics_off(self, chat: Chat) -> None:
        """The group stays, with all its messages in one list. The bot is not told."""
        chat.forum, chat.topics = False, set()
        for message in (*chat.by_id.values(), *chat.ephemeral.values()):
            message.topic = None
        self.changed(chat.id)

    def channel_post(self, chat: Chat, text: str) -> Message:
        """A channel's post in its linked group. A comment is a reply to it, and joins its `thread`."""
        if chat.type != "supergroup" or chat.forum:
            raise ValueError("a channel's group is a supergroup with no topics")
        channel = {"id": _CHANNEL_ID, "type": "channel", "title": "Channel"}
        message = Message(self.users.setdefault(_TELEGRAM.id, _TELEGRAM).id)
        message.extra = {"sender_chat": channel, "is_automatic_forward": True}
        self._write(message, text)
        return self.post(chat, message)

    def say(
        self,
        user: User,
        chat: Chat,
        text: str = "",
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        as_group: bool = False,
        as_channel: str | None = None,
        forwarded_from: User | None = None,
        file: File | None = None,
        ephemeral: bool = False,
        album: str = "",
        entities: Sequence[Json] = (),
        veiled: bool = False,
    ) -> Message:
        """Post a message. `as_channel` is the channel's title; with a `file`, the text is its caption.

        A reply to an ephemeral message is ephemeral too. Nothing is, in private or on an older server.
        """
        if chat.migrated_to:
            raise ValueError("this group became a supergroup: use the chat that migrate() returned")
        if topic and topic not in chat.topics:
            raise ValueError(f"the chat has no topic {topic}")
        message = Message(user.id, topic=topic, reply_to=reply_to.id if reply_to else None, file=file)
        self._write(message, text, entities)
        if veiled:
            message.extra["has_media_spoiler"] = True
        if chat.type == "private":
            if chat.id != user.id:
                raise ValueError("this is someone else's private chat")
            if user.blocked:
                self.unblock(user)
            user.started = True
        else:
            chat.members.setdefault(user.id, "member")
        if reply_to and reply_to.receiver:
            if reply_to.person != user.id:
                raise ValueError("this is someone else's ephemeral message")
            ephemeral, message.topic, message.thread = True, reply_to.topic, reply_to.thread
        if ephemeral and chat.type != "private" and self.ephemeral != "ignored" and not user.old_app:
            message.receiver = self.bot.id
            return self.post_ephemeral(chat, message)
        if as_group or as_channel:
            stand_in = _AS_GROUP if as_group else _AS_CHANNEL
            message.sender_id = self.users.setdefault(stand_in.id, stand_in).id
            channel = {"id": _CHANNEL_ID, "type": "channel", "title": as_channel}
            message.extra["sender_chat"] = self.wire_chat(chat) if as_group else channel
        if album:
            message.extra["media_group_id"] = album
        if forwarded_from:
            origin = {"type": "user", "sender_user": forwarded_from.wire(), "date": int(time.time())}
            message.extra["forward_origin"] = origin
        return self.post(chat, message)

    def _write(self, message: Message, text: str, styles: Sequence[Json] = ()) -> None:
        text, entities = finish(text, list(styles))
        if units(text) > MAX_TEXT or not (text or message.file):
            raise ValueError(f"a message holds 1 to {MAX_TEXT} characters")
        message.text, message.entities, message.html = text, entities, html.escape(text, quote=False)

    def send_document(
        self,
        user: User,
        chat: Chat,
        name: str,
        content: bytes,
        caption: str = "",
        reply_to: Message | None = None,
    ) -> Message:
        return self.say(user, chat, caption, reply_to=reply_to, file=self.store("document", name, content))

    def send_photo(
        self, user: User, chat: Chat, caption: str = "", reply_to: Message | None = None
    ) -> Message:
        dot = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
        return self.say(user, chat, caption, reply_to=reply_to, file=self.store("photo", "photo.gif", dot))

    def send_sticker(self, user: User, chat: Chat, reply_to: Message | None = None) -> Message:
        return self.say(user, chat, reply_to=reply_to, file=self.store("sticker", "sticker.webp", b"RIFF"))

    def send_novelty(self, user: User, chat: Chat, topic: int | None = None) -> Message:
        """Content of a kind that is newer than the bot's library, which cannot parse it."""
        content = {"paid_media": {"star_count": 1, "paid_media": [{"type": "hologram"}]}}
        return self.post(chat, Message(user.id, topic=topic, extra=content))

    def edit(self, message: Message, text: str) -> None:
        """The author edits their message."""
        self._write(message, text)
        message.edit_date = int(time.time())
        message.edits += 1
        self.announce("edited_message", self.chats[message.chat_id], message)

    def delete(self, message: Message) -> None:
        """Someone deletes a message. Telegram does not tell the bot."""
        chat = self.chats[message.chat_id]
        del (chat.ephemeral if message.receiver else chat.by_id)[message.serial or message.id]
        self.changed(message.chat_id)

    def press_start(self, user: User, payload: str = "") -> Message:
        return self.say(user, self.private(user), f"/start {payload}")

    def block(self, user: User) -> None:
        user.blocked = True
        self._bot_status(user, self.private(user), "kicked")

    def unblock(self, user: User) -> None:
        user.blocked = False
        self._bot_status(user, self.private(user), "member")

    def join(self, user: User, chat: Chat) -> None:
        chat.members[user.id] = "member"
        self._service(user, chat, new_chat_members=[user.wire()])

    def leave(self, user: User, chat: Chat) -> None:
        chat.members[user.id] = "left"
        self._service(user, chat, left_chat_member=user.wire())

    def make_admin(self, user: User, chat: Chat) -> None:
        chat.members[user.id] = "administrator"

    def promote_bot(self, by: User, chat: Chat) -> None:
        self._bot_status(by, chat, "administrator")

    def kick_bot(self, by: User, chat: Chat) -> None:
        self._service(by, chat, left_chat_member=self.bot.wire())
        self._bot_status(by, chat, "kicked" if chat.type == "supergroup" else "left")

    def add_bot(self, by: User, chat: Chat, *, admin: bool = False) -> None:
        self._bot_status(by, chat, "administrator" if admin else "member")
        self._service(by, chat, new_chat_members=[self.bot.wire()])

    def start_group(self, by: User, chat: Chat, payload: str = "") -> Message:
        """A `startgroup` link: it adds the bot if need be, and then sends it /start."""
        if not chat.has_bot:
            self.add_bot(by, chat)
        return self.say(by, chat, f"/start@{self.bot.username} {payload}")

    def migrate(self, by: User, chat: Chat) -> Chat:
        """Turn a group into a supergroup, which is returned. Its messages stay under the old id."""
        if chat.type != "group" or chat.migrated_to:
            raise ValueError("only a basic group can become a supergroup")
        new = self.group(chat.title, supergroup=True, privacy=chat.privacy)
        new.members, new.bot_status, chat.migrated_to = dict(chat.members), chat.bot_status, new.id
        self._service(by, chat, migrate_to_chat_id=new.id)
        self._service(by, new, migrate_from_chat_id=chat.id)
        return new

    def _service(self, user: User, chat: Chat, **fields: object) -> None:
        self.post(chat, Message(user.id, service=True, extra=fields))

    def _bot_status(self, by: User, chat: Chat, status: Status) -> None:
        change = {
            "chat": self.wire_chat(chat),
            "from": by.wire(),
            "date": int(time.time()),
            "old_chat_member": self.wire_member(self.bot, chat.bot_status),
            "new_chat_member": self.wire_member(self.bot, status),
        }
        chat.bot_status = status
        self.push("my_chat_member", change, chat.id)

    def tap(self, user: User, message: Message, button: str | Button) -> Tap:
        """Tap a button by (part of) its label, or a `Button` kept from before an edit."""
        button = message.button(button) if isinstance(button, str) else button
        if button.data is None:
            raise ValueError(f"{button.text!r} is not a callback button")
        return self.send_callback(user, message, button.data)

    def send_callback(self, user: User, message: Message, data: str) -> Tap:
        """Send any callback data, as a modified client can."""
        chat = self.chats[message.chat_id]
        if message.receiver and message.person != user.id:
            raise ValueError("this is someone else's ephemeral message")
        gone = {"message_id": message.id, "chat": self.wire_chat(chat), "date": 0}
        query: Json = {
            "id": str(secrets.randbits(63)),
            "from": user.wire(),
            "message": self.wire(message) if chat.holds(message) else gone,
            "chat_instance": str(abs(chat.id)),
            "data": data,
        }
        self.invite(chat, user.id, query["id"])
        update = self.push("callback_query", query, chat.id)
        tap = self.taps[query["id"]] = Tap(query["id"], chat.id, data, time.monotonic(), update)
        return tap

    def inline_query(self, user: User, text: str) -> InlineQuery:
        query: Json = {"id": str(secrets.randbits(63)), "from": user.wire(), "query": text, "offset": ""}
        asked = InlineQuery(query["id"], time.monotonic(), self.push("inline_query", query, user.id))
        self.inline_queries[asked.id] = asked
        return asked

    def choose(self, user: User, chat: Chat, result: Json) -> Message:
        """Post one of the results of an inline query."""
        text, entities, source = formatted(result["input_message_content"], "message_text")
        extra = {"via_bot": self.bot.wire()}
        return self.post(
            chat, Message(user.id, text, source, entities, result.get("reply_markup"), extra=extra)
        )
