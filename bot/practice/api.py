"""The Bot API over HTTP: the token, the log of calls, faults, and the two ways to get updates."""

import asyncio
import re
import time
from typing import Any

import msgspec
from aiohttp import web

from bot.practice.faults import Fault
from bot.practice.methods import METHODS
from bot.practice.model import Call, Json
from bot.practice.params import flag, integer, read_params, string
from bot.practice.refusal import ApiError, malformed
from bot.practice.webhook import Webhook, is_loopback
from bot.practice.world import World
from bot.practice.writes import WRITES

MAX_UPLOAD_BYTES = 50 * 2**20
_PLAIN = WRITES | METHODS
_NAMES = {
    name.lower(): name for name in (*_PLAIN, "getUpdates", "setWebhook", "deleteWebhook", "getWebhookInfo")
}


class BotApi:
    def __init__(self, world: World, token: str, log_calls: bool) -> None:
        self.world = world
        self.token = token
        self.calls: list[Call] = []
        self.faults: list[Fault] = []
        self.webhook: Webhook | None = None
        self.online = asyncio.Event()
        self.online.set()
        self._log_calls = log_calls

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/bot{token}/{method}", self._serve),
            web.get("/file/bot{token}/{folder}/{file_id}", self._download),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        content = self.world.contents.get(request.match_info["file_id"])
        if not self.online.is_set():
            raise web.HTTPBadGateway
        if request.match_info["token"] != self.token or content is None or self.world.local_files:
            raise web.HTTPNotFound
        return web.Response(body=content)

    async def _serve(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        call = Call(_NAMES.get(name.lower(), name), {}, None, time.monotonic())
        try:
            body = {"ok": True, "result": await self._answer(request, call)}
            call.status = 200
        except ApiError as error:
            body = error.wire()
            call.status, call.description, call.bug = error.status, error.description, error.bug
        finally:
            self.world.wake(call.chat_id)
        return web.Response(
            body=msgspec.json.encode(body), status=call.status, content_type="application/json"
        )

    async def _answer(self, request: web.Request, call: Call) -> Any:
        if self._log_calls:
            self.calls.append(call)
        call.params = await read_params(request)
        call.chat_id = integer(call.params, "chat_id")
        if not self.online.is_set():
            raise ApiError(502, "Bad Gateway")
        if request.match_info["token"] != self.token:
            raise ApiError(401, "Unauthorized")
        fault = next((fault for fault in self.faults if fault.meets(call)), None)
        if fault:
            fault.hits += 1
            self.world.wake(call.chat_id)
            if not fault.after:
                await fault.strike()
        result = await self._run(call.method, call.params)
        call.done = True
        call.ephemeral = "Ephemeral" in call.method or (
            isinstance(result, dict) and "receiver_user" in result
        )
        if fault and fault.after:
            await fault.strike()
        return result

    async def _run(self, method: str, params: Json) -> Any:
        if method in _PLAIN:
            return _PLAIN[method](self.world, params)
        match method:
            case "getUpdates":
                return await self._get_updates(params)
            case "setWebhook":
                return await self._set_webhook(string(params, "url"), params)
            case "deleteWebhook":
                return await self._set_webhook("", params)
            case "getWebhookInfo":
                return self._webhook_info()
        raise ApiError(404, "Not Found", bug=True)

    def _allow(self, params: Json) -> None:
        if isinstance(kinds := params.get("allowed_updates"), list):
            self.world.updates.allowed = [str(kind) for kind in kinds]

    async def _get_updates(self, params: Json) -> list[Json]:
        if self.webhook:
            raise ApiError(
                409,
                "Conflict: can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first",
            )
        self._allow(params)
        return await self.world.updates.poll(
            offset=integer(params, "offset") or 0,
            limit=min(max(integer(params, "limit") or 100, 1), 100),
            timeout=min(integer(params, "timeout") or 0, 50),
        )

    async def _set_webhook(self, url: str, params: Json) -> bool:
        secret, updates = string(params, "secret_token"), self.world.updates
        if url and not is_loopback(url):
            raise malformed("bad webhook: this server posts only to loopback addresses")
        if not re.fullmatch("[A-Za-z0-9_-]{0,256}", secret):
            raise malformed("secret token contains unallowed characters")
        self._allow(params)
        if flag(params, "drop_pending_updates"):
            updates.drop(list(updates.pending))
        old, self.webhook = self.webhook, None
        if url:
            updates.wake(ApiError(409, "Conflict: terminated by setWebhook request"))
            connections = min(max(integer(params, "max_connections") or 40, 1), 100)
            self.webhook = Webhook(updates, self.online, url, secret, connections)
        if old:
            await old.close()
        return True

    def _webhook_info(self) -> Json:
        updates = self.world.updates
        info: Json = {
            "url": "",
            "has_custom_certificate": False,
            "pending_update_count": len(updates.pending),
        }
        if updates.allowed:
            info["allowed_updates"] = updates.allowed
        if hook := self.webhook:
            info |= {"url": hook.url, "max_connections": hook.connections, **hook.last_error}
        return info
