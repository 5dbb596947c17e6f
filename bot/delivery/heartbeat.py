"""Once a second: says that this process lives, takes up work that has no task, and sends due reminders."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bot.delivery.inbox import Inbox
from bot.delivery.sender import Sender
from bot.operations import metrics
from bot.storage.connection import PREFIX
from bot.storage.store import RedisAway, Store

log = logging.getLogger(__name__)

_PERIOD_SECONDS = 1
# A process that has been silent this long is taken for dead.
_PATIENCE_MS = 4000


class Heartbeat:
    def __init__(
        self, store: Store, inbox: Inbox, sender: Sender, remind: Callable[[str], Awaitable[None]]
    ) -> None:
        self._store = store
        self._remind = remind
        self._lanes = {b"i": inbox.lanes, b"o": sender.lanes}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_PERIOD_SECONDS)
            try:
                await self.beat()
            except RedisAway:
                continue
            except Exception:
                log.exception("A heartbeat failed")

    async def beat(self, *, alone: bool = False) -> None:
        store = self._store
        lanes, updates, messages, due = await store.run_or_give_up(
            "beat", patience_ms=0 if alone else _PATIENCE_MS
        )
        store.is_back()
        metrics.QUEUED.labels("inbox").set(updates)
        metrics.QUEUED.labels("outbox").set(messages)
        for lane in lanes:
            self._lanes[lane[:1]].resume(int(lane[1:]))
        for table_id in due:
            try:
                await self._remind(table_id.decode())
            except RedisAway:
                raise
            except Exception:
                # Left in place, it would fail every second and hold up the reminders behind it.
                log.exception("A reminder failed and was dropped")
                await store.command("ZREM", PREFIX + "reminders", table_id)

    async def resign(self) -> None:
        """So that the others take over now, not when their patience ends."""
        store = self._store
        with contextlib.suppress(RedisAway, TimeoutError):
            async with asyncio.timeout(1):
                await store.command("ZREM", PREFIX + "workers", store.worker)
