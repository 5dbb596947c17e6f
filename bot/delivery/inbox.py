"""Updates are stored before Telegram hears that they arrived, then handled in each chat's order."""

import asyncio
import contextlib
import hashlib
import logging
import operator
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Protocol

import msgspec
from aiogram.exceptions import AiogramError
from aiogram.methods import AnswerCallbackQuery, SendMessage

from bot.delivery.api import NETWORK, Api
from bot.delivery.lanes import Lanes, Tasks
from bot.delivery.markup import escape
from bot.delivery.priority import UpdatesFirst
from bot.delivery.topics import topic_of
from bot.operations import metrics
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import UNLIMITED, OutgoingMessage
from bot.storage.store import STUCK_SECONDS, RedisAway, Store, patiently

log = logging.getLogger(__name__)

KINDS = ("message", "edited_message", "callback_query", "inline_query", "my_chat_member")
# Telegram redelivers for a day. Ids are kept in small sets, as ranges of them cost Redis few bytes.
_SEEN_SECONDS = 48 * 3600
_SEEN_BUCKET = 500
_LONGEST_INBOX = 2000
_QUIET_OUTAGE_SECONDS = 2
_NEW_OUTAGE_SECONDS = 60
# After the first death, which nothing counts.
_MOST_ATTEMPTS = 3
_TURN_SECONDS = 3
# Before the last attempt. A bot that keeps dying of something else must not blame an update.
_CALM_SECONDS = 5
_ATTEMPTS_SECONDS = 24 * 3600
_MOST_SET_ASIDE = 20
_SET_ASIDE_SECONDS = 7 * 24 * 3600
_SERVICE = ("migrate_to_chat_id", "migrate_from_chat_id", "left_chat_member")

# Handles the update at the head of a lane, and returns the next. The third argument is its table, if loaded.
Handle = Callable[[int, bytes, Any], Awaitable[bytes | None]]


class Screens(Protocol):
    """The little that the inbox must know of what is drawn."""

    def table_of(self, button_data: str) -> str: ...

    def notice(self, key: str) -> str:
        """In the default language: Redis cannot say which one a chat has."""


class Arrival(NamedTuple):
    id: int
    # 0 for what is none of our business.
    chat: int
    raw: bytes
    update: dict[str, Any]
    asker: dict[str, object]
    # A group's talk that is not addressed to the bot. It is stored only for a table that records it.
    chatter: bool


