"""Runs one stored update through its handler, and commits what comes of it exactly once."""

import contextlib
import logging
from typing import Any

import msgspec
from aiogram import Bot
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.exceptions import TelegramAPIError, TelegramUnauthorizedError
from aiogram.methods import Response, TelegramMethod
from aiogram.types import InlineQuery

from bot.delivery.api import Rejected, TelegramAway
from bot.errors import OperatorError
from bot.middlewares.conversation import handled, on_message
from bot.middlewares.table import find_table
from bot.middlewares.taps import on_tap
from bot.operations import metrics
from bot.play.request import Request
from bot.play.services import Services
from bot.storage.commit import Commit, Receipt
from bot.storage.formats import NewerFormat
from bot.storage.store import RedisAway, is_outage
from bot.ui import Page
from bot.ui.caller import Caller
from bot.ui.origin import Origin
from bot.ui.reply import Reply
from bot.ui.texts import strip
from rules.core.refusal import Refusal, Refused

log = logging.getLogger(__name__)


class Updates:
    def __init__(self, services: Services, bot: Bot) -> None:
        self._services = services
        self._bot = bot

    async def handle(self, lane: int, raw: bytes, loaded: Any) -> bytes | None:
        """Returns the lane's next update."""
        services = self._services
        try:
            update = msgspec.json.decode(raw)
            origin = Origin.of(update)
            receipt = Receipt("conflict")
            while receipt.verdict == "conflict":
                req = Request(services, self._bot, update, origin)
                receipt, loaded = await self._attempt(req, loaded, lane, raw), None
            if receipt.verdict == "done":
                self._acknowledge(req, req.reply)
        except (RedisAway, OperatorError):
            raise
        except Exception:
            # Not even an apology can be made of it, and it must not stay first in its lane.
            metrics.FAILURES.inc()
            log.exception("An update cannot be read or answered; skipped")
            receipt = await Commit().make(services.store, services.budget, lane, raw)
        if receipt.verdict == "gone":
            head: bytes | None = await services.store.run("head", lane=lane)
            return head
        services.sender.deliver(receipt.mail)
        return receipt.next_update

    async def _attempt(self, caller: Request, loaded: Any, lane: int, raw: bytes) -> Receipt:
        services, storage, reply = self._services, caller.fsm, caller.reply

        async def commit(refusal: Refusal | None = None, crowded: Receipt | None = None) -> Receipt:
            if refusal:
                storage.roll_back()
                _refuse(caller, reply, refusal, crowded)
            storage.write_into(reply.commit)
            return await reply.commit.make(services.store, services.budget, lane, raw)

        try:
            await _dispatch(caller, loaded)
            receipt = await commit()
        except (RedisAway, OperatorError):
            raise
        except Exception as error:
            if is_outage(error):
                raise RedisAway from None
            receipt = await commit(_refusal_for(error, caller.update["update_id"]))
        if receipt.verdict == "spent":
            return await commit(Refusal("settled"))
        if receipt.verdict in ("full", "hasty"):
            elsewhere = receipt.crowded_chat > 0 and receipt.crowded_chat != caller.origin.place.chat
            reason = (
                "hasty" if receipt.verdict == "hasty" else "gm_unreachable" if elsewhere else "queue_full"
            )
            return await commit(Refusal(reason), receipt)
        return receipt

    def _acknowledge(self, caller: Caller, reply: Reply) -> None:
        """Outside the queue: these cost no write, and are of no use late."""
        if tap := caller.origin.tap:
            self._services.tasks.start(self._answer_tap(caller, reply, tap))
        elif reply.inline_answer:
            self._services.tasks.start(self._call("answerInlineQuery", reply.inline_answer))

    async def _answer_tap(self, caller: Caller, reply: Reply, tap: str) -> None:
        """After its new panel has gone: an answered tap may no longer let the bot write to one person."""
        answer = reply.tap_answer
        if key := reply.commit.needs_tap:
            unseen = await self._services.sender.panel_sent(caller.origin.place.chat, key, tap)
            if not unseen and answer.get("text") == caller.t.plain("panel.opened"):
                answer = {}
        await self._call("answerCallbackQuery", {"callback_query_id": tap, **answer})

    async def _call(self, method: str, parameters: dict[str, Any]) -> None:
        with contextlib.suppress(TelegramAway, Rejected):
            await self._services.api.raw(method, parameters)


async def _dispatch(req: Request, loaded: Any) -> None:
    """By look-up, where aiogram's routers would be walked: so no flow slows another down."""
    try:
        if not await find_table(req, loaded):
            return
        if "edited_message" in req.update:
            # Never as a message, or it would roll or run its command again.
            await handled(req, "edited_message")
        elif req.origin.typed:
            await on_message(req)
        elif req.origin.tap:
            await on_tap(req)
        elif query := req.update.get("inline_query"):
            await handled(req, "inline_query", InlineQuery.model_validate(query))
        else:
            # As plain JSON: aiogram refuses an administrator whose rights are not all that it knows.
            await handled(req, "my_chat_member", req.update["my_chat_member"])
    except Refused as refused:
        # A flow may have something better to say.
        if not await handled(req, "refusal", refused.refusal):
            raise


async def only_reads(
    make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
) -> Response[Any]:
    """For the session of the Bot that handlers get: a write outside the commit could be lost or repeated."""
    if not method.__api_method__.startswith("get"):
        raise RuntimeError(f"A handler called {method.__api_method__}. Write through Reply or Panel.")
    return await make_request(bot, method)


def _refusal_for(error: Exception, update: int) -> Refusal:
    if isinstance(error, Refused):
        return error.refusal
    if isinstance(error, NewerFormat):
        return Refusal("newer_format")
    if isinstance(error, TelegramUnauthorizedError):
        raise OperatorError(
            "Telegram does not accept BOT_TOKEN. Copy the token from @BotFather again."
        ) from None
    if isinstance(error, TelegramAway | Rejected | TelegramAPIError):
        return Refusal("telegram_away")
    metrics.FAILURES.inc()
    log.error("An update failed and changed nothing", exc_info=error, extra={"update": update})
    return Refusal("sorry")


def _refuse(caller: Caller, reply: Reply, refusal: Refusal, crowded: Receipt | None) -> None:
    reply.start_over()
    origin, text = caller.origin, caller.t.why(refusal)
    if origin.tap:
        reply.toast(strip(text), insist=True)
    elif origin.typed and crowded and not crowded.told:
        # A crowded chat gets one such notice for a whole burst, after its results.
        reply.commit.merge(
            "edits", reply.message(origin.place, text=text, reply_to=origin.message_id), "crowded"
        )
    elif origin.typed and not crowded:
        reply.answer(Page([text]))
    if crowded:
        # A full queue may be a parked one, and a refusal must be able to start it again.
        reply.commit.wake(crowded.crowded_chat)
