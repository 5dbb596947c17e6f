"""Failures that a test orders in advance."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

from bot.practice.model import Call
from bot.practice.refusal import ApiError, too_many


@dataclass(eq=False)
class Fault:
    """With no `method` it meets every call but getUpdates; with no `times`, until it is cleared."""

    method: str | None
    chat_id: int | None
    times: int | None
    after: bool
    status: int | None = None  # none: the call hangs, then goes on as usual
    retry_after: int = 1
    seconds: float | None = None
    hits: int = 0
    _cleared: asyncio.Event = field(default_factory=asyncio.Event)

    def clear(self) -> None:
        """Meet no more calls, and let the hanging ones go on."""
        self._cleared.set()

    def meets(self, call: Call) -> bool:
        return (
            not self._cleared.is_set()
            and self.hits != self.times
            and (call.method == self.method if self.method else call.method != "getUpdates")
            and self.chat_id in (None, call.chat_id)
        )

    async def strike(self) -> None:
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise too_many(self.retry_after)
        if self.status:
            raise ApiError(self.status, HTTPStatus(self.status).phrase)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._cleared.wait(), self.seconds)
