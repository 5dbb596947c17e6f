"""Sends each chat's messages in order, within its budget, and acts on what Telegram answers."""

import logging
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.delivery import keyboards
from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.lanes import Lanes, Tasks
from bot.delivery.merging import next_message
from bot.delivery.priority import UpdatesFirst
from bot.delivery.writing import EDITS, anew, drawn, simpler, write
from bot.operations import metrics
from bot.storage.batch import Batch
from bot.storage.connection import PREFIX
from bot.storage.outbox import (
    BOARD,
    EXTRA,
    RETIRE,
    Budget,
    OutgoingMessage,
    Queue,
    Queued,
    Taken,
    pack,
    pack_card,
    read_taken,
    unpack,
)
from bot.storage.store import Argument, Store, Write, flatten
from rules.core.data import changed

log = logging.getLogger(__name__)

_NOTICE_SECONDS = 60
_PANELS_COUNT_SECONDS = 24 * 3600
# Another process may add a result while this one waits to refresh a board.
_LONGEST_PAUSE = 1.0
# With this many chats sending at once, each waits a moment between messages, to share a trip to Redis.
_BUSY_LANES, _LINGER = 3, 0.04
_MUTED = ("rights to send", "have no rights", "chat_write_forbidden", "chat not found", "chat_restricted")
_NO_TOPIC = ("message thread not found", "topic_deleted")
_CANNOT_EDIT = ("message to edit not found", "message can't be edited", "message_id_invalid")


# From a game's key and a stored table to a text and a keyboard.
DrawBoard = Callable[[str, bytes], tuple[str, str]]


class _Again(Exception):
    """The message stays first in its queue."""


class _Sent(msgspec.Struct):
    message_id: int = 0
    ephemeral_message_id: int = 0


_read_sent = msgspec.json.Decoder(_Sent).decode


@dataclass
class _Sending:
    """One write, and what Redis is to be told of it."""

    chat: int
    taken: Taken
    covers: Sequence[Queued]
    # The kind of write that Telegram counted, if any.
    spent: str
    # Of a new board, or of a card that asks a question.
    message_id: int = 0
    # The board's checksum, or the edit that retires the card.
    memo: bytes = b""
    writes: list[Write] = field(default_factory=list)

    def then(self, queue: Queue, key: Argument, message: OutgoingMessage) -> None:
        self.writes.append(("HSET", f"{PREFIX}{queue}:{self.chat}", key, pack(message)))

    def replace(self, old: Queued, new: bytes) -> None:
        """In its place in the outbox. A second time, it does nothing."""
        outbox = f"{PREFIX}outbox:{self.chat}"
        self.writes += [("LINSERT", outbox, "AFTER", old.packed, new), ("LREM", outbox, 1, old.packed)]

    def report(self) -> tuple[Argument, ...]:
        taken = self.taken
        late = any(one.message.method != RETIRE and one not in self.covers for one in taken.waiting)
        receipts = "".join(one.receipt for one in self.covers)
        # What has been left behind must not wait a whole gap more.
        spent = EXTRA if self.spent and late and not taken.pressed else self.spent
        return (
            *(taken.queue, taken.key, receipts, taken.counted, spent, int(late)),
            *(self.message_id or "", self.memo, *flatten(self.writes)),
        )


