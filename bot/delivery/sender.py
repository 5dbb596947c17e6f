"""Sends each chat's letters in order, within its budget, and acts on what Telegram answers."""

import asyncio
import logging
from typing import Any

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.chart import as_jpeg
from bot.delivery.lanes import Lanes, Tasks
from bot.delivery.markup import LONGEST_TEXT, clip, escape, strip
from bot.delivery.priority import UpdatesFirst
from bot.operations import metrics
from bot.storage.batch import Batch
from bot.storage.chart import Chart
from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget, OutgoingMessage, Taken, pack, read_taken, unpack
from bot.storage.script import Argument, Script, Write, flatten
from rules.core.data import changed

log = logging.getLogger(__name__)

_FILES = {"sendDocument": "document", "sendPhoto": "photo"}
_START_LINK_SECONDS = 60
# Another process may add a result while this one waits to refresh a board.
_LONGEST_PAUSE = 1.0
# With this many chats sending at once, each waits a moment between letters, to share a trip to Redis.
_BUSY_LANES, _LINGER = 3, 0.04
_MUTED = ("rights to send", "have no rights", "chat_write_forbidden", "chat not found", "chat_restricted")
_NO_LOSS = ("message is not modified", "message thread not found", "topic_deleted")
_CANNOT_EDIT = ("message to edit not found", "message can't be edited", "message_id_invalid")


class _Again(Exception):
    """The letter stays first in its queue."""


