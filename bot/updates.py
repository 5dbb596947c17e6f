"""Runs one stored update through the dispatcher, and commits what comes of it exactly once."""

import contextlib
import logging
from typing import Any

import msgspec
from aiogram import Bot, Dispatcher
from aiogram.types import Update

from bot.delivery.api import Rejected, TelegramAway
from bot.errors import OperatorError
from bot.exchange import Exchange
from bot.operations import metrics
from bot.services import Services
from bot.storage.commit import Commit, Receipt
from bot.storage.formats import NewerFormat
from bot.storage.outbox import OutgoingMessage
from bot.storage.script import RedisAway, is_outage
from bot.ui.buttons import Row, read_keyboard
from bot.ui.cards import LONGEST_TOAST
from bot.ui.texts import clip
from rules.core.refusal import Refusal, Refused

log = logging.getLogger(__name__)

_LONGEST_GLANCE = 60


class Updates:
    def __init__(self, services: Services, bot: Bot, dispatcher: Dispatcher) -> None:
        self._services = services
        self._bot = bot
        self._dispatcher = dispatcher

    async def handle(self, lane: int, raw: bytes, loaded: Any) -> bytes | None:
        """Returns the lane's next update."""
        services = self._services
        try:
            plain = msgspec.json.decode(raw)
            keyboard = _take_keyboard(plain)
            update = Update.model_validate(plain, context={"bot": self._bot})
            receipt = Receipt("conflict")
            while receipt.verdict == "conflict":
                exchange, loaded = Exchange(services, update, keyboard, loaded), None
                receipt = await self._attempt(exchange, lane, raw)
            if receipt.verdict == "done":
                self._acknowledge(exchange)
        except (RedisAway, OperatorError):
            raise
        except Exception:
            # Not even an apology can be made of it, and it must not stay first in its lane.
            metrics.FAILURES.inc()
            log.exception("An update cannot be read or answered; skipped")
            receipt = await Commit().make(services.script, services.budget, lane, raw)
        if receipt.verdict == "gone":
            head: bytes | None = await services.script.run("head", lane)
            return head
        services.sender.deliver(receipt.mail)
        return receipt.next_update

    async def _attempt(self, exchange: Exchange, lane: int, raw: bytes) -> Receipt:
        async def commit() -> Receipt:
            exchange.fsm.write_into(exchange.commit)
            return await exchange.commit.make(self._services.script, self._services.budget, lane, raw)

        try:
            await self._dispatcher.feed_update(self._bot, exchange.update, exchange=exchange)
            receipt = await commit()
        except (RedisAway, OperatorError):
            raise
        except Exception as error:
            if is_outage(error):
                raise RedisAway from None
            _answer(exchange, _refusal_for(error, exchange.update))
            receipt = await commit()
        if receipt.verdict == "spent":
            _answer(exchange, Refusal("settled"))
            return await commit()
        if receipt.verdict in ("full", "hasty"):
            elsewhere = receipt.crowded_chat > 0 and receipt.crowded_chat != exchange.place.chat
            _turn_away(
                exchange,
                "hasty" if receipt.verdict == "hasty" else "gm_unreachable" if elsewhere else "queue_full",
            )
            # A full queue may be a parked one, and a refusal must be able to start it again.
            exchange.commit.wake(receipt.crowded_chat)
            return await commit()
        return receipt

    def _acknowledge(self, exchange: Exchange) -> None:
        """Outside the queue: these cost no write, and are of no use late."""
        update = exchange.update
        if update.callback_query:
            answer = {"callback_query_id": update.callback_query.id, "text": exchange.toast}
            self._services.tasks.start(
                self._call("answerCallbackQuery", answer | ({"show_alert": "true"} if exchange.alert else {}))
            )
        elif exchange.inline_answer:
            self._services.tasks.start(self._call("answerInlineQuery", exchange.inline_answer))

    async def _call(self, method: str, parameters: dict[str, Any]) -> None:
        with contextlib.suppress(TelegramAway, Rejected):
            await self._services.api.raw(method, parameters)


def _take_keyboard(update: dict[str, Any]) -> list[Row]:
    """A tap brings its whole card back. Making aiogram's models of it would cost as much as the move."""
    card = update.get("callback_query", {}).get("message", {})
    card.pop("entities", None)
    return read_keyboard(card.pop("reply_markup", {}))


def _refusal_for(error: Exception, update: Update) -> Refusal:
    if isinstance(error, Refused):
        return error.refusal
    if isinstance(error, NewerFormat):
        return Refusal("newer_format")
    if isinstance(error, TelegramAway | Rejected):
        return Refusal("telegram_away")
    metrics.FAILURES.inc()
    log.error("An update failed and changed nothing", exc_info=error, extra={"update": update.update_id})
    return Refusal("sorry")


def _answer(exchange: Exchange, refusal: Refusal) -> None:
    exchange.start_over()
    key = f"refusal.{refusal.reason}"
    if exchange.update.callback_query:
        exchange.toast = clip(exchange.t.plain(key, **refusal.details), LONGEST_TOAST)
        exchange.alert = len(exchange.toast) > _LONGEST_GLANCE
    elif exchange.update.message:
        exchange.say(key, **refusal.details)


def _turn_away(exchange: Exchange, reason: str) -> None:
    """A crowded chat gets one such notice for a whole burst, after its results."""
    if not exchange.update.message:
        _answer(exchange, Refusal(reason))
        return
    exchange.start_over()
    place, text = exchange.place, exchange.t(f"refusal.{reason}")
    notice = OutgoingMessage("sendMessage", place.chat, place.thread, text, reply_to=exchange.message_id)
    exchange.commit.merge("edits", notice, "crowded")