class Sender:
    def __init__(
        self,
        api: Api,
        store: Store,
        budget: Budget,
        tasks: Tasks,
        updates_first: UpdatesFirst,
        draw_board: DrawBoard,
    ) -> None:
        self._api = api
        self._store = store
        self._limits = budget.limits
        self._updates_first = updates_first
        self._draw_board = draw_board
        self._next_messages = Batch(store, "next_message")
        self.lanes = Lanes(tasks, self._serve)

    def deliver(self, mail: list[list[Any]]) -> None:
        for chat, *first in mail:
            if not first or first[0]:
                self.lanes.wake(int(chat), read_taken(first[0]) if first else None)

    async def migrate(self, old: int, new: int) -> None:
        await self._store.insist("migrate", old, new)
        self.lanes.wake(new)

    async def _serve(self, chat: int, first: Taken | float | None) -> None:
        taken, failures = first or await self._next(chat), 0
        while taken is not None:
            if not isinstance(taken, Taken):
                if self.lanes.closing:
                    return
                await self.lanes.pause(chat, min(taken, _LONGEST_PAUSE))
                taken = await self._next(chat)
                continue
            await self._updates_first.give_way()
            try:
                sending = await self._send_taken(chat, taken)
            except _Again:
                taken = await self._next(chat)
            except TelegramAway:
                if not failures:
                    log.warning("Telegram does not answer; messages wait", extra={"chat": chat})
                await self._store.insist("hold_off", chat, min(250 * 2**failures, 10_000))
                taken, failures = await self._next(chat), min(failures + 1, 10)
            else:
                taken, failures = await self._next(chat, sending), 0

    async def _next(self, chat: int, done: _Sending | None = None) -> Taken | float | None:
        arguments = (self._limits, chat, *(done.report() if done else ("",)))
        linger = _LINGER if self.lanes.busy >= _BUSY_LANES else 0
        return read_taken(await self._next_messages.run(arguments, linger))

    async def _send_taken(self, chat: int, taken: Taken) -> _Sending:
        message, covers, put_off = next_message(taken.waiting, pressed=taken.pressed)
        sending = _Sending(chat, taken, covers, taken.counted)
        for one in put_off:
            sending.replace(one, one.question_alone())
        if message.chat != chat:
            message = changed(anew(message), chat=chat, reply_to=0)
        if message.chart:
            message = await drawn(message, message.chart)
        if message.method == BOARD:
            text, markup = self._board_of(taken)
            if not text or (taken.board and _checksum(text, markup) == taken.board_sum):
                sending.spent = ""
                return sending
            message = changed(message, method="sendMessage", text=text, markup=markup)
            sending.memo = b"%d" % _checksum(text, markup)
        if taken.board:
            message = changed(message, method="editMessageText", message_id=taken.board)
        await self._send(sending, message)
        return sending

    def _board_of(self, taken: Taken) -> tuple[str, str]:
        try:
            return self._draw_board(taken.game, taken.table) if taken.table else ("", "")
        except Exception:
            # Left in its queue, it would fail for ever.
            log.exception("A board cannot be drawn; skipped")
            return "", ""

    async def _send(self, sending: _Sending, message: OutgoingMessage) -> None:
        try:
            result = await write(self._api, message)
        except Rejected as rejected:
            await self._rejected(sending, message, rejected)
        else:
            _note(sending, message, result)

    async def _rejected(self, sending: _Sending, message: OutgoingMessage, rejected: Rejected) -> None:
        chat, why = sending.chat, rejected.description
        if rejected.code == 429:
            metrics.FLOOD_WAITS.inc()
            await self._store.insist(
                "hold_off", chat, int(rejected.retry_after * 1000), _PANELS_COUNT_SECONDS
            )
            raise _Again
        if rejected.migrate_to:
            await self.migrate(chat, rejected.migrate_to)
            raise _Again
        if "message is not modified" in why:
            _note(sending, message, msgspec.Raw(b"{}"))
        elif any(words in why for words in _NO_TOPIC):
            for one in sending.covers:
                await self._give_notice(chat, one.message)
        elif not message.body and not message.has_file:
            if message.method == "deleteMessage" and "can't be deleted" in why:
                _leave_behind(sending, message)
        elif message.receiver:
            # A panel is of no use by the time that a closed chat opens.
            if rejected.code != 403:
                await self._panel_refused(sending, message, why)
        elif message.method in EDITS and any(words in why for words in _CANNOT_EDIT):
            # That was no write, so the new message takes its place in the budget.
            await self._send(sending, anew(message))
        elif rejected.code == 403 or (not message.has_file and any(words in why for words in _MUTED)):
            if newest := await self._store.insist("park", chat):
                await self._give_notice(chat, unpack(newest))
            raise _Again
        else:
            await self._simplify(sending, message, why)

    async def _panel_refused(self, sending: _Sending, message: OutgoingMessage, why: str) -> None:
        if message.method not in EDITS:
            sending.spent = ""
            ordinary = changed(message, receiver=0, tap="", ephemeral_reply_to=0)
            sending.then("edits", f"panel:{sending.taken.key}", ordinary)
            return
        if "not found" not in why:
            old = changed(message, method="deleteEphemeralMessage", text="", ask="", markup="")
            sending.then("panels", f"old:{message.receiver}:{message.ephemeral_id}", old)
        await self._send(sending, anew(message))

    async def _simplify(self, sending: _Sending, message: OutgoingMessage, why: str) -> None:
        # Telegram's description can quote the text, so only its first words are logged.
        extra = {"chat": sending.chat, "method": message.method, "why": ": ".join(why.split(": ")[:2])[:60]}
        if (next_form := simpler(message, why)) == message:
            log.error("Telegram refused a message in every form; dropped", extra=extra)
            return
        log.warning("Telegram refused a message; sending it in a simpler form", extra=extra)
        await self._send(sending, next_form)

    async def _give_notice(self, chat: int, undelivered: OutgoingMessage) -> None:
        if notice := undelivered.if_unreachable:
            key = f"nudged:{chat}:{undelivered.thread}:{notice.chat}:{notice.thread}"
            if chat > 0 and notice.chat > 0:
                # With no word about a second whisper, its sender would take it for delivered.
                key += f":{_checksum(undelivered.text, undelivered.markup)}"
            await self._store.insist("post_once", key, _NOTICE_SECONDS, notice.chat, pack(notice))
            self.lanes.wake(notice.chat)


def _checksum(text: str, markup: str) -> int:
    return zlib.crc32((text + markup).encode(errors="replace"))


def _note(sending: _Sending, message: OutgoingMessage, result: msgspec.Raw) -> None:
    chat = sending.chat
    if message.receiver:
        if message.method == "sendMessage" and not _read_sent(result).ephemeral_message_id:
            # An older server has posted it to everyone, as it will the next ones.
            sending.spent = sending.spent or EXTRA
            sending.writes.append(("SET", f"{PREFIX}panels_count:{chat}", 1, "EX", _PANELS_COUNT_SECONDS))
    elif sending.taken.key.startswith("board:"):
        if message.method == "sendMessage":
            sending.message_id = _read_sent(result).message_id
            pin = OutgoingMessage("pinChatMessage", chat, message_id=sending.message_id)
            sending.then("later", f"pin:{message.thread}", pin)
    elif message.question and message.markup:
        sending.message_id = message.message_id or _read_sent(result).message_id
        kept = keyboards.markup_of(keyboards.lasting(message.markup))
        edit = OutgoingMessage("editMessageReplyMarkup", chat, markup=kept, message_id=sending.message_id)
        sending.memo = pack_card(message.question, edit)


def _leave_behind(sending: _Sending, deletion: OutgoingMessage) -> None:
    """After 48 hours a message stays for good. It can still lose its buttons and, if a board, its pin."""
    number = deletion.message_id
    sending.then("later", number, changed(deletion, method="editMessageReplyMarkup"))
    sending.then("later", f"unpin:{number}", changed(deletion, method="unpinChatMessage"))