class Sender:
    def __init__(self, api: Api, script: Script, budget: Budget, tasks: Tasks, rush: UpdatesFirst) -> None:
        self._api = api
        self._script = script
        self._budget = budget
        self._rush = rush
        self._next_letters = Batch(script, "next_letter")
        self.lanes = Lanes(tasks, self._serve)

    def deliver(self, mail: list[list[Any]]) -> None:
        for chat, *first in mail:
            if not first or first[0]:
                self.lanes.wake(int(chat), read_taken(first[0]) if first else None)

    async def migrate(self, old: int, new: int) -> None:
        await self._script.insist("migrate", old, new)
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
            await self._rush.give_way()
            try:
                board = await self._send(chat, taken)
            except _Again:
                taken = await self._next(chat)
            except TelegramAway:
                if not failures:
                    log.warning("Telegram does not answer; letters wait", extra={"chat": chat})
                await self._script.insist("hold_off", chat, min(250 * 2**failures, 10_000))
                taken, failures = await self._next(chat), min(failures + 1, 10)
            else:
                taken, failures = await self._next(chat, taken, board), 0

    async def _next(self, chat: int, done: Taken | None = None, board: int = 0) -> Taken | float | None:
        struck: tuple[Argument, ...] = (done.queue, done.key, done.receipt) if done else ("", "", "")
        writes: list[Write] = []
        if board and done:
            pin = pack(OutgoingMessage("pinChatMessage", chat, message_id=board))
            writes.append(("HSET", f"{PREFIX}later:{chat}", f"pin:{done.letter.thread}", pin))
        arguments = (self._budget.limits, chat, *struck, board or "", *flatten(writes))
        return read_taken(
            await self._next_letters.run(arguments, _LINGER if self.lanes.busy >= _BUSY_LANES else 0)
        )

    async def _send(self, chat: int, taken: Taken) -> int:
        """Returns the message's id if it is a new board."""
        letter, is_board = taken.letter, taken.key.startswith("board:")
        if letter.chat != chat:
            letter = changed(_anew(letter), chat=chat, reply_to=0)
        if letter.chart:
            letter = await _drawn(letter, letter.chart)
        if taken.board:
            letter = changed(letter, method="editMessageText", message_id=taken.board)
        try:
            result = await self._call(chat, letter)
        except Rejected as rejected:
            return await self._rejected(chat, taken, letter, rejected)
        sent_board = is_board and letter.method == "sendMessage"
        return int(msgspec.json.decode(result)["message_id"]) if sent_board else 0

    async def _call(self, chat: int, letter: OutgoingMessage) -> msgspec.Raw:
        field = _FILES.get(letter.method)
        parameters: dict[str, Any] = {"chat_id": chat}
        if letter.text:
            parameters |= {"caption" if field else "text": letter.text, "parse_mode": "HTML"}
            if not field:
                parameters["link_preview_options"] = '{"is_disabled":true}'
        if letter.markup:
            parameters["reply_markup"] = letter.markup
        if letter.message_id:
            parameters["message_id"] = letter.message_id
        elif letter.thread:
            parameters["message_thread_id"] = letter.thread
        if letter.reply_to:
            parameters["reply_parameters"] = {
                "message_id": letter.reply_to,
                "allow_sending_without_reply": True,
            }
        if letter.method == "pinChatMessage":
            parameters["disable_notification"] = True
        metrics.WRITES.inc()
        file = (field, letter.file_name, letter.file) if field else None
        return await self._api.raw(letter.method, parameters, file)

    async def _rejected(self, chat: int, taken: Taken, letter: OutgoingMessage, rejected: Rejected) -> int:
        why = rejected.description
        if rejected.code == 429:
            metrics.FLOOD_WAITS.inc()
            await self._script.insist("hold_off", chat, int(rejected.retry_after * 1000))
            raise _Again
        if rejected.migrate_to:
            await self.migrate(chat, rejected.migrate_to)
            raise _Again
        if letter.method == "editMessageText" and any(words in why for words in _CANNOT_EDIT):
            # That was no write, so the new message takes its place in the budget.
            return await self._send(chat, changed(taken, letter=_anew(letter), board=0))
        if not letter.text and not letter.file:
            return 0
        if rejected.code == 403 or (not letter.file and any(words in why for words in _MUTED)):
            await self._park(chat)
            raise _Again
        if any(words in why for words in _NO_LOSS):
            return 0
        # A closed topic's readers are all in the general one too.
        simpler = changed(_anew(letter), thread=0, reply_to=0) if "topic_closed" in why else _simpler(letter)
        # Telegram's description can quote the text, so only its first words are logged.
        extra = {"chat": chat, "method": letter.method, "why": ": ".join(why.split(": ")[:2])[:60]}
        if simpler == letter:
            log.error("Telegram refused a message in every form; dropped", extra=extra)
            return 0
        log.warning("Telegram refused a message; sending it in a simpler form", extra=extra)
        return await self._send(chat, changed(taken, letter=simpler, board=0))

    async def _park(self, chat: int) -> None:
        newest = await self._script.insist("park", chat)
        if newest and (notice := unpack(newest).if_unreachable):
            key = f"nudged:{chat}:{notice.chat}:{notice.thread}"
            await self._script.insist("post_once", key, _START_LINK_SECONDS, notice.chat, pack(notice))
            self.lanes.wake(notice.chat)


async def _drawn(letter: OutgoingMessage, chart: Chart) -> OutgoingMessage:
    try:
        return changed(letter, chart=None, file=await asyncio.to_thread(as_jpeg, chart))
    except Exception:
        log.exception("A picture cannot be drawn; sending its caption alone")
        return changed(letter, chart=None, method="sendMessage", file_name="", text=letter.text or "⚠️")


def _simpler(letter: OutgoingMessage) -> OutgoingMessage:
    """One step down: a file's name for the file, then plain text, then no buttons, then a bare message."""
    if letter.file:
        text = f"⚠️ {escape(letter.file_name)}\n{letter.text}"
        return changed(letter, method="sendMessage", text=text, file_name="", file=b"")
    plain = str(escape(clip(strip(letter.text), LONGEST_TEXT)))
    if plain != letter.text:
        return changed(letter, text=plain)
    return changed(letter, markup="") if letter.markup else changed(_anew(letter), reply_to=0)


def _anew(letter: OutgoingMessage) -> OutgoingMessage:
    return (
        changed(letter, method="sendMessage", message_id=0) if letter.method == "editMessageText" else letter
    )
