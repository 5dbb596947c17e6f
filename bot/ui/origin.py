"""Where an update came from: the person, the chat, and the message that was typed or tapped."""

from dataclasses import dataclass, replace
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
    # None if the tapped message has been deleted.
    message: Message | None
    message_id: int
    ephemeral_id: int
    # The channel's post that this is a comment on. An answer that is no reply would land outside its thread.
    thread_root: int
    typed: bool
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

    @property
    def sent_at(self) -> int:
        return int(self.message.date.timestamp()) if self.message else 0

    @property
    def replies_to_another(self) -> bool:
        """To a person other than the sender. Being in a topic or under a channel's post does not count."""
        parent = self.message and self.message.reply_to_message
        if (
            not (self.typed and parent and parent.from_user)
            or parent.forum_topic_created
            or parent.sender_chat
        ):
            return False
        return not parent.from_user.is_bot and parent.from_user.id != self.user

    def moved_to(self, chat: int) -> Self:
        """The group has become a supergroup, where this message's id belongs to some other message."""
        return replace(self, place=Place(chat, self.place.thread), message_id=0, ephemeral_id=0, offered=())

    def in_topic(self, thread: int) -> Self:
        return replace(self, place=Place(self.place.chat, thread))

    @classmethod
    def of(cls, update: Update, markup: dict[str, Any]) -> Self:
        tap, change = update.callback_query, update.my_chat_member
        source = tap.message if tap else update.message
        message = source if isinstance(source, Message) else None
        event = tap or update.message or update.inline_query or change
        user = event.from_user if event else None
        sender = (update.message and update.message.sender_chat) or user
        chat = source.chat.id if source else change.chat.id if change else user.id if user else 0
        thread = (message.message_thread_id or 0) if message and chat < 0 else 0
        in_topic = bool(message and message.is_topic_message)
        username = (sender and sender.username) or ""
        user_id = sender.id if sender else 0
        return cls(
            user=user_id,
            name=limits.display_name(sender.full_name if sender else "", username, f"id{user_id}"),
            username=username,
            place=Place(chat, thread if in_topic else 0),
            message=message,
            message_id=source.message_id if source else 0,
            ephemeral_id=(message and message.ephemeral_message_id) or 0,
            thread_root=thread if message and not in_topic and _may_be_a_comment(message) else 0,
            typed=bool(update.message),
            tap=tap.id if tap else "",
            tapped=buttons.unpack(tap.data or "") if tap else None,
            offered=tuple(
                key.get("callback_data", "") for row in markup.get("inline_keyboard", ()) for key in row
            ),
            forces_reply=bool(markup.get("force_reply")),
            repeated="repeated" in (update.model_extra or ()),
        )


def _may_be_a_comment(message: Message) -> bool:
    """Any chain of replies is a thread, and only a direct reply shows what it began with."""
    parent = message.reply_to_message
    return not parent or parent.message_id != message.message_thread_id or bool(parent.is_automatic_forward)
