"""Bot API calls: through aiogram, and past its models for the two things that they cannot do.

An update must be stored as it came, before it is parsed: aiogram fails a whole batch on one that it cannot
read. And a stored message or a toast goes as it is, since its models would cost as much as the move.
"""

import asyncio
import logging
import re
import time
from collections.abc import Mapping
from typing import Any, TypeVar

import aiohttp
import msgspec
from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import TelegramMethod
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from yarl import URL

from bot.errors import OperatorError
from bot.operations import metrics

log = logging.getLogger(__name__)

T = TypeVar("T")

_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
NETWORK = (aiohttp.ClientError, OSError, TimeoutError, ProxyError, ProxyConnectionError, ProxyTimeoutError)
_AWAY = (
    exceptions.TelegramNetworkError,
    exceptions.TelegramServerError,
    exceptions.ClientDecodeError,
    *NETWORK,
)
_TIMEOUT = 20
# The same refusal is logged once in so long.
_QUIET_SECONDS = 600
_BAD_TOKEN = "Telegram does not accept BOT_TOKEN. Copy the token from @BotFather again."


class TelegramAway(Exception):
    """No answer, or a 5xx. The call may have taken effect."""


class Rejected(Exception):
    def __init__(self, code: int, description: str, parameters: Mapping[str, int]) -> None:
        super().__init__(code)
        self.code = code
        self.description = description.lower()
        self.retry_after = parameters.get("retry_after", 1)
        self.migrate_to = parameters.get("migrate_to_chat_id", 0)

    @property
    def gist(self) -> str:
        """For a log. The rest of a description can quote what somebody wrote."""
        return re.split("[\"«]| '", ": ".join(self.description.split(": ")[:2]))[0][:60]


class _Reply(msgspec.Struct):
    ok: bool
    result: msgspec.Raw = msgspec.Raw(b"null")
    error_code: int = 0
    description: str = ""
    parameters: dict[str, int] = {}


_decode_reply = msgspec.json.Decoder(_Reply).decode


class Api:
    def __init__(self, session: AiohttpSession, token: str) -> None:
        self._session = session
        self._bot = Bot(token, session)
        self._urls: dict[str, URL] = {}
        self._logged: dict[tuple[str, str], float] = {}

    async def call(self, method: TelegramMethod[T]) -> T:
        """Past the session's middleware, which keeps handlers from writing."""
        return await self._session.make_request(self._bot, method, _TIMEOUT)

    async def insist(self, method: TelegramMethod[T]) -> T:
        """Waits out an outage or a flood limit. Any other refusal is aiogram's TelegramAPIError."""
        pause = 0.5
        while True:
            try:
                return await self.call(method)
            except exceptions.TelegramUnauthorizedError:
                raise OperatorError(_BAD_TOKEN) from None
            except exceptions.TelegramRetryAfter as flood:
                pause = flood.retry_after
            except _AWAY:
                log.warning("Telegram does not answer; trying again", extra={"method": method.__api_method__})
            await asyncio.sleep(pause)
            pause = min(pause * 2, 10)

    async def raw(
        self,
        method: str,
        parameters: Mapping[str, Any],
        file: tuple[str, str, bytes] | None = None,
        timeout: float = _TIMEOUT,
    ) -> msgspec.Raw:
        """`file` is a field, a file name and its bytes."""
        client = await self._session.create_session()
        if method not in self._urls:
            self._urls[method] = URL(self._session.api.api_url(self._bot.token, method))
        try:
            async with client.post(
                self._urls[method],
                data=_multipart(parameters, *file) if file else _form(parameters),
                headers=None if file else _FORM,
                timeout=aiohttp.ClientTimeout(total=timeout * (6 if file else 1)),
            ) as response:
                status, body = response.status, await response.read()
            reply = _decode_reply(body)
        except (*NETWORK, msgspec.DecodeError):
            # The cause is dropped: it may quote the URL, which holds the token.
            raise TelegramAway from None
        if reply.ok:
            return reply.result
        code = reply.error_code or status
        if code >= 500:
            raise TelegramAway
        if code == 401:
            raise OperatorError(_BAD_TOKEN)
        rejected = Rejected(code, reply.description, reply.parameters)
        if code != 429:
            self._report(method, parameters, rejected)
        raise rejected

    def _report(self, method: str, parameters: Mapping[str, Any], rejected: Rejected) -> None:
        if "ephemeral_message_parameters" in parameters:
            method = "sendEphemeralMessage"
        metrics.REFUSALS.labels(method).inc()
        now = time.monotonic()
        self._logged = {kind: at for kind, at in self._logged.items() if now - at < _QUIET_SECONDS}
        if (method, rejected.gist) not in self._logged:
            self._logged[method, rejected.gist] = now
            where = {"chat": parameters["chat_id"]} if "chat_id" in parameters else {}
            log.info("Telegram refused a call", extra={"method": method, "why": rejected.gist, **where})


def _text(value: Any) -> bytes:
    return value.encode(errors="replace") if isinstance(value, str) else msgspec.json.encode(value)


def _form(parameters: Mapping[str, Any]) -> bytes:
    # Escaping every byte is as valid as `urlencode`, and many times quicker on Cyrillic.
    fields = (f"{name}=%{data.hex('%')}" for name, value in parameters.items() if (data := _text(value)))
    return "&".join(fields).encode()


def _multipart(parameters: Mapping[str, Any], field: str, name: str, data: bytes) -> aiohttp.FormData:
    form = aiohttp.FormData({name: _text(value).decode() for name, value in parameters.items()})
    form.add_field(field, "attach://upload")
    form.add_field("upload", data, filename=name)
    return form
