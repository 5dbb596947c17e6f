"""Sends each chat's messages in order, within its budget, and acts on what Telegram answers."""

import asyncio
import logging
import math
import time
import zlib
from collections.abc import Callable
from typing import Any

import msgspec

from bot.delivery import keyboards
from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.lanes import Lanes, Tasks
from bot.delivery.merging import next_message
from bot.delivery.pace import Choice, choose
from bot.delivery.priority import UpdatesFirst
from bot.delivery.writing import EDITS, anew, drawn, further_calls, made_public, simpler, write
from bot.operations import metrics
from bot.storage import tables
from bot.storage.commit import Commit
from bot.storage.mailbox import Mail, Mailbox, Sending, StoredBoard, read_mail
from bot.storage.outbox import BOARD, EXTRA, REACT, RETIRE, Budget, OutgoingMessage, Queued
from bot.storage.store import RedisAway, Store, patiently
from rules.core import changed

log = logging.getLogger(__name__)

_NOTICE_SECONDS = 60
_GIVE_WAY_SECONDS = 0.1
# Another process may add a result while this one waits to refresh a board.
_LONGEST_PAUSE = 1.0
# A tap can be answered for about 15 s.
_TAP_PATIENCE_SECONDS = 8
_TAP_LOOK_SECONDS = 0.25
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
        self._budget = budget
        self._updates_first = updates_first
        self._draw_board = draw_board
        self._mailbox = Mailbox(store, budget)
        # By tap: whether the panel that it asked for went to its person alone.
        self._panels: dict[str, asyncio.Future[bool]] = {}
        self.lanes = Lanes(tasks, self._serve)

    def deliver(self, mail: list[list[Any]]) -> None:
        for chat, *first in mail:
            if not first or first[0]:
                self.lanes.wake(int(chat), read_mail(first[0]) if first else None)

    async def panel_sent(self, chat: int, key: str, tap: str) -> bool:
        """Waits until the tap's panel has left its queue. False if it is known to have gone to everyone."""
        sent = self._panels[tap] = asyncio.get_running_loop().create_future()
        deadline = time.monotonic() + _TAP_PATIENCE_SECONDS
        try:
            # Another process may be the one to send it, or a newer panel may take its place.
            while time.monotonic() < deadline:
                await asyncio.wait([sent], timeout=_TAP_LOOK_SECONDS)
                if sent.done():
                    break
                async with asyncio.timeout(_TAP_PATIENCE_SECONDS / 2):
                    waiting = await self._mailbox.waiting_panel(chat, key)
                if not waiting or waiting.tap != tap:
                    break
        except (RedisAway, TimeoutError):
            pass
        finally:
            self._panels.pop(tap, None)
        return not sent.done() or sent.result()

    def _tell_tapper(self, message: OutgoingMessage, *, unseen: bool) -> None:
        if sent := self._panels.pop(message.tap, None):
            sent.set_result(unseen)

    async def migrate(self, old: int, new: int) -> None:
        async def moved() -> bool:
            await tables.follow_chat(self._store, commit := Commit(), old, new)
            return (await commit.make(self._store, self._budget)).verdict == "done"

        while not await patiently(moved):
            pass
        self.lanes.wake(new)

    async def _serve(self, chat: int, first: Mail | None) -> None:
        mailbox = self._mailbox
        mail, failures = first or await mailbox.look(chat), 0
        while mail:
            choice = choose(chat, mail, self._budget)
            if not isinstance(choice, Choice):
                if self.lanes.closing:
                    return
                due_in = math.ceil(choice - mail.time) / 1000
                await self.lanes.pause(chat, min(due_in, _LONGEST_PAUSE))
                mail = await mailbox.look(chat, at_once=due_in <= _LONGEST_PAUSE)
                continue
            # Giving way is for the sake of toasts, and here one may be waiting for this very panel.
            if not (choice.queue == "panels" and self._panels):
                await self._updates_first.give_way(_GIVE_WAY_SECONDS)
            granted = True
            if choice.kind:
                granted, mail = await mailbox.spend(chat, choice.kind, urgent=choice.urgent)
            if not (granted and mail and (queued := mail.queued(choice.queue, choice.key))):
                continue
            try:
                sent = await self._send_next(chat, choice, queued, mail.boards.get(choice.key, StoredBoard()))
            except _Again:
                mail = await mailbox.look(chat)
            except TelegramAway:
                if not failures:
                    log.warning("Telegram does not answer; messages wait", extra={"chat": chat})
                await mailbox.hold_off(chat, min(250 * 2**failures, 10_000))
                mail, failures = await mailbox.look(chat), min(failures + 1, 10)
            else:
                mail, failures = await mailbox.strike_off(sent), 0

    async def _send_next(
        self, chat: int, choice: Choice, queued: list[Queued], board: StoredBoard
    ) -> Sending:
        message, covers, put_off = next_message(queued, pressed=choice.pressed)
        late = any(one.message.method != RETIRE and one not in covers for one in queued)
        # What has been left behind must not wait a whole gap more.
        spent = EXTRA if choice.kind and late and not choice.pressed else choice.kind
        sending = Sending(chat, choice.queue, choice.key, list(covers), bool(choice.kind), spent, late)
        for one in put_off:
            sending.replace(one, one.question_alone())
        if message.chat != chat:
            message = changed(anew(message), chat=chat, reply_to=0)
        if picture := message.chart or message.plan:
            message = await drawn(message, picture)
        if message.method == BOARD:
            text, markup = self._draw(board)
            if not text or (board.message_id and _checksum(text, markup) == board.checksum):
                sending.spent = ""
                return sending
            message = changed(message, method="sendMessage", text=text, markup=markup)
            sending.board += ("board_sum", _checksum(text, markup))
        if board.message_id:
            message = changed(message, method="editMessageText", message_id=board.message_id)
        await self._send(sending, message)
        return sending

    def _draw(self, board: StoredBoard) -> tuple[str, str]:
        try:
            return self._draw_board(board.game, board.table) if board.table else ("", "")
        except Exception:
            # Left in its queue, it would fail for ever.
            log.exception("A board cannot be drawn; skipped")
            return "", ""

    async def _send(self, sending: Sending, message: OutgoingMessage) -> None:
        try:
            result = await write(self._api, message)
        except Rejected as rejected:
            await self._rejected(sending, message, rejected)
        else:
            _note(sending, message, result)
            if message.tap and message.method == "sendMessage":
                self._tell_tapper(message, unseen=bool(_read_sent(result).ephemeral_message_id))

    async def _rejected(self, sending: Sending, message: OutgoingMessage, rejected: Rejected) -> None:
        chat, why = sending.chat, rejected.description
        if rejected.code == 429:
            metrics.FLOOD_WAITS.inc()
            await self._mailbox.hold_off(chat, int(rejected.retry_after * 1000), flooded=True)
            if message.method == REACT:
                return
            raise _Again
        if rejected.migrate_to:
            await self.migrate(chat, rejected.migrate_to)
            raise _Again
        if "message is not modified" in why:
            _note(sending, message, msgspec.Raw(b"{}"))
        elif any(words in why for words in _NO_TOPIC):
            for one in sending.covers:
                await self._give_notice(chat, one.message)
        elif "topic_closed" in why and message.thread:
            # A closed topic's readers are all in the general one too.
            await self._send(sending, changed(anew(message), thread=0, reply_to=0))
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
            if newest := await self._mailbox.park(chat):
                await self._give_notice(chat, newest)
            raise _Again
        else:
            await self._simplify(sending, message, rejected)

    async def _panel_refused(self, sending: Sending, message: OutgoingMessage, why: str) -> None:
        if message.method not in EDITS:
            sending.spent = ""
            sending.then("edits", f"panel:{sending.key}", made_public(message))
            self._tell_tapper(message, unseen=False)
            return
        if "not found" not in why:
            old = changed(message, method="deleteEphemeralMessage", text="", ask="", markup="")
            sending.then("panels", f"old:{message.receiver}:{message.ephemeral_id}", old)
        await self._send(sending, anew(message))

    async def _simplify(self, sending: Sending, message: OutgoingMessage, rejected: Rejected) -> None:
        extra = {"chat": sending.chat, "method": message.method, "why": rejected.gist}
        if (next_form := simpler(message, rejected.description)) == message:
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
            await self._mailbox.notify_once(key, _NOTICE_SECONDS, notice)
            self.lanes.wake(notice.chat)


