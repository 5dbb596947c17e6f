"""A file that someone has sent: fetching it, and reading it as text."""

from aiogram import Bot
from aiogram.dispatcher.event.bases import skip
from aiogram.types import Document

from bot.delivery.files import download
from bot.operations.decoding import NotText, decode
from bot.play.request import Request
from rules.core import refuse


def document_in(req: Request) -> Document:
    return req.message.document or skip()


def named(document: Document, *endings: str) -> bool:
    return (document.file_name or "").lower().endswith(endings)


async def fetch(bot: Bot, file_id: str, size: int | None, limit: int) -> bytes:
    data = b"" if (size or 0) > limit else await download(bot, file_id, limit)
    if max(size or 0, len(data)) > limit:
        refuse("file.too_large", limit=limit // 1024)
    return data or refuse("file.empty")


def read_text(data: bytes) -> str:
    try:
        return decode(data)
    except NotText:
        refuse("file.not_text")
