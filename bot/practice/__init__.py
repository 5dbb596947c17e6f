"""A local Bot API server, and a chat page to play on without Telegram."""

import errno
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bot.errors import OperatorError
from bot.practice.model import Button, Call, Chat, Message, Tap, Toast, User
from bot.practice.page import Page
from bot.practice.saving import Folder
from bot.practice.telegram import BOT_ID, Telegram

__all__ = [
    "Button",
    "Call",
    "Chat",
    "Message",
    "Practice",
    "Tap",
    "Telegram",
    "Toast",
    "User",
    "practice_server",
]


@dataclass(frozen=True)
class Practice:
    api_url: str
    token: str = field(repr=False)
    page_url: str


@asynccontextmanager
async def practice_server(data_dir: Path, port: int, flood_limits: bool = False) -> AsyncIterator[Practice]:
    """Serve the Bot API and the page on one loopback port (0: any free one); keep chats in `data_dir`."""
    telegram = Telegram(f"{BOT_ID}:{secrets.token_hex(16)}", flood_limits=flood_limits, log_calls=False)
    folder = Folder(data_dir / "chats", telegram)
    folder.load()
    Page(telegram).mount()
    try:
        await telegram.start(port)
    except (OSError, OverflowError) as error:
        cause = (
            "is in use"
            if getattr(error, "errno", None) == errno.EADDRINUSE
            else f"cannot be opened ({error})"
        )
        raise OperatorError(f"Port {port} {cause}. Choose another port, or 0 for any free one.") from None
    telegram.on_change = folder.save_soon
    try:
        yield Practice(telegram.url, telegram.token, f"{telegram.url}/")
    finally:
        await telegram.stop()
        folder.save()
