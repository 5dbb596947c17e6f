"""`uchast doctor`: what would stop the bot or lose its data. It changes nothing."""

import shutil
from collections.abc import AsyncIterator, Iterator
from enum import Enum, auto
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramNotFound, TelegramUnauthorizedError
from aiogram.types import User, WebhookInfo
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from redis import exceptions
from redis.asyncio import Redis

from bot.errors import OperatorError
from bot.operations.session import Session
from bot.settings import Settings
from bot.storage.connection import is_in_use, open_redis
from bot.storage.store import RedisAway, Store

_TIMEOUT = 15
_LOW_DISK = 200 * 2**20


class Finding(NamedTuple):
    """`key` names its text in `owner.toml`, and `detail` goes into that."""

    level: Literal["ok", "warn", "FAIL"]
    subject: str
    key: str
    detail: object = ""


class Trouble(Enum):
    bad_token = auto()
    no_such_bot = auto()
    proxy = auto()
    no_answer = auto()


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    for finding in await _telegram(settings):
        yield finding
    try:
        async with open_redis(settings, share=True) as redis:
            findings = [finding async for finding in _redis(redis, settings)]
            findings.append(Finding("ok", "Bot", "running" if await is_in_use(redis) else "stopped"))
    except OperatorError as error:
        findings = [Finding("FAIL", "Redis", "redis_fault", str(error))]
    except exceptions.RedisError as error:
        findings = [Finding("FAIL", "Redis", "redis_error", type(error).__name__)]
    for finding in findings:
        yield finding


async def reach(settings: Settings) -> tuple[User, WebhookInfo] | Trouble:
    """No getUpdates: it would cut off a bot that is running."""
    assert settings.bot_token
    try:
        async with Bot(settings.bot_token.get_secret_value(), Session(settings, _TIMEOUT)) as bot:
            return await bot.get_me(), await bot.get_webhook_info()
    except TelegramUnauthorizedError:
        return Trouble.bad_token
    except TelegramNotFound:
        return Trouble.no_such_bot
    except (ProxyError, ProxyConnectionError, ProxyTimeoutError):
        return Trouble.proxy
    except (AiogramError, OSError, EOFError):
        return Trouble.no_answer


async def _telegram(settings: Settings) -> list[Finding]:
    if not settings.bot_token:
        return [Finding("FAIL", "Token", "no_token")]
    if isinstance(found := await reach(settings), Trouble):
        subject = {Trouble.proxy: "Proxy", Trouble.no_answer: "Telegram"}.get(found, "Token")
        return [Finding("FAIL", subject, found.name, urlsplit(settings.telegram_api_url).hostname)]
    return [*_profile(found[0]), _webhook(found[1], settings.webhook_url)]


def _profile(me: User) -> Iterator[Finding]:
    yield Finding("ok", "Token", "token", me.username)
    if me.can_join_groups is False:
        yield Finding("FAIL", "Groups", "no_groups")
    yield Finding("ok", "Privacy mode", "privacy_off" if me.can_read_all_group_messages else "privacy_on")
    if me.supports_inline_queries:
        yield Finding("ok", "Inline mode", "inline_on")
    else:
        yield Finding("warn", "Inline mode", "inline_off")


def _webhook(info: WebhookInfo, wanted: str | None) -> Finding:
    if not info.url:
        return Finding("ok", "Webhook", "webhook_not_yet" if wanted else "webhook_none")
    host = urlsplit(info.url).hostname  # the path may be a secret
    if not wanted:
        return Finding("FAIL", "Webhook", "webhook_blocks", host)
    if info.url != wanted:
        return Finding("warn", "Webhook", "webhook_elsewhere", host)
    if info.last_error_message and info.pending_update_count:
        return Finding("FAIL", "Webhook", "webhook_fails", info.last_error_message)
    return Finding("ok", "Webhook", "webhook_set", host)


async def _redis(redis: Redis, settings: Settings) -> AsyncIterator[Finding]:
    try:
        await Store(redis).check_script()
    except OperatorError as error:
        yield Finding("FAIL", "Redis", "redis_fault", str(error))
    except RedisAway:
        yield Finding("FAIL", "Redis", "redis_read_only")
    else:
        yield Finding(
            "ok", "Redis", "redis_own" if settings.redis_url else "redis_embedded", settings.data_dir
        )
    if not settings.redis_url and (free := shutil.disk_usage(settings.data_dir).free) < _LOW_DISK:
        yield Finding("warn", "Disk", "low_disk", free // 2**20)
    try:
        info = await redis.info()
    except exceptions.ResponseError:
        yield Finding("warn", "Durability", "denied", "INFO")
        return
    yield await _syncing(redis) if info.get("aof_enabled") else Finding("FAIL", "Durability", "no_log")
    limit = info.get("maxmemory")
    if limit and info.get("maxmemory_policy") != "noeviction":
        yield Finding("FAIL", "Memory", "evicts")
    elif limit and info["used_memory"] > 0.9 * limit:
        yield Finding("warn", "Memory", "nearly_full")
    else:
        yield Finding("ok", "Memory", "keeps_keys")


async def _syncing(redis: Redis) -> Finding:
    try:
        config = await redis.config_get("*appendfsync*")
    except exceptions.ResponseError:
        return Finding("warn", "Durability", "denied", "CONFIG")
    if config.get("appendfsync") == "always" and config.get("no-appendfsync-on-rewrite") != "yes":
        return Finding("ok", "Durability", "synced")
    return Finding("warn", "Durability", "unsynced")
