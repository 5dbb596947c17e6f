"""The one way to reach Redis, the operator's or the embedded one."""

import asyncio
import logging
import socket
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, UnixDomainSocketConnection
from redis.asyncio.connection import parse_url

from bot.errors import OperatorError
from bot.settings import Settings
from bot.storage.embedded import embedded_redis

log = logging.getLogger(__name__)

PREFIX = "uchast:"

_CONNECTIONS = 32
_CONNECT_TIMEOUT = 5.0
_HEARTBEAT_MS = 5000
# The kernel notices a vanished host in about 30 s. A timeout on each command would cost a task apiece.
_KEEPALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 30_000}


@asynccontextmanager
async def open_redis(settings: Settings, *, share: bool = False) -> AsyncIterator[Redis]:
    """A client that speaks bytes, waits for a free connection and never repeats a command.

    With `share`, the embedded server of a running bot is used instead of being refused as taken.
    """
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            options, name = _external(settings.redis_url)
        else:
            path = await stack.enter_async_context(embedded_redis(settings.data_dir, share=share))
            options = {"connection_class": UnixDomainSocketConnection, "path": path}
            name = f"The embedded Redis in {settings.data_dir}"
        options.setdefault("socket_connect_timeout", _CONNECT_TIMEOUT)
        options.update(
            max_connections=_CONNECTIONS, timeout=None, decode_responses=False, retry_on_timeout=False
        )
        pool = BlockingConnectionPool(**options)
        stack.push_async_callback(pool.aclose)
        redis = Redis(connection_pool=pool)
        await _first_contact(redis, name)
        yield redis


async def is_in_use(redis: Redis) -> bool:
    """Whether a bot is running on it. Either clock may be the one that runs ahead."""
    now_ms = min(time.time(), (await redis.time())[0]) * 1000
    return bool(await redis.zcount(f"{PREFIX}workers", now_ms - _HEARTBEAT_MS, "+inf"))


def _external(url: str) -> tuple[dict[str, Any], str]:
    try:
        options: dict[str, Any] = dict(parse_url(url))
    except ValueError:
        raise OperatorError("An option after the ? in REDIS_URL has a bad value. Correct it.") from None
    parts = urlsplit(url)
    if parts.scheme == "unix":
        return options, f"Redis at {parts.path}"
    keepalive = {getattr(socket, name): value for name, value in _KEEPALIVE.items() if hasattr(socket, name)}
    options |= {"socket_keepalive": True, "socket_keepalive_options": keepalive}
    return options, f"Redis at {parts.hostname}:{parts.port or 6379}"


async def _first_contact(redis: Redis, name: str) -> None:
    announced = False
    while True:
        try:
            async with asyncio.timeout(2 * _CONNECT_TIMEOUT):
                # Two keys, which a cluster refuses to take together.
                await redis.exists(PREFIX, f"{PREFIX}format")
                await _check_version(redis, name)
            return
        except exceptions.BusyLoadingError:
            if not announced:
                log.info("Waiting for Redis to load its data")
            announced = True
            await asyncio.sleep(0.1)
        except exceptions.AuthenticationError:
            raise OperatorError(f"{name} refused the login. Check the password in REDIS_URL.") from None
        except exceptions.NoPermissionError:
            raise OperatorError(f"{name} denies this user the keys {PREFIX}*. Widen its ACL.") from None
        except (exceptions.ConnectionError, exceptions.TimeoutError, TimeoutError) as error:
            cause = "its TLS certificate is not trusted" if "CERTIFICATE" in str(error) else "no answer"
            raise OperatorError(f"{name} cannot be reached: {cause}. Start it, or check REDIS_URL.") from None
        except exceptions.RedisError:
            raise OperatorError(
                f"{name} is not a standalone Redis with that database number. Check REDIS_URL."
            ) from None
        except TypeError:
            raise OperatorError("REDIS_URL has an unknown option after the ?. Remove it.") from None


async def _check_version(redis: Redis, name: str) -> None:
    """By a command that came with 7.0, as INFO may be denied. An older server fails in mid-script."""
    try:
        await redis.execute_command("PEXPIRETIME", PREFIX)  # type: ignore[no-untyped-call]
    except exceptions.ResponseError as error:
        if "unknown command" in str(error):
            raise OperatorError(
                f"{name} is older than 7.0. Install Redis 7 or Valkey, or set REDIS_URL to one."
            ) from None
