"""Fetches a file that someone has sent, from Telegram or from a self-hosted server's disk."""

import asyncio
import contextlib
import logging
from pathlib import Path

import aiohttp
from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramBadRequest

from bot.delivery.api import NETWORK, Rejected, TelegramAway

log = logging.getLogger(__name__)

_TIMEOUT = 120


async def download(bot: Bot, file_id: str, limit: int) -> bytes:
    """Stops just past the limit, so that the caller can tell. Raises Rejected or TelegramAway."""
    try:
        path = (await bot.get_file(file_id)).file_path or ""
        if Path(path).is_absolute():
            return await asyncio.to_thread(_read, Path(path), limit)
        return await _stream(bot, path, limit)
    except TelegramBadRequest as error:
        raise Rejected(400, error.message, {}) from None
    except (AiogramError, *NETWORK) as error:
        if isinstance(error, aiohttp.ClientResponseError) and error.status == 404:
            log.error("The Bot API server does not serve files. Run a self-hosted one with --local.")
        # The cause is dropped: it may quote the URL, which holds the token.
        raise TelegramAway from None


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError:
        # The path holds the token too.
        log.error("Cannot read a file of the Bot API server. Give the bot its folder, at the same path.")
        raise


async def _stream(bot: Bot, path: str, limit: int) -> bytes:
    data = bytearray()
    chunks = bot.session.stream_content(bot.session.api.file_url(bot.token, path), timeout=_TIMEOUT)
    async with contextlib.aclosing(chunks):
        async for chunk in chunks:
            data += chunk
            if len(data) > limit:
                break
    return bytes(data)
