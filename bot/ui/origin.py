"""Where an update came from: the person, the chat, and the message that was typed or tapped."""

from functools import cached_property
from typing import Any, Self

from aiogram.types import Message, MessageEntity
from pydantic import ValidationError

from bot.delivery.topics import topic_of
from bot.storage.tables import Place
from bot.ui import buttons
from bot.ui.buttons import Tapped
from rules.core import Frozen, changed, limits


class Origin(Frozen, dict=True):
    # Whoever posts as the group or a channel is that chat, with its negative id.
    user: int
    name: str
    username: str
    place: Place
    # As Telegram sent it. Empty if the tapped message has been deleted.
    sent: dict[str, Any]
    message_id: int
    ephemeral_id: int
    # The channel's post that this is a comment on. An answer that is no reply would land outside its thread.
    thread_root: int
    typed: bool
    tap: str
    tapped: Tapped | None
    # The buttons that the tapped message, or the one replied to, really has. A client can claim any.
    offered: tuple[str, ...]
    labels: tuple[str, ...]
    forces_reply: bool
    # It is being handled again, now that its sender has said which table it is for.
    repeated: bool

    @property
    def in_private(self) -> bool:
        return self.place.chat > 0

    @cached_property
    def message(self) -> Message | None:
        """Few taps and commands need it, and its model costs as much as a move."""
        return _readable(self.sent) if self.sent else None

    @property
    def outside_topics(self) -> bool:
        """In a forum's general topic, or else an ephemeral message there that has come without its own."""
        return not self.place.thread and bool(self.sent and self.sent["chat"].get("is_forum"))

    @property
    def text(self) -> str:
        """Or the caption, of a typed message."""
        return str(self.sent.get("text") or self.sent.get("caption") or "") if self.typed else ""

    @cached_property
    def entities(self) -> list[MessageEntity]:
        listed = (self.sent.get("entities") or self.sent.get("caption_entities", ())) if self.typed else ()
        return [MessageEntity.model_validate(one) for one in listed if one["type"] != "bot_command"]

    @property
    def replies_to_another(self) -> bool:
        """To a person other than the sender. Being in a topic or under a channel's post does not count."""
        parent = self.message.reply_to_message if self.typed and self.message else None
        if not (parent and parent.from_user) or parent.forum_topic_created or parent.sender_chat:
            return False
        return not parent.from_user.is_bot and parent.from_user.id != self.user

    def moved_to(self, chat: int) -> Self:
        """The group has become a supergroup, where this message's id belongs to some other message."""
        return changed(
            self, place=Place(chat, self.place.thread), message_id=0, ephemeral_id=0, offered=(), labels=()
        )

    def in_topic(self, thread: int) -> Self:
        return changed(self, place=Place(self.place.chat, thread))

    @classmethod
    def of(cls, update: dict[str, Any]) -> Self:
        """From plain JSON: the models of a whole card would cost as much as the move."""
        tap, typed = (
            update.get("callback_query", {}),
            update.get("message") or update.get("edited_message", {}),
        )
        event = tap or typed or update.get("inline_query") or update["my_chat_member"]
        sender, sent = typed.get("sender_chat") or event.get("from", {}), tap.get("message") or typed
        if typed and not {"message_id", "date"} <= typed.keys():
            raise ValueError("not a message")
        card = sent if tap else typed.get("reply_to_message", {})
        markup = card.pop("reply_markup", {})
        keys = [key for row in markup.get("inline_keyboard", ()) for key in row]
        if card.get("from", {}).get("is_bot"):
            card.pop("entities", None)
        user, username = int(sender.get("id", 0)), sender.get("username", "")
        name = sender.get("title") or f"{sender.get('first_name', '')} {sender.get('last_name', '')}"
        chat = int((sent or event).get("chat", sender)["id"])
        thread, topic = sent.get("message_thread_id", 0) if chat < 0 else 0, topic_of(sent)
        return cls(
            user=user,
            name=limits.display_name(name, username, f"id{user}"),
            username=username,
            place=Place(chat, topic),
            sent=sent if typed or sent.get("date") else {},
            message_id=sent.get("message_id", 0),
            ephemeral_id=sent.get("ephemeral_message_id", 0),
            thread_root=thread if not topic and _may_be_a_comment(sent, thread) else 0,
            typed=bool(typed),
            tap=tap.get("id", ""),
            tapped=buttons.unpack(tap.get("data", "")) if tap else None,
            offered=tuple(key.get("callback_data", "") for key in keys),
            labels=tuple(key.get("text", "") for key in keys),
            forces_reply=bool(markup.get("force_reply")),
            repeated="repeated" in update,
        )


def _readable(message: dict[str, Any]) -> Message:
    """Less any part, of it or of what it replies to, that is newer than aiogram."""
    try:
        return Message.model_validate(message)
    except ValidationError as error:
        faults = [fault["loc"] for fault in error.errors()]
    kept = _without(message, {path[0] for path in faults})
    if inner := {path[1] for path in faults if path[0] == "reply_to_message" and path[1:]}:
        parent = _without(message["reply_to_message"], inner)
        if {"message_id", "date", "chat"} <= parent.keys():
            kept["reply_to_message"] = parent
    return Message.model_validate(kept)


def _without(fields: dict[str, Any], names: set[int | str]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names}


def _may_be_a_comment(message: dict[str, Any], thread: int) -> bool:
    """Any chain of replies is a thread, and only a direct reply shows what it began with."""
    parent = message.get("reply_to_message")
    return not parent or parent["message_id"] != thread or bool(parent.get("is_automatic_forward"))
