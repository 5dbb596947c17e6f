"""The updates that wait for the bot, and long polling."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from bot.practice.model import Json
from bot.practice.refusal import ApiError

KEEP_SECONDS = 24 * 3600
KEEP_TAP_SECONDS = 150
# Asked for the same offset again this soon, Telegram gives one update only.
HASTY_POLL_SECONDS = 0.5


@dataclass(slots=True)
class Pending:
    update: Json
    chat_id: int
    expires: float
    repeat: bool = False  # a redelivery: the bot's offset is already past it, yet it must go out

    @property
    def id(self) -> int:
        return int(self.update["update_id"])


class Updates:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.pending: dict[int, Pending] = {}
        self.next_id = random.randrange(10**8, 9 * 10**8)
        self.allowed: list[str] = []
        self.keep_tap_seconds: float = KEEP_TAP_SECONDS
        self.on_add: Callable[[Pending], None] | None = None
        self._changed = changed
        self._last_poll = (0, 0.0)
        self._poller: asyncio.Future[ApiError | None] | None = None

    @property
    def polling(self) -> bool:
        return self._poller is not None

    def push(self, kind: str, payload: Json, chat_id: int) -> Json:
        update = {"update_id": self.next_id, kind: payload}
        if not self.allowed or kind in self.allowed:
            self.next_id += 1
            self._add(update, chat_id)
        return update

    def repeat(self, update: Json) -> None:
        if waiting := self.pending.get(update["update_id"]):
            waiting.repeat = True
            return
        payload = next(value for name, value in update.items() if name != "update_id")
        chat = payload.get("message", payload).get("chat") or payload["from"]
        self._add(update, chat["id"]).repeat = True
        self.pending = dict(sorted(self.pending.items()))

    def _add(self, update: Json, chat_id: int) -> Pending:
        keep = self.keep_tap_seconds if "callback_query" in update else KEEP_SECONDS
        entry = self.pending[update["update_id"]] = Pending(update, chat_id, time.time() + keep)
        self.wake()
        if self.on_add:
            self.on_add(entry)
        self._changed()
        return entry

    def drop(self, ids: list[int]) -> None:
        for update_id in ids:
            self.pending.pop(update_id, None)
        if ids:
            self._changed()

    def wake(self, error: ApiError | None = None) -> None:
        """End the long poll that is waiting, if any: with the updates, or with this error."""
        if self._poller and not self._poller.done():
            self._poller.set_result(error)

    async def poll(self, offset: int, limit: int, timeout: int) -> list[Json]:
        reason = "terminated by other getUpdates request; make sure that only one bot instance is running"
        self.wake(ApiError(409, f"Conflict: {reason}"))
        self._confirm(offset)
        (last_offset, last_time), self._last_poll = self._last_poll, (offset, time.monotonic())
        if offset == last_offset and time.monotonic() - last_time < HASTY_POLL_SECONDS:
            limit = 1
        if not (batch := self._batch(limit)) and timeout > 0:
            poller = self._poller = asyncio.get_running_loop().create_future()
            self._changed()
            try:
                await asyncio.wait([poller], timeout=timeout)
            finally:
                if self._poller is poller:
                    self._poller = None
            if poller.done() and (error := poller.result()):
                raise error
            batch = self._batch(limit)
        return batch

    def _confirm(self, offset: int) -> None:
        if offset < 0:
            self.drop(list(self.pending)[:offset])
        elif offset <= self.next_id + 10:  # Telegram ignores an offset far ahead of its queue
            confirmed = []
            for update_id, entry in self.pending.items():
                if update_id >= offset:
                    break
                if not entry.repeat:
                    confirmed.append(update_id)
            self.drop(confirmed)

    def _batch(self, limit: int) -> list[Json]:
        now = time.time()
        while True:
            batch = list(islice(self.pending.values(), limit))
            if not (expired := [entry.id for entry in batch if entry.expires <= now]):
                break
            self.drop(expired)
        for entry in batch:
            entry.repeat = False
        return [entry.update for entry in batch]
