"""Webhook mode: Telegram gets its 200 only after the update is stored."""

import hashlib
import hmac
from urllib.parse import urlsplit

from aiogram.exceptions import TelegramAPIError
from aiogram.methods import SetWebhook
from aiohttp import web

from bot.delivery.api import Api
from bot.delivery.inbox import KINDS, Inbox
from bot.errors import OperatorError
from bot.settings import Settings
from bot.storage.store import RedisAway

LARGEST_BODY = 1024 * 1024


def secret_of(settings: Settings, token: str) -> str:
    """Derived from the token when not set, so that every process of one bot agrees on it."""
    if settings.webhook_secret:
        return settings.webhook_secret.get_secret_value()
    return hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()


def webhook_app(inbox: Inbox, url: str, secret: str) -> web.Application:
    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
            raise web.HTTPUnauthorized
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        arrival = inbox.read(await request.read())
        if not arrival:
            raise web.HTTPBadRequest(text="Not a Bot API update")
        try:
            await inbox.accept([arrival])
        except RedisAway:
            # Without the header Telegram backs off for up to two minutes, and a tap lasts 150 s.
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "1"}) from None
        return web.Response()

    app = web.Application(client_max_size=LARGEST_BODY)
    app.router.add_post(urlsplit(url).path or "/", receive)
    return app


async def register(api: Api, url: str, secret: str) -> None:
    try:
        await api.insist(SetWebhook(url=url, secret_token=secret, allowed_updates=list(KINDS)))
    except TelegramAPIError as error:
        raise OperatorError(f"Telegram refused WEBHOOK_URL ({error.message}). Correct it.") from None
