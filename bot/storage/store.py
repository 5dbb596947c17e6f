"""Runs commands and the steps of the Lua script, and waits out a Redis that is away."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from redis import exceptions
from redis.asyncio import Redis

from bot.errors import OperatorError
from bot.storage.connection import PREFIX

log = logging.getLogger(__name__)

T = TypeVar("T")
Argument = bytes | str | int
Write = tuple[Argument, ...]

_PARTS = ("lanes.lua", "sending.lua", "commit.lua")
_SOURCE = b"".join(Path(__file__).with_name(name).read_bytes() for name in _PARTS)
# The hook is for texts, which come as a subclass of str.
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode
STUCK_SECONDS = 5
_REFUSALS = ("MISCONF", "OOM", "READONLY", "BUSY", "NOREPLICAS", "MASTERDOWN", "maxmemory")
# Every command that the script runs, on keys that are gone again when it ends.
_PROBE = """
    TIME; SET @t 1 EX 9 GET; GET @t; INCR @t; EXISTS @t; EXPIRE @t 9; PEXPIRE @t 9000;
    HSET @h 1 1; HSETNX @h 1 1; HINCRBY @h 1 1; HGET @h 1; HMGET @h 1; HGETALL @h; HKEYS @h; HLEN @h;
    HEXISTS @h 1; HDEL @h 1; RPUSH @l 1; LPUSH @l 1; LINSERT @l AFTER 1 1; LINDEX @l 0; LPOS @l 1;
    LRANGE @l 0 0; LMOVE @l @l LEFT RIGHT; LLEN @l; LTRIM @l 0 0; LPOP @l; LREM @l 1 1;
    SADD @s 1; SISMEMBER @s 1; SREM @s 1; ZADD @z 1 1; ZSCORE @z 1; ZRANGEBYSCORE @z 0 1; ZREM @z 1;
    ZREMRANGEBYSCORE @z 0 1; UNLINK @t; DEL @t
""".replace("@", f"{PREFIX}probe:")


class RedisAway(Exception):
    """Redis cannot be reached, or takes no writes: its disk or memory is full."""


class Store:
    def __init__(self, redis: Redis, kept: Redis | None = None) -> None:
        self._redis = redis
        self._steps = redis.register_script(_SOURCE)
        # A client of one connection, while it is free: taking one from the pool costs as much as using it.
        self._kept = kept
        self.worker = secrets.token_hex(6)
        self.away_since: float | None = None
        self._reported = 0.0

    async def run(self, step: str, **arguments: object) -> Any:
        """Once. If it raises RedisAway, the step may or may not have been made."""
        named = _for_lua({"prefix": PREFIX, "worker": self.worker, **arguments})
        kept, self._kept = self._kept, None
        try:
            return await self._watched(self._steps(args=(step, _encode(named)), client=kept), kept)
        finally:
            self._kept = self._kept or kept

    async def run_or_give_up(self, step: str, **arguments: object) -> Any:
        """Takes a Redis that has frozen for one that is away. No other call has a time-out."""
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                return await self.run(step, **arguments)
        except TimeoutError as error:
            self.is_away(error)
            raise RedisAway from None

    async def insist(self, step: str, **arguments: object) -> Any:
        """For steps that are safe to repeat."""
        return await patiently(lambda: self.run(step, **arguments))

    async def check_script(self) -> None:
        """Runs the bot's own script: some servers take only scripts that declare their keys."""
        try:
            await self.run("probe", writes=[command.split() for command in _PROBE.split(";")])
        except exceptions.ResponseError:
            raise OperatorError(
                "Redis refuses the bot's script, which declares no keys. Use a standalone Redis or Valkey, "
                f"and allow SCRIPT LOAD, EVALSHA, TIME and every read and write of the keys {PREFIX}*."
            ) from None

    async def command(self, *words: Argument) -> Any:
        return await self._watched(self._redis.execute_command(*words))  # type: ignore[no-untyped-call]

    async def together(self, *commands: Write) -> list[Any]:
        """In one transaction."""
        transaction = self._redis.pipeline()
        for words in commands:
            transaction.execute_command(*words)
        return await self._watched(transaction.execute())

    async def _watched(self, call: Awaitable[T], kept: Redis | None = None) -> T:
        try:
            return await call
        except (exceptions.RedisError, OSError) as error:
            if not is_outage(error):
                raise
            self.is_away(error)
            if isinstance(error, exceptions.ReadOnlyError | exceptions.MasterDownError):
                await self._hang_up(kept)
            raise RedisAway from None

    async def _hang_up(self, kept: Redis | None) -> None:
        """After a failover the address leads to the new primary, and open connections to the old one."""
        with contextlib.suppress(exceptions.RedisError, OSError):
            if kept and kept.connection:
                await kept.connection.disconnect(nowait=True)
            await self._redis.connection_pool.disconnect(inuse_connections=False)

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
            cause = "has become a replica" if isinstance(error, exceptions.ReadOnlyError) else cause
            log.error("Redis %s. Moves wait until it is back.", cause)
        self.away_since = self.away_since or now


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exceptions.OutOfMemoryError | exceptions.ReadOnlyError | exceptions.MasterDownError):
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


def _for_lua(value: Any) -> object:
    """Redis's MessagePack has no binary type, so bytes get a string's header. Lua would round a long id."""
    kind = type(value)
    if kind is int:
        return str(value)
    if kind is bytes:
        return msgspec.Raw(b"\xdb" + len(value).to_bytes(4) + value)
    if kind is dict:
        return {name: one if type(one) is str else _for_lua(one) for name, one in value.items()}
    if kind is list or kind is tuple:
        return [one if type(one) is str else _for_lua(one) for one in value]
    return value
