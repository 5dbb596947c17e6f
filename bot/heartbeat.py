"""Once a second: says that this process lives, takes up work that has no task, and sends due reminders."""

import asyncio
import contextlib
import logging

from bot import metrics
from bot.delivery.inbox import Inbox
from bot.play.reminders import remind
from bot.services import Services
from bot.storage.connection import PREFIX
from bot.storage.script import RedisAway

log = logging.getLogger(__name__)

_PERIOD_SECONDS = 1
# A process that has been silent this long is taken for dead.
_PATIENCE_MS = 4000


class Heartbeat:
    def __init__(self, services: Services, inbox: Inbox) -> None:
        self._services = services
        self._lanes = {b"i": inbox.lanes, b"o": services.sender.lanes}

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
        script = self._services.script
        lanes, updates, letters, due = await script.run("beat", 0 if alone else _PATIENCE_MS)
        script.is_back()
        metrics.QUEUED.labels("inbox").set(updates)
        metrics.QUEUED.labels("outbox").set(letters)
        for lane in lanes:
            self._lanes[lane[:1]].resume(int(lane[1:]))
        for table_id in due:
            await remind(self._services, table_id.decode())

    async def resign(self) -> None:
        """So that the others take over now, not when their patience ends."""
        script = self._services.script
        with contextlib.suppress(RedisAway, TimeoutError):
            async with asyncio.timeout(1):
                await script.command("ZREM", PREFIX + "workers", script.worker)
