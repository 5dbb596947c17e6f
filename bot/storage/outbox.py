"""Letters: what the bot has promised to send, and the flood budget that they are sent within."""

import secrets
from typing import Any, Literal

import msgspec

from bot.storage.chart import Chart
from rules.core.data import Frozen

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
    # In place of the file: drawing it at once would hold up the tap's answer.
    chart: Chart | None = None
    # For the group, if this one's reader has not pressed Start.
    if_unreachable: "OutgoingMessage | None" = None
    # An ephemeral message: its one reader, and the tap or the ephemeral message that it answers.
    receiver: int = 0
    tap: str = ""
    ephemeral_reply_to: int = 0
    # The ephemeral message to edit or delete.
    ephemeral_id: int = 0
    # The question that this card asks, so that `Commit.retire` can find the card again.
    question: str = ""
    # Its buttons answer a question that is still open.
    asks: bool = False


class Budget(Frozen):
    """Telegram's limits with a margin: 20 writes a minute in a group, about one a second anywhere."""

    window_ms: int = 61_000
    writes: int = 20
    # Boards and tidying go only while fewer than this many are used, so a result rarely waits.
    spare: int = 10
    burst_window_ms: int = 3_100
    burst: int = 3
    # The most letters that may wait in a group, in a private chat, and from one player in a group.
    group_queue: int = 100
    private_queue: int = 500
    share: int = 8

    @property
    def limits(self) -> str:
        return f"{self.window_ms} {self.writes} {self.spare} {self.burst_window_ms} {self.burst}"


UNLIMITED = Budget(window_ms=0, group_queue=2000, private_queue=2000, share=0)


class Taken(Frozen):
    queue: str
    key: str
    letter: OutgoingMessage
    receipt: bytes
    board: int


# The hook is for texts, which come as a subclass of str.
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode
_decode = msgspec.msgpack.Decoder(OutgoingMessage).decode


def pack(letter: OutgoingMessage, author: int = 0) -> bytes:
    # The random part keeps two equal letters from sharing a receipt.
    return b"%d|%s|%s" % (author, secrets.token_hex(4).encode(), _encode(letter))


def unpack(packed: bytes) -> OutgoingMessage:
    return _decode(packed.split(b"|", 2)[2])


def read_taken(reply: list[Any]) -> Taken | float | None:
    """A letter to send, the seconds to wait, or None when there is nothing to send."""
    if not reply:
        return None
    if reply[0]:
        return float(reply[0]) / 1000
    _, queue, key, letter, receipt, board = reply
    return Taken(queue.decode(), key.decode(), unpack(letter), receipt, int(board or 0))
