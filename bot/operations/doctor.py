"""`uchast doctor`: what would stop the bot or lose its data. It changes nothing."""

import shutil
from collections.abc import AsyncIterator, Iterator
from enum import Enum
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
from bot.storage.connection import open_redis
from bot.storage.store import RedisAway, Store

_TIMEOUT = 15
_LOW_DISK = 200 * 2**20


class Finding(NamedTuple):
    level: Literal["ok", "warn", "FAIL"]
    subject: str
    text: str


class Trouble(Enum):
    bad_token = "Token", "Telegram refused BOT_TOKEN. Copy it again from @BotFather."
    no_such_bot = "Token", "No such bot at that server. Check BOT_TOKEN and TELEGRAM_API_URL."
    proxy = "Proxy", "It is down or refused to connect. Check TELEGRAM_PROXY."
    no_answer = (
        "Telegram",
        "No Bot API answers at {host}. Check the network, TELEGRAM_API_URL and TELEGRAM_PROXY.",
    )


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    for finding in await _telegram(settings):
        yield finding
    try:
        async with open_redis(settings, share=True) as redis:
            findings = [finding async for finding in _redis(redis, settings)]
    except OperatorError as error:
        findings = [Finding("FAIL", "Redis", str(error))]
    except exceptions.RedisError as error:
        findings = [Finding("FAIL", "Redis", f"Gave {type(error).__name__}. Read its log.")]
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
        return [Finding("FAIL", "Token", "BOT_TOKEN is not set. Run `uchast setup`.")]
    if isinstance(found := await reach(settings), Trouble):
        subject, text = found.value
        return [Finding("FAIL", subject, text.format(host=urlsplit(settings.telegram_api_url).hostname))]
    return [*_profile(found[0]), _webhook(found[1], settings.webhook_url)]


def _profile(me: User) -> Iterator[Finding]:
    yield Finding("ok", "Token", f"The bot is @{me.username}.")
    if me.can_join_groups is False:
        yield Finding("FAIL", "Groups", "The bot cannot join them. Send /setjoingroups to @BotFather.")
    if me.can_read_all_group_messages:
        yield Finding("ok", "Privacy mode", "Off: every command arrives, and chatter is ignored.")
    else:
        yield Finding(
            "ok",
            "Privacy mode",
            "On: buttons, replies and menu commands work; Russian aliases may not arrive. "
            "To turn it off, send /setprivacy to @BotFather and add the bot to the group again.",
        )
    if me.supports_inline_queries:
        yield Finding("ok", "Inline mode", "On.")
    else:
        yield Finding("warn", "Inline mode", "Off. To turn it on, send /setinline to @BotFather.")


def _webhook(info: WebhookInfo, wanted: str | None) -> Finding:
    if not info.url:
        text = "None yet; `uchast serve` will set it." if wanted else "None, so the bot can poll."
        return Finding("ok", "Webhook", text)
    host = urlsplit(info.url).hostname  # the path may be a secret
    if not wanted:
        advice = "Set WEBHOOK_URL, or remove it with the Bot API's deleteWebhook."
        return Finding("FAIL", "Webhook", f"One is set, at {host}, and blocks polling. {advice}")
    if info.url != wanted:
        text = f"It points elsewhere, at {host}. `uchast serve` will take it over: stop the bot there first."
        return Finding("warn", "Webhook", text)
    if info.last_error_message and info.pending_update_count:
        text = f"{info.pending_update_count} updates wait; Telegram says: {info.last_error_message}."
        return Finding("FAIL", "Webhook", f"{text} Check that WEBHOOK_URL reaches WEBHOOK_PORT.")
    return Finding("ok", "Webhook", f"Set, at {host}.")


async def _redis(redis: Redis, settings: Settings) -> AsyncIterator[Finding]:
    try:
        await Store(redis).check_script()
    except OperatorError as error:
        yield Finding("FAIL", "Redis", str(error))
    except RedisAway:
        yield Finding("FAIL", "Redis", "It refuses writes. It must be no replica, and have room.")
    else:
        place = "at REDIS_URL" if settings.redis_url else f"embedded, in {settings.data_dir}"
        yield Finding("ok", "Redis", f"Takes writes ({place}).")
    if not settings.redis_url and (free := shutil.disk_usage(settings.data_dir).free) < _LOW_DISK:
        yield Finding("warn", "Disk", f"Only {free // 2**20} MB are free in DATA_DIR. Make room.")
    try:
        info = await redis.info()
    except exceptions.ResponseError:
        yield Finding("warn", "Durability", "Unknown, as INFO is denied. Ask for `appendfsync always`.")
        return
    if not info.get("aof_enabled"):
        text = "A restart loses moves. Set `appendonly yes` and `appendfsync always` in Redis."
        yield Finding("FAIL", "Durability", text)
    else:
        yield await _syncing(redis)
    limit = info.get("maxmemory")
    if limit and info.get("maxmemory_policy") != "noeviction":
        yield Finding("FAIL", "Memory", "When full, Redis drops keys. Set `maxmemory-policy noeviction`.")
    elif limit and info["used_memory"] > 0.9 * limit:
        yield Finding("warn", "Memory", "Redis is nearly full and will refuse moves. Raise `maxmemory`.")
    else:
        yield Finding("ok", "Memory", "Redis drops no keys.")


async def _syncing(redis: Redis) -> Finding:
    try:
        config = await redis.config_get("*appendfsync*")
    except exceptions.ResponseError:
        return Finding("warn", "Durability", "CONFIG is denied. Make sure that `appendfsync` is `always`.")
    if config.get("appendfsync") == "always" and config.get("no-appendfsync-on-rewrite") != "yes":
        return Finding("ok", "Durability", "Every write is synced to disk.")
    advice = "Set `appendfsync always` and `no-appendfsync-on-rewrite no` in Redis."
    return Finding("warn", "Durability", f"A power cut can lose the last moves. {advice}")
