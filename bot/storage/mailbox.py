"""A chat's queues as its sender has them: what waits, and what has been spent on it."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import EXTRA, RETIRE, Budget, OutgoingMessage, Queue, Queued, pack, pack_card, unpack
from bot.storage.store import Argument, Store, Write, patiently

# How far into an outbox the sender looks for results to merge.
_LOOKAHEAD = 40
# When so many chats have sent in so short a time, each waits after a message, to share a trip to Redis.
_BUSY_CHATS, _BUSY_SECONDS, _LINGER_SECONDS = 5, 0.25, 0.06
_MOST_CARDS = 30
_CARD_SECONDS = 14 * 24 * 3600
_PANELS_COUNT_SECONDS = 24 * 3600
# A chat's part of a shared trip, and when it was asked for.
_Call = tuple[dict[str, object], float]


class StoredBoard(NamedTuple):
    message_id: int = 0
    # Of what that message shows.
    checksum: int = 0
    game: str = ""
    table: bytes = b""


class Mail(NamedTuple):
    """A chat's queues at one instant. Times are Redis's, in milliseconds."""

    time: int
    has_results: bool
    # Under flood limits, these two come only with a write that has been granted.
    results: list[bytes]
    boards: dict[str, StoredBoard]
    keyed: dict[Queue, dict[str, bytes]]
    not_before: int
    # The last message had no room for every result.
    late: bool
    # Its last writes, newest first: a kind and a time.
    writes: list[tuple[str, int]]
    panels_count: bool
    # Its place in the line for the whole bot's budget, if it has one, and the end of that line.
    turn: float
    line_ends: float

    def queued(self, queue: Queue, key: str) -> list[Queued]:
        """One message, or the head of the outbox."""
        found = self.results if queue == "outbox" else [self.keyed[queue].get(key, b"")]
        return [Queued(unpack(packed), packed) for packed in found if packed]


def read_mail(reply: list[Any] | None) -> Mail | None:
    """None once there is nothing to send."""
    if not reply:
        return None
    now, has_results, results, panels, edits, later, boards, post, writes, panels_count, line_ends = reply
    not_before, turn, late = post
    return Mail(
        time=now,
        has_results=bool(has_results),
        results=results,
        boards={
            key.decode(): StoredBoard(int(board or 0), int(checksum or 0), game.decode(), table)
            for key, (board, checksum, game, table) in boards
            if table
        },
        keyed={"panels": _by_key(panels), "edits": _by_key(edits), "later": _by_key(later)},
        not_before=int(not_before or 0),
        late=bool(late),
        writes=[(chr(write[0]), int(write[1:])) for write in writes],
        panels_count=bool(panels_count),
        turn=float(turn or 0),
        line_ends=float(line_ends or 0),
    )


def _by_key(pairs: list[bytes]) -> dict[str, bytes]:
    return dict(zip(map(bytes.decode, pairs[::2]), pairs[1::2], strict=True))


@dataclass
class Sending:
    """One write, and what Redis is to be told of it."""

    chat: int
    queue: Queue
    key: str
    covers: list[Queued]
    # Whether a write was counted beforehand, and the kind that Telegram did count, if any.
    counted: bool
    spent: str
    # It leaves results behind.
    late: bool
    # What has changed in the record of its board's table.
    board: list[Argument] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)

    def then(self, queue: Queue, key: Argument, message: OutgoingMessage) -> None:
        self._write("HSET", queue, key, pack(message))

    def replace(self, old: Queued, new: bytes) -> None:
        """In its place in the outbox. A second time, it does nothing."""
        self._write("LINSERT", "outbox", "AFTER", old.packed, new)
        self._write("LREM", "outbox", 1, old.packed)

    def remember_card(self, question: str, retirement: OutgoingMessage) -> None:
        self._write("HSET", "asked", retirement.message_id, pack_card(question, retirement))
        self._write("EXPIRE", "asked", _CARD_SECONDS)

    def count_panels(self) -> None:
        self._write("SET", "panels_count", 1, "EX", _PANELS_COUNT_SECONDS)

    def _write(self, command: str, kind: str, *arguments: Argument) -> None:
        self.writes.append((command, _key(kind, self.chat), *arguments))


class Mailbox:
    """Each call waits out a Redis that is away."""

    def __init__(self, store: Store, budget: Budget) -> None:
        self._store = store
        self._budget = budget
        # The chats that asked last, the oldest first, and when.
        self._lately: dict[object, float] = {}
        self._trip: tuple[list[_Call], asyncio.Task[list[Any]]] | None = None

    async def look(self, chat: int, *, at_once: bool = False) -> Mail | None:
        return (
            read_mail((await self._ask([{"chat": chat}]))[0][1]) if at_once else await self._look(chat=chat)
        )

    async def spend(self, chat: int, kind: str, *, urgent: bool) -> tuple[bool, Mail | None]:
        """Asks the whole bot's budget for a write. An urgent one that is refused gets a place in line."""
        call = {"chat": chat, "spend": {"log": self._log("writes", chat, kind), "urgent": urgent}}
        # One that can wait takes the shared trip, and so lets results get in line before it.
        granted, mail = (await self._ask([call]))[0] if urgent else await self._shared(call)
        return bool(granted), read_mail(mail)

    async def strike_off(self, sent: Sending) -> Mail | None:
        chat, writes, log = sent.chat, list(sent.writes), None
        if sent.queue == "outbox":
            post = _key("post", chat)
            writes.append(("HSET", post, "late", 1) if sent.late else ("HDEL", post, "late"))
        # Telegram counted the write somewhere between the call and its answer. The later end is the safe one.
        if sent.counted:
            writes.append(("LPOP", _key("writes", chat)))
        if self._budget.window_ms and (sent.spent or sent.queue == "panels"):
            log = self._log("writes" if sent.spent else "uncounted", chat, sent.spent or EXTRA)
        board = {"table": _key("table", sent.key.removeprefix("board:")), "fields": sent.board}
        return await self._look(
            chat=chat,
            queue=sent.queue,
            key=sent.key,
            receipts=[one.receipt for one in sent.covers],
            writes=writes,
            log=log,
            board=board if sent.board else None,
        )

    async def hold_off(self, chat: int, pause_ms: int, *, flooded: bool = False) -> None:
        """After a 429 the chat's recent panels count as writes after all, and so will its new ones."""
        log, panels = _key("writes", chat), _key("uncounted", chat)
        (seconds, micro), counted, uncounted = await self._together(
            ("TIME",), ("LRANGE", log, 0, -1), ("LRANGE", panels, 0, -1)
        )
        until = seconds * 1000 + micro // 1000 + pause_ms
        writes: list[Write] = [("HSET", _key("post", chat), "not_before", until)]
        if flooded:
            writes.append(("SET", _key("panels_count", chat), 1, "EX", _PANELS_COUNT_SECONDS))
        if flooded and uncounted:
            both = sorted(counted + uncounted, key=lambda write: -int(write[1:]))
            writes += [("DEL", log, panels), ("RPUSH", log, *both), ("PEXPIRE", log, self._budget.window_ms)]
        await self._together(*writes)

    async def waiting_panel(self, chat: int, key: str) -> OutgoingMessage | None:
        """Unlike the others, it raises RedisAway."""
        packed = await self._store.command("HGET", _key("panels", chat), key)
        return unpack(packed) if packed else None

    async def park(self, chat: int) -> OutgoingMessage | None:
        """Keeps a chat's messages until it is heard from again. Returns the newest."""
        commit = Commit()
        # The refusal may be older than a Start that was pressed while the message was on its way.
        commit.expect(f"post:{chat}", "heard", "")
        commit.write("HSET", f"post:{chat}", "parked", 1)
        if (await patiently(lambda: commit.make(self._store, self._budget))).verdict != "done":
            await self._together(("HDEL", _key("post", chat), "heard"))
            return None
        [kept] = await self._together(("LRANGE", _key("outbox", chat), -_LOOKAHEAD, -1))
        return next((one for one in map(unpack, reversed(kept)) if one.method != RETIRE), None)

    async def notify_once(self, key: str, seconds: int, notice: OutgoingMessage) -> None:
        """Unless a notice with this key went lately."""

        async def notify() -> None:
            if not await self._store.command("EXISTS", PREFIX + key):
                commit = Commit()
                commit.write("SET", key, 1, "EX", seconds)
                commit.notify(notice)
                await commit.make(self._store, self._budget)

        await patiently(notify)

    async def _look(self, **call: object) -> Mail | None:
        return read_mail((await self._shared(call))[1])

    async def _shared(self, call: dict[str, object]) -> Any:
        self._lately.pop(call["chat"], None)
        self._lately = dict([*self._lately.items(), (call["chat"], time.monotonic())][-_BUSY_CHATS:])
        if not self._trip:
            calls: list[_Call] = []
            self._trip = calls, asyncio.create_task(self._make_trip(calls))
        calls, trip = self._trip
        place = len(calls)
        calls.append((call, time.monotonic()))
        return (await trip)[place]

    async def _make_trip(self, calls: list[_Call]) -> Any:
        try:
            recent = [at for at in self._lately.values() if time.monotonic() - at < _BUSY_SECONDS]
            await asyncio.sleep(_LINGER_SECONDS if len(recent) == _BUSY_CHATS else 0)
        finally:
            self._trip = None
        # So that a write is counted from when it ended, and lingering lengthens no gap.
        return await self._ask([call | {"ago_ms": int(1000 * (time.monotonic() - at))} for call, at in calls])

    async def _ask(self, calls: list[object]) -> Any:
        return await self._store.insist(
            "look",
            calls=calls,
            depth=self._budget.free_results,
            within=_LOOKAHEAD,
            gap_ms=self._budget.turn_ms,
            most_cards=_MOST_CARDS,
        )

    def _log(self, name: str, chat: int, kind: str) -> dict[str, Argument]:
        budget = self._budget
        return {"key": _key(name, chat), "kind": kind, "length": budget.writes, "window_ms": budget.window_ms}

    async def _together(self, *commands: Write) -> list[Any]:
        return await patiently(lambda: self._store.together(*commands))


def _key(kind: str, owner: int | str) -> str:
    return f"{PREFIX}{kind}:{owner}"