class Inbox:
    def __init__(
        self,
        api: Api,
        store: Store,
        bot_id: int,
        tasks: Tasks,
        updates_first: UpdatesFirst,
        handle: Handle,
        screens: Screens,
    ) -> None:
        self._api = api
        self._store = store
        self._bot_id = bot_id
        self._tasks = tasks
        self._updates_first = updates_first
        self._handle = handle
        self._screens = screens
        self._last_failure = 0.0
        self._waiting_since: dict[int, float] = {}
        self._warned: set[str | int] = set()
        self._turned_away: dict[int, float] = {}
        self._one_at_a_time = asyncio.Lock()
        self.lanes = Lanes(tasks, self._serve)

    def read(self, raw: bytes) -> Arrival | None:
        try:
            update = msgspec.json.decode(raw)
            number, chatter = operator.index(update["update_id"]), self._is_chatter(_message(update))
            return Arrival(number, _chat_of(update), raw, update, _asker(update, self._screens), chatter)
        except (msgspec.DecodeError, AttributeError, KeyError, TypeError, ValueError, RecursionError):
            log.warning("An update is not in the Bot API's form; skipped")
            return None

    async def accept(self, arrivals: Iterable[Arrival]) -> None:
        """Once this returns, the updates cannot be lost. It is safe to repeat after RedisAway."""
        wanted = [arrival for arrival in arrivals if arrival.chat]
        if not wanted:
            return
        updates = [
            {
                "seen": f"seen:{self._bot_id}:{number // _SEEN_BUCKET}",
                "number": number % _SEEN_BUCKET,
                "chat": chat,
                "raw": raw,
                "has_file": "document" in update.get("message", ()),
                "chatter": chatter,
                **asker,
            }
            for number, chat, raw, update, asker, chatter in wanted
        ]
        started = time.monotonic()
        try:
            with self._updates_first:
                answers = await self._store.run_or_give_up(
                    "accept", updates=updates, seen_seconds=_SEEN_SECONDS, most=_LONGEST_INBOX
                )
        except RedisAway:
            for arrival in wanted:
                self._warn_of_outage(arrival, started)
            raise
        for arrival, (lane, verdict, loaded) in zip(wanted, answers, strict=True):
            metrics.UPDATES.labels(verdict.decode()).inc()
            if verdict == b"start":
                self.lanes.wake(int(lane), (arrival.raw, started, loaded))
            elif verdict == b"full" and not arrival.chatter:
                self._turn_away(arrival)

    async def _serve(self, lane: int, first: tuple[bytes, float, Any] | None) -> None:
        update, started, loaded = first or (await self._take_up(lane), time.monotonic(), None)
        while update and not self.lanes.closing:
            update = await self._handle_head(lane, update, started, loaded)
            started, loaded = time.monotonic(), None

    async def _handle_head(self, lane: int, head: bytes, started: float, loaded: Any) -> Any:
        """Returns the lane's next update."""
        watch = asyncio.get_running_loop().call_later(STUCK_SECONDS + 2, self._warn_if_frozen, head, started)
        try:
            with self._updates_first:
                update = await self._handle(lane, head, loaded)
        except RedisAway:
            return await patiently(partial(self._head_after_failure, lane, head))
        finally:
            watch.cancel()
        metrics.HANDLING.observe(time.monotonic() - started)
        return update

    async def _take_up(self, lane: int) -> Any:
        """The head of a lane that was left unfinished may be what killed its process.

        Such updates are tried one at a time, so that a death is counted against the right one.
        """
        store = self._store
        if not (head := await store.insist("head", lane=lane)):
            return None
        key = f"{PREFIX}attempts:{lane}:{hashlib.sha1(head).hexdigest()}"
        if int(await patiently(lambda: store.command("GET", key)) or 0) == _MOST_ATTEMPTS - 1:
            await self.lanes.pause(lane, _CALM_SECONDS)
        async with contextlib.AsyncExitStack() as stack:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TURN_SECONDS):
                    await stack.enter_async_context(self._one_at_a_time)
            if self.lanes.closing:
                return None
            count, _ = await patiently(
                lambda: store.together(("INCR", key), ("EXPIRE", key, _ATTEMPTS_SECONDS))
            )
            if count > _MOST_ATTEMPTS:
                return await self._set_aside(lane, head)
            return await self._handle_head(lane, head, time.monotonic(), None)

    async def _set_aside(self, lane: int, head: bytes) -> Any:
        """Keeps it for the operator, and tells its sender. The next heartbeat sends that."""
        arrival = self.read(head)
        log.error(
            "The bot died again and again on one update, which is now set aside",
            extra={"chat": lane, "update": arrival and arrival.id},
        )
        metrics.FAILURES.inc()
        update = arrival.update if arrival else {}
        commit = Commit()
        commit.write("LPUSH", "set_aside", head)
        commit.write("LTRIM", "set_aside", 0, _MOST_SET_ASIDE - 1)
        commit.write("EXPIRE", "set_aside", _SET_ASIDE_SECONDS)
        if source := update.get("message") or update.get("callback_query", {}).get("message"):
            chat, text = source["chat"]["id"], escape(self._screens.notice("set_aside"))
            reply_to = source.get("message_id", 0)
            commit.notify(OutgoingMessage("sendMessage", chat, topic_of(source), text, reply_to=reply_to))
        await patiently(lambda: commit.make(self._store, UNLIMITED, lane, head))
        return await self._store.insist("head", lane=lane)

    async def _head_after_failure(self, lane: int, failed: bytes) -> Any:
        """The commit may have been made: only the inbox knows."""
        if arrival := self.read(failed):
            self._warn_of_outage(arrival, time.monotonic())
        await asyncio.sleep(0.2)
        return await self._store.run("head", lane=lane)

    def _warn_if_frozen(self, head: bytes, started: float) -> None:
        if self._store.away_since and (arrival := self.read(head)):
            self._warn_of_outage(arrival, started)

    def _is_chatter(self, message: dict[str, Any]) -> bool:
        if not message or message["chat"]["id"] > 0 or any(kind in message for kind in _SERVICE):
            return False
        words = (message.get("text") or message.get("caption") or "").lstrip()
        replied_to = message.get("reply_to_message", {}).get("from", {}).get("id")
        command = words.startswith("/") and not words.startswith("//")
        # An ephemeral reply may not say what it answers, but nobody else is sent it.
        return not (command or replied_to == self._bot_id or "ephemeral_message_id" in message)

    def _turn_away(self, arrival: Arrival) -> None:
        """Every tap is answered. Commands get one notice a minute, as writes are what such a chat lacks."""
        now = time.monotonic()
        self._turned_away = {chat: at for chat, at in self._turned_away.items() if now - at < 60}
        write = "message" in arrival.update and arrival.chat not in self._turned_away
        if write:
            self._turned_away[arrival.chat] = now
        self._tasks.start(self._say_at_once(arrival.update, "refusal.queue_full", write))

    def _warn_of_outage(self, arrival: Arrival, tried: float) -> None:
        """Once for each tap and each chat, so that nobody takes silence for a move made."""
        if arrival.chatter:
            return
        now = time.monotonic()
        if now - self._last_failure > _NEW_OUTAGE_SECONDS:
            self._waiting_since.clear()
            self._warned.clear()
        self._last_failure = now
        # Timed for each update: a full disk still takes small writes, so Redis seems to come and go.
        since = self._waiting_since.setdefault(arrival.id, min(self._store.away_since or now, tried))
        whom = arrival.update.get("callback_query", {}).get("id") or arrival.chat
        if now - since > _QUIET_OUTAGE_SECONDS and whom not in self._warned:
            self._warned.add(whom)
            self._tasks.start(self._say_at_once(arrival.update, "storage_away", write=True))

    async def _say_at_once(self, update: dict[str, Any], key: str, write: bool = False) -> None:
        """Past the outbox: Redis cannot help here."""
        text = self._screens.notice(key)
        with contextlib.suppress(AiogramError, *NETWORK):
            if tap := update.get("callback_query"):
                await self._api.call(
                    AnswerCallbackQuery(callback_query_id=tap["id"], text=text, show_alert=True)
                )
            elif write and (message := update.get("message")):
                await self._api.call(SendMessage(text=text, **_in_reply(message)))


