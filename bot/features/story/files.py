"""A picture or a file that came with a message, and sending it on by its id."""

from aiogram.filters import Filter
from aiogram.types import Message

from bot.storage.tables import Place
from bot.ui.page import Page
from bot.ui.reply import Reply, card_keyboard, headed
from bot.ui.texts import short
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.refusal import refuse
from rules.core.story.handouts import File

_UNKEPT = ("animation", "video", "video_note", "audio", "voice", "sticker", "location", "contact", "poll")


class Attached(Filter):
    """The message holds more than words, or replies to a picture or a file."""

    async def __call__(self, message: Message) -> bool:
        return _carrier(message) is not None


def attached(message: Message) -> File | None:
    if not (carrier := _carrier(message)):
        return None
    if carrier.photo:
        return File(carrier.photo[-1].file_id, veiled=bool(carrier.has_media_spoiler))
    if not carrier.document or carrier.animation:
        refuse("cannot_keep_file")
    name = short(limits.tidy(carrier.document.file_name or ""), limits.NAME)
    return File(carrier.document.file_id, name or "file")


def send_file(view: AnyView, reply: Reply, place: Place, file: File, caption: Page | None = None) -> None:
    """If Telegram no longer knows the id, the reader is told so in its place."""
    page = headed(view, caption or Page())
    message = reply.message(
        place,
        method="sendDocument" if file.name else "sendPhoto",
        file_id=file.id,
        veiled=file.veiled,
        file_name=view.label("file.lost", name=file.name or view.label("file.picture")),
        text=page.text(),
        markup=card_keyboard(page.buttons, view.table),
    )
    reply.commit.post(message)


def _carrier(message: Message) -> Message | None:
    if message.photo or message.document or any(getattr(message, kind) for kind in _UNKEPT):
        return message
    parent = message.reply_to_message
    return parent if parent and (parent.photo or parent.document) else None
