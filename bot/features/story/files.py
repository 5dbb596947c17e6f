"""A picture or a file that came with a message, and sending it on by its id."""

from aiogram.types import Message

from bot.play.request import Request
from bot.storage.tables import Place
from bot.ui import AnyView, Page, short
from bot.ui.reply import Reply, headed
from bot.ui.view import group_view
from rules.core import limits, refuse
from rules.core.things import File

_UNKEPT = ("animation", "video", "video_note", "audio", "voice", "sticker", "location", "contact", "poll")


def attached(message: Message) -> File | None:
    if not (carrier := _carrier(message)):
        return None
    if carrier.photo:
        return File(carrier.photo[-1].file_id, veiled=bool(carrier.has_media_spoiler))
    if not carrier.document or carrier.animation:
        refuse("cannot_keep_file")
    name = short(limits.tidy(carrier.document.file_name or ""), limits.NAME)
    return File(carrier.document.file_id, name or "file")


def send_file(view: AnyView, reply: Reply, place: Place, file: File) -> None:
    """If Telegram no longer knows the id, the reader is told so in its place."""
    lost = view.label("file.lost", name=file.name or view.label("file.picture"))
    method = "sendDocument" if file.name else "sendPhoto"
    reply.file(
        place, headed(view, Page()), method=method, file_id=file.id, veiled=file.veiled, file_name=lost
    )


def send_to_table(req: Request, file: File) -> None:
    record = req.require_table()
    send_file(group_view(req.registry, record.table), req.reply, record.place, file)


def _carrier(message: Message) -> Message | None:
    if message.photo or message.document or any(getattr(message, kind) for kind in _UNKEPT):
        return message
    parent = message.reply_to_message
    return parent if parent and (parent.photo or parent.document) else None
