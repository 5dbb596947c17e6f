"""A file that someone has sent: fetching it, and reading it as text."""

from aiogram import Bot
from aiogram.types import Document, Message

from bot.delivery.files import download
from bot.operations.decoding import NotText, decode
from rules.core.refusal import refuse


def bare_document(message: Message) -> Document | None:
    """With no command under it. A GIF is a document too."""
    commanded = (message.caption or "").lstrip().startswith("/")
    return None if commanded or message.animation else message.document


def named(document: Document, *endings: str) -> bool:
    return (document.file_name or "").lower().endswith(endings)


async def fetch(bot: Bot, file_id: str, size: int | None, limit: int) -> bytes:
    data = b"" if (size or 0) > limit else await download(bot, file_id, limit)
    if max(size or 0, len(data)) > limit:
        refuse("file.too_large", limit=limit // 1024)
    return data


def read_text(data: bytes) -> str:
    try:
        return decode(data)
    except NotText as error:
        refuse("file.not_text", line=error.line)