def _message(update: dict[str, Any]) -> dict[str, Any]:
    return update.get("message") or update.get("edited_message") or {}


def _chat_of(update: dict[str, Any]) -> int:
    if message := _message(update):
        return int(message["chat"]["id"])
    if tap := update.get("callback_query"):
        return int(tap["message"]["chat"]["id"] if "message" in tap else tap["from"]["id"])
    if query := update.get("inline_query"):
        return int(query["from"]["id"])
    return int(update["my_chat_member"]["chat"]["id"]) if "my_chat_member" in update else 0


def _in_reply(message: dict[str, Any]) -> dict[str, Any]:
    key = "ephemeral_message_id" if "ephemeral_message_id" in message else "message_id"
    address = {"chat_id": message["chat"]["id"], "reply_parameters": {key: message[key]}}
    if key != "message_id":
        address["ephemeral_message_parameters"] = {"receiver_user_id": message["from"]["id"]}
    return address


def _asker(update: dict[str, Any], screens: Screens) -> dict[str, object]:
    """The topic of a tap or a message, who it is from, and the table that its button names."""
    tap = update.get("callback_query") or {}
    if not (message := _message(update) or tap.get("message")):
        return {}
    user = (tap.get("from") or message.get("sender_chat") or message.get("from") or {}).get("id")
    if type(user) is not int:
        return {}
    return {"table": screens.table_of(str(tap.get("data"))), "thread": topic_of(message), "user": user}
