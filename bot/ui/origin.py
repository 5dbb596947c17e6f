"""Where an update came from: the person, the chat, and the message that was typed or tapped."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from aiogram.types import Message, Update

from bot.storage.tables import Place
from bot.ui import buttons
from bot.ui.buttons import Tapped
from rules.core import limits


@dataclass(frozen=True)
class Origin:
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
    typed: Message | None
    tap: str
    tapped: Tapped | None
    # The buttons that the tapped message, or the one replied to, really has. A client can claim any.
    offered: tuple[str, ...]
    forces_reply: bool
    # It is being handled again, now that its sender has said which table it is for.
    repeated: bool

    @property
    def in_private(self) -> bool:
        return self.place.chat > 0

    @cached_property
    def message(self) -> Message | None:
        """Few taps need their message, whose model costs as much as a move."""
        return self.typed or (Message.model_validate(self.sent) if self.sent else None)

    @property
    def replies_to_another(self) -> bool:
        """To a person other than the sender. Being in a topic or under a channel's post does not count."""
        parent = self.typed and self.typed.reply_to_message
        if not (parent and parent.from_user) or parent.forum_topic_created or parent.sender_chat:
            return False
        return not parent.from_user.is_bot and parent.from_user.id != self.user

    def moved_to(self, chat: int) -> Self:
        """The group has become a supergroup, where this message's id belongs to some other message."""
        return replace(self, place=Place(chat, self.place.thread), message_id=0, ephemeral_id=0, offered=())

    def in_topic(self, thread: int) -> Self:
        return replace(self, place=Place(self.place.chat, thread))

    @classmethod
    def of(cls, update: Update, sent: dict[str, Any], markup: dict[str, Any]) -> Self:
        tap, change = update.callback_query, update.my_chat_member
        event = tap or update.message or update.inline_query or change
        sender = (update.message and update.message.sender_chat) or (event.from_user if event else None)
        user, username = (sender.id, sender.username or "") if sender else (0, "")
        chat = sent["chat"]["id"] if sent else change.chat.id if change else user
        thread, in_topic = sent.get("message_thread_id", 0) if chat < 0 else 0, sent.get("is_topic_message")
        return cls(
            user=user,
            name=limits.display_name(sender.full_name if sender else "", username, f"id{user}"),
            username=username,
            place=Place(chat, thread if in_topic else 0),
            sent=sent if sent.get("date") else {},
            message_id=sent.get("message_id", 0),
            ephemeral_id=sent.get("ephemeral_message_id", 0),
            thread_root=thread if not in_topic and _may_be_a_comment(sent, thread) else 0,
            typed=update.message,
            tap=tap.id if tap else "",
            tapped=buttons.unpack(tap.data or "") if tap else None,
            offered=tuple(
                key.get("callback_data", "") for row in markup.get("inline_keyboard", ()) for key in row
            ),
            forces_reply=bool(markup.get("force_reply")),
            repeated="repeated" in (update.model_extra or ()),
        )


def _may_be_a_comment(message: dict[str, Any], thread: int) -> bool:
    """Any chain of replies is a thread, and only a direct reply shows what it began with."""
    parent = message.get("reply_to_message")
    return not parent or parent["message_id"] != thread or bool(parent.get("is_automatic_forward"))
