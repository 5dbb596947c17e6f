"""Runs the steps of the Lua script, and waits out a Redis that is away."""

import asyncio
import hashlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import hiredis
from redis import exceptions
from redis.asyncio import Redis

from bot.storage.connection import PREFIX

log = logging.getLogger(__name__)

T = TypeVar("T")
Argument = bytes | str | int
Write = tuple[Argument, ...]

_PARTS = ("lanes.lua", "pace.lua", "sending.lua", "queues.lua")
_SOURCE = b"".join(Path(__file__).with_name(name).read_bytes() for name in _PARTS)
_SHA = hashlib.sha1(_SOURCE).hexdigest()
STUCK_SECONDS = 5
_REFUSALS = ("MISCONF", "OOM", "READONLY", "BUSY", "NOREPLICAS", "MASTERDOWN", "maxmemory")


class RedisAway(Exception):
    """Redis cannot be reached, or takes no writes: its disk or memory is full."""


class Store:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.worker = secrets.token_hex(6)
        self.away_since: float | None = None
        self._reported = 0.0

    async def run(self, step: str, *arguments: Argument) -> Any:
        """Once. If it raises RedisAway, the step may or may not have been made."""
        command = (0, PREFIX, self.worker, step, *arguments)
        try:
            return await self._watched(self._packed("EVALSHA", _SHA, *command))
        except exceptions.NoScriptError:
            return await self._watched(self._packed("EVAL", _SOURCE, *command))

    async def run_or_give_up(self, step: str, *arguments: Argument) -> Any:
        """Takes a Redis that has frozen for one that is away. No other call has a time-out."""
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                return await self.run(step, *arguments)
        except TimeoutError as error:
            self.is_away(error)
            raise RedisAway from None

    async def command(self, *words: Argument) -> Any:
        return await self._watched(self.redis.execute_command(*words))  # type: ignore[no-untyped-call]

    async def _packed(self, *words: Argument) -> Any:
        """A step has dozens of arguments, which redis-py's asyncio client would pack in Python."""
        pool = self.redis.connection_pool
        connection = await pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            await connection.send_packed_command(hiredis.pack_command(words))  # type: ignore[arg-type]
            return await connection.read_response()
        finally:
            await pool.release(connection)

    async def _watched(self, call: Awaitable[T]) -> T:
        try:
            return await call
        except (exceptions.RedisError, OSError) as error:
            if not is_outage(error):
                raise
            self.is_away(error)
            raise RedisAway from None

    async def insist(self, step: str, *arguments: Argument) -> Any:
        """For steps that are safe to repeat."""
        return await patiently(lambda: self.run(step, *arguments))

    def is_back(self) -> None:
        if self.away_since is not None:
            log.info("Redis takes writes again")
            self.away_since = None

    def is_away(self, error: Exception) -> None:
        now = time.monotonic()
        if self.away_since is None or now - self._reported > 30:
            self._reported = now
            full = isinstance(error, exceptions.ResponseError)
            cause = "refuses writes: check its disk and memory" if full else "is down, stuck or out of disk"
            log.error("Redis %s. Moves wait until it is back.", cause)
        self.away_since = self.away_since or now


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exceptions.OutOfMemoryError | exceptions.ReadOnlyError):
        return True
    if isinstance(error, exceptions.ResponseError):
        return any(word in str(error) for word in _REFUSALS)
    return isinstance(error, exceptions.ConnectionError | exceptions.TimeoutError | ConnectionError)


async def patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    pause = 0.05
    while True:
        try:
            return await attempt()
        except RedisAway:
            await asyncio.sleep(pause)
            pause = min(pause * 2, 1.0)


def flatten(writes: list[Write]) -> list[Argument]:
    return [len(writes), *(word for write in writes for word in (len(write), *write))]
