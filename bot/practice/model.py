"""People, chats and messages, as Telegram holds them."""

from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Status = Literal["creator", "administrator", "member", "left", "kicked"]
_MENTION = "tg://user?id="


def present(**fields: Any) -> Json:
    """Telegram leaves out the fields that have no value."""
    return {name: value for name, value in fields.items() if value is not None}


@dataclass(slots=True)
class User:
    id: int
    name: str
    username: str | None = None
    language: str | None = None
    is_bot: bool = False
    started: bool = False
    blocked: bool = False
    deactivated: bool = False
    # Their app shows no ephemeral messages and sends none. The bot is not told.
    old_app: bool = False

    def wire(self) -> Json:
        return present(
            id=self.id,
            is_bot=self.is_bot,
            first_name=self.name,
            username=self.username,
            language_code=self.language,
        )


@dataclass(slots=True)
class File:
    id: str
    kind: Literal["document", "photo", "sticker"]
    name: str
    size: int
    mime_type: str
    width: int = 0
    height: int = 0

    def wire(self) -> Json:
        ids = {"file_id": self.id, "file_unique_id": self.id[:16], "file_size": self.size}
        if self.kind == "document":
            return {"document": ids | {"file_name": self.name, "mime_type": self.mime_type}}
        picture = ids | {"width": self.width, "height": self.height}
        if self.kind == "photo":
            return {"photo": [picture]}
        return {"sticker": picture | {"type": "regular", "is_animated": False, "is_video": False}}


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None
    url: str | None
    style: str | None
    copy: str | None = None


def _button(key: Json) -> Button:
    copy = key.get("copy_text", {}).get("text")
    return Button(key["text"], key.get("callback_data"), key.get("url"), key.get("style"), copy)


@dataclass(slots=True)
class Message:
    """A live view: an edit changes this object. With a file, `text` is the caption."""

    sender_id: int
    text: str = ""
    html: str = ""
    entities: list[Json] = field(default_factory=list)
    markup: Json | None = None
    file: File | None = None
    reply_to: int | None = None
    topic: int | None = None
    thread: int | None = None  # the first message of a chain of replies, in a supergroup with no topics
    service: bool = False
    extra: Json = field(default_factory=dict)
    id: int = 0
    chat_id: int = 0
    date: int = 0
    from_bot: bool = False
    edit_date: int | None = None
    edits: int = 0
    pinned: bool = False
    reaction: str = ""  # the bot's
    rang: list[int] = field(default_factory=list)  # whose phones; an edit rings none
    # An ephemeral message has id 0. Its own id is reused, and its serial is not.
    receiver: int = 0
    ephemeral_id: int = 0
    serial: int = 0
    follows: int = 0  # the chat's last ordinary message when this one came

    @property
    def person(self) -> int:
        """The one person who sees an ephemeral message."""
        return self.receiver if self.from_bot else self.sender_id

    @property
    def mentioned(self) -> list[int]:
        links = (entity.get("url", "") for entity in self.entities)
        users = (link.removeprefix(_MENTION) for link in links if link.startswith(_MENTION))
        return list(dict.fromkeys(int(user) for user in users if user.isdecimal()))

    @property
    def rows(self) -> list[list[Button]]:
        return [[_button(key) for key in row] for row in (self.markup or {}).get("inline_keyboard", ())]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def force_reply(self) -> bool:
        return bool(self.markup and self.markup.get("force_reply"))

    def button(self, label: str) -> Button:
        """The button with exactly this label, or else the only one whose label contains it."""
        buttons = self.buttons
        found = [b for b in buttons if b.text == label] or [b for b in buttons if label in b.text]
        if len(found) != 1:
            labels = [button.text for button in buttons]
            raise LookupError(f"{len(found)} buttons match {label!r} among {labels} under {self.text!r}")
        return found[0]


def in_order(messages: list[Message]) -> list[Message]:
    return sorted(messages, key=lambda message: (message.id or message.follows, message.serial))


@dataclass(slots=True)
class Chat:
    id: int
    type: Literal["private", "group", "supergroup"]
    title: str = ""
    forum: bool = False
    privacy: bool = True
    members: dict[int, Status] = field(default_factory=dict)
    bot_status: Status = "member"
    other_bot_spoke_last: bool = False
    forbids_reactions: bool = False
    migrated_to: int | None = None
    topics: set[int] = field(default_factory=set)
    closed_topics: set[int] = field(default_factory=set)
    by_id: dict[int, Message] = field(default_factory=dict)
    last_id: int = 0
    ephemeral: dict[int, Message] = field(default_factory=dict)  # by serial
    last_serial: int = 0

    @property
    def messages(self) -> list[Message]:
        """What everyone sees now, oldest first, without service lines."""
        return [message for message in self.by_id.values() if not message.service]

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    def seen_by(self, user: User) -> list[Message]:
        """What everyone sees and this person's ephemeral messages, in order of arrival."""
        own = [message for message in self.ephemeral.values() if message.person == user.id]
        return in_order([*self.messages, *([] if user.old_app else own)])

    def holds(self, message: Message) -> bool:
        return message.serial in self.ephemeral if message.receiver else message.id in self.by_id

    def find_ephemeral(self, person: int, ephemeral_id: int | None) -> Message | None:
        newest_first = reversed(self.ephemeral.values())
        return next((m for m in newest_first if (m.person, m.ephemeral_id) == (person, ephemeral_id)), None)

    @property
    def pinned(self) -> Message | None:
        """The newest pinned message, which is the one in the bar."""
        return next((message for message in reversed(self.by_id.values()) if message.pinned), None)

    @property
    def has_bot(self) -> bool:
        return self.bot_status not in ("left", "kicked")


@dataclass(frozen=True, slots=True)
class Toast:
    text: str
    alert: bool
    url: str | None


@dataclass(slots=True)
class Tap:
    id: str
    chat_id: int
    data: str
    time: float  # time.monotonic(), as is `answered`
    update: Json
    toast: Toast | None = None
    answered: float | None = None


@dataclass(slots=True)
class InlineQuery:
    id: str
    time: float
    update: Json
    answer: Json | None = None


@dataclass(slots=True)
class Call:
    """One request of the bot. `status` is 0 until it is answered; `done` says that it took effect."""

    method: str
    params: Json
    chat_id: int | None
    time: float  # time.monotonic()
    status: int = 0
    description: str = ""
    done: bool = False
    bug: bool = False
    ephemeral: bool = False
