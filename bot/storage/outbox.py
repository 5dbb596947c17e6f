"""Outgoing messages: what the bot has promised to send, and the flood budget that they are sent within."""

import hashlib
import secrets
from typing import Literal

import msgspec

from bot.storage.chart import Chart, Plan
from rules.core import Frozen, changed

# panels: ephemeral messages, which have 15 s. outbox: results, in order. edits: ordinary panels.
# later: boards and tidying. All but the outbox are merged by key.
Queue = Literal["panels", "outbox", "edits", "later"]


class OutgoingMessage(Frozen):
    """Stored, so a newer version must still be able to send it."""

    method: str
    # The chat that it was written for. After a migration its message ids mean nothing.
    chat: int
    thread: int = 0
    text: str = ""
    # JSON.
    markup: str = ""
    message_id: int = 0
    reply_to: int = 0
    file_name: str = ""
    file: bytes = b""
    # In place of the file: one that Telegram already has.
    file_id: str = ""
    # A picture that goes under a spoiler.
    veiled: bool = False
    # In place of the file: drawing it at once would hold up the tap's answer.
    chart: Chart | None = None
    plan: Plan | None = None
    # Goes to a group or a private chat if this one cannot arrive: no Start, no bot in the group, no topic.
    if_unreachable: "OutgoingMessage | None" = None
    # An ephemeral message: its one reader, and the tap or the ephemeral message that it answers.
    receiver: int = 0
    tap: str = ""
    ephemeral_reply_to: int = 0
    # The ephemeral message to edit or delete.
    ephemeral_id: int = 0
    # The question that this card asks, so that `Commit.retire` can find the card again.
    question: str = ""
    # The question's lines, apart from `text`, which says what happened.
    ask: str = ""
    # A piece of each mention in `ask`, the same under any name.
    calls: tuple[str, ...] = ()
    # The questions that this move has answered.
    settles: tuple[str, ...] = ()
    # A move's card, which reads well among others and can spare the buttons that ask nothing.
    merges: bool = False
    # An earlier card asks the same, and keeps its buttons.
    repeats: bool = False
    # For setMessageReaction: the emoji, or none to take it off.
    reaction: str = ""

    @property
    def has_file(self) -> bool:
        return bool(self.file or self.file_id)

    @property
    def body(self) -> str:
        return "\n\n".join(filter(None, (self.text, self.ask)))


class Budget(Frozen):
    """Telegram's limits with a margin: 20 writes a minute in a group, about one a second anywhere."""

    window_ms: int = 61_000
    writes: int = 20
    # Boards and tidying go only while fewer than this many are used, so a result rarely waits.
    spare: int = 10
    burst_window_ms: int = 3_100
    burst: int = 3
    # For the whole bot. 0 is no limit.
    per_second: int = 30
    # The most messages that may wait in a group, in a private chat, and from one player in a group.
    group_queue: int = 100
    private_queue: int = 500
    share: int = 8
    # The most moves and commands that one player may have answered in a group in half a window.
    rate: int = 20

    @property
    def gap_ms(self) -> int:
        """However busy a group is, it gets a result every 4.4 s."""
        return self.window_ms * 44 // 610

    @property
    def board_gap_ms(self) -> int:
        """And a board every 25 s."""
        return self.window_ms * 25 // 61

    @property
    def turn_ms(self) -> float:
        """Between two writes of the whole bot."""
        return 1000 / self.per_second if self.per_second else 0

    @property
    def free_results(self) -> int:
        """How many can be sent without asking for a write, and so are read along with the queues."""
        return 0 if self.window_ms else 1


UNLIMITED = Budget(window_ms=0, group_queue=2000, private_queue=2000, share=0)
# The kind of a write that none of the pace's promises was kept with.
EXTRA = "x"
# The method of a mark in an outbox, which is never sent.
RETIRE = "retire"
REACT = "setMessageReaction"
# The method of a board that is yet to be drawn.
BOARD = "board"


class Queued(Frozen):
    message: OutgoingMessage
    packed: bytes

    @property
    def author(self) -> int:
        return int(self.packed.partition(b"|")[0])

    @property
    def receipt(self) -> str:
        return hashlib.sha1(self.packed).hexdigest()

    def question_alone(self) -> bytes:
        """What takes its place in the outbox once its result has been told."""
        author, tag, _ = self.packed.split(b"|", 2)
        return b"|".join((author, tag, _encode(changed(self.message, text="", settles=()))))


# The hook is for texts, which come as a subclass of str.
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode
_decode = msgspec.msgpack.Decoder(OutgoingMessage).decode


def pack(message: OutgoingMessage, author: int = 0) -> bytes:
    # The random part keeps two equal messages from sharing a receipt.
    return b"%d|%s|%s" % (author, secrets.token_hex(4).encode(), _encode(message))


def pack_mark(chat: int, question: str) -> bytes:
    return b"0|retire %s|%s" % (_digest(question), _encode(OutgoingMessage(RETIRE, chat, question=question)))


def pack_card(question: str, retirement: OutgoingMessage) -> bytes:
    """What to send when a mark for this question comes."""
    return _digest(question) + pack(retirement)


def _digest(question: str) -> bytes:
    return hashlib.sha1(question.encode()).hexdigest()[:16].encode()


def unpack(packed: bytes) -> OutgoingMessage:
    return _decode(packed.split(b"|", 2)[2])
