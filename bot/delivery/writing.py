"""An outgoing message as a Bot API call, and the simpler forms that it can fall back to."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec

from bot.delivery import keyboards
from bot.delivery.api import Api
from bot.delivery.canvas import as_jpeg
from bot.delivery.chart import draw_chart
from bot.delivery.markup import LONGEST_TEXT, clip, escape, mentions, strip, within_entities
from bot.delivery.plan import draw_plan
from bot.operations import metrics
from bot.storage.chart import Chart, Plan
from bot.storage.outbox import REACT, OutgoingMessage
from rules.core import changed

log = logging.getLogger(__name__)

_FILES = {"sendDocument": "document", "sendPhoto": "photo"}
EDITS = ("editMessageText", "editEphemeralMessageText")
# Only about so many of a message's mentions ring a phone.
_MOST_RUNG = 5
# Each thread that has ever drawn a chart keeps some 10 MB for good.
_PAINTER = ThreadPoolExecutor(1)


async def write(api: Api, message: OutgoingMessage) -> msgspec.Raw:
    field = _FILES.get(message.method)
    parameters: dict[str, Any] = {"chat_id": message.chat, **_address(message)}
    if body := message.body:
        parameters |= {"caption" if field else "text": within_entities(body), "parse_mode": "HTML"}
        if not field:
            parameters["link_preview_options"] = '{"is_disabled":true}'
    if field and message.file_id:
        parameters[field], field = message.file_id, None
    if message.veiled and message.method == "sendPhoto":
        parameters["has_spoiler"] = True
    if message.markup:
        parameters["reply_markup"] = message.markup
    if message.method == "pinChatMessage":
        parameters["disable_notification"] = True
    if message.method == REACT:
        parameters["reaction"] = [{"type": "emoji", "emoji": message.reaction}] if message.reaction else []
    metrics.WRITES.inc()
    return await api.raw(
        message.method, parameters, (field, message.file_name, message.file) if field else None
    )


def _address(message: OutgoingMessage) -> dict[str, Any]:
    if "Ephemeral" in message.method:
        return {"receiver_user_id": message.receiver, "ephemeral_message_id": message.ephemeral_id}
    if message.message_id:
        return {"message_id": message.message_id}
    address: dict[str, Any] = {"message_thread_id": message.thread} if message.thread else {}
    if message.receiver:
        tap = {"callback_query_id": message.tap} if message.tap else {}
        address["ephemeral_message_parameters"] = {"receiver_user_id": message.receiver, **tap}
    if message.receiver and message.ephemeral_reply_to:
        address["reply_parameters"] = {"ephemeral_message_id": message.ephemeral_reply_to}
    elif message.reply_to:
        address["reply_parameters"] = {"message_id": message.reply_to, "allow_sending_without_reply": True}
    return address


def _paint(what: Chart | Plan) -> bytes:
    if isinstance(what, Plan):
        return as_jpeg(draw_plan(what))
    return as_jpeg(draw_chart(what.title, what.lines, what.legend, what.axis, what.ceiling))


async def drawn(message: OutgoingMessage, what: Chart | Plan) -> OutgoingMessage:
    message = changed(message, chart=None, plan=None)
    try:
        picture = await asyncio.get_running_loop().run_in_executor(_PAINTER, _paint, what)
        return changed(message, file=picture)
    except Exception:
        log.exception("A picture cannot be drawn; sending its caption alone")
        return changed(message, method="sendMessage", file_name="", text=message.text or "⚠️")


def simpler(message: OutgoingMessage, why: str) -> OutgoingMessage:
    """One step down: a file's name for the file, then plain text, then no buttons, then a bare message."""
    if message.markup and ("markup" in why or "button" in why):
        return changed(message, markup=keyboards.shortened(message.markup))
    if message.has_file:
        text = f"⚠️ {escape(message.file_name)}\n{message.text}"
        return changed(message, method="sendMessage", text=text, file_name="", file=b"", file_id="")
    plain = str(escape(clip(strip(message.body), LONGEST_TEXT)))
    if plain != message.body:
        return changed(message, text=plain, ask="")
    return changed(message, markup="") if message.markup else changed(anew(message), reply_to=0)


def anew(message: OutgoingMessage) -> OutgoingMessage:
    """An edit as a new message, for the same readers."""
    if message.method not in EDITS:
        return message
    return changed(message, method="sendMessage", message_id=0, ephemeral_id=0)


def made_public(panel: OutgoingMessage) -> OutgoingMessage:
    """Less its `force_reply`, which would open everybody's reply box and which no edit can take off."""
    markup = keyboards.markup_of(keyboards.rows_of(panel.markup))
    return changed(panel, receiver=0, tap="", ephemeral_reply_to=0, markup=markup)


def further_calls(message: OutgoingMessage) -> list[OutgoingMessage]:
    """Messages that ring those whom this one asks, and mentions too late to ring."""
    unrung = list(mentions(message.body).items())[_MOST_RUNG:]
    asked = mentions(message.ask or message.text) if unrung else {}
    names = [asked[user] for user, _ in unrung if user in asked]
    return [
        OutgoingMessage(
            "sendMessage", message.chat, message.thread, f"👉 {', '.join(names[n : n + _MOST_RUNG])}"
        )
        for n in range(0, len(names), _MOST_RUNG)
    ]
