"""Lets calls of one step share a trip to Redis, and so one sync of its log."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.storage.store import Argument, Store


class Batch:
    """For a step that is safe to repeat, and that nobody's tap is waiting for."""

    def __init__(self, store: Store, step: str) -> None:
        self._store = store
        self._step = step
        self._waiting: list[tuple[Sequence[Argument], asyncio.Future[Any]]] = []

    async def run(self, arguments: Sequence[Argument], linger: float) -> Any:
        """The first caller waits `linger` seconds for company, and then makes the trip for all."""
        reply: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._waiting.append((arguments, reply))
        if len(self._waiting) == 1:
            await self._lead(linger)
        return await reply

    async def _lead(self, linger: float) -> None:
        calls = self._waiting
        try:
            try:
                if linger:
                    await asyncio.sleep(linger)
            finally:
                self._waiting = []
            words = (word for arguments, _ in calls for word in arguments)
            replies = await self._store.insist("each", self._step, len(calls), *words)
            for (_, reply), value in zip(calls, replies, strict=True):
                if not reply.done():
                    reply.set_result(value)
        finally:
            # If the trip failed, the others' lanes end too, and the next heartbeat takes them up again.
            for _, reply in calls:
                reply.cancel()