def _checksum(text: str, markup: str) -> int:
    return zlib.crc32((text + markup).encode(errors="replace"))


def _note(sending: Sending, message: OutgoingMessage, result: msgspec.Raw) -> None:
    chat = sending.chat
    if sending.queue == "outbox" and chat < 0 and message.method.startswith("send"):
        for place, call in enumerate(further_calls(message)):
            card = _read_sent(result).message_id
            sending.then("edits", f"calls:{card}:{place}", changed(call, reply_to=card))
    if message.receiver:
        if message.method == "sendMessage" and not _read_sent(result).ephemeral_message_id:
            # An older server has posted it to everyone, as it will the next ones.
            sending.spent = sending.spent or EXTRA
            sending.count_panels()
    elif sending.key.startswith("board:"):
        if message.method == "sendMessage":
            pin = OutgoingMessage("pinChatMessage", chat, message_id=_read_sent(result).message_id)
            sending.board += ("board", pin.message_id)
            sending.then("later", f"pin:{message.thread}", pin)
    elif message.question and message.markup:
        number = message.message_id or _read_sent(result).message_id
        kept = keyboards.markup_of(keyboards.lasting(message.markup))
        edit = OutgoingMessage("editMessageReplyMarkup", chat, markup=kept, message_id=number)
        sending.remember_card(message.question, edit)


def _leave_behind(sending: Sending, deletion: OutgoingMessage) -> None:
    """After 48 hours a message stays for good. It can still lose its buttons and, if a board, its pin."""
    number = deletion.message_id
    sending.then("later", number, changed(deletion, method="editMessageReplyMarkup"))
    sending.then("later", f"unpin:{number}", changed(deletion, method="unpinChatMessage"))
