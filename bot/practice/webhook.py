"""Posting updates to the bot: in order within a chat, side by side across chats, until it answers 200."""

import asyncio
import ipaddress
import time
from collections import deque

import aiohttp
import msgspec
from yarl import URL

from bot.practice.model import Json
from bot.practice.updates import Pending, Updates

FIRST_RETRY = 0.05
LONGEST_RETRY = 1.0


def is_loopback(url: str) -> bool:
    try:
        parsed = URL(url)
        return parsed.scheme in ("http", "https") and (
            parsed.host == "localhost" or ipaddress.ip_address(parsed.host or "").is_loopback
        )
    except ValueError:
        return False


class Webhook:
    def __init__(
        self, updates: Updates, online: asyncio.Event, url: str, secret: str, connections: int
    ) -> None:
        self.url = url
        self.connections = connections
        self.last_error: Json = {}
        self._updates = updates
        self._online = online
        self._slots = asyncio.Semaphore(connections)
        self._lanes: dict[int, deque[Pending]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        headers = {"Content-Type": "application/json"}
        if secret:
            headers["X-Telegram-Bot-Api-Secret-Token"] = secret
        self._session = aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=60))
        updates.on_add = self._add
        for entry in updates.pending.values():
            self._add(entry)

    async def close(self) -> None:
        if self._updates.on_add == self._add:
            self._updates.on_add = None
        for task in self._tasks:
            task.cancel()
        await asyncio.shield(asyncio.gather(*self._tasks, self._session.close(), return_exceptions=True))

    def _add(self, entry: Pending) -> None:
        if entry.chat_id not in self._lanes:
            self._lanes[entry.chat_id] = deque()
            task = asyncio.create_task(self._drain(entry.chat_id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[entry.chat_id].append(entry)

    async def _drain(self, chat_id: int) -> None:
        lane, pause = self._lanes[chat_id], FIRST_RETRY
        while lane:
            await self._online.wait()
            entry = lane[0]
            entry.repeat = False
            if entry.expires > time.time() and (error := await self._post(entry.update)):
                self.last_error = {"last_error_date": int(time.time()), "last_error_message": error}
                await asyncio.sleep(pause)
                pause = min(pause * 2, LONGEST_RETRY)
            elif not entry.repeat:
                self._updates.drop([lane.popleft().id])
                pause = FIRST_RETRY
        del self._lanes[chat_id]

    async def _post(self, update: Json) -> str | None:
        body = msgspec.json.encode(update)
        try:
            async with (
                self._slots,
                self._session.post(self.url, data=body, allow_redirects=False) as response,
            ):
                await response.read()
        except TimeoutError:
            return "Read timeout expired"
        except aiohttp.ClientError:
            return "Connection refused"
        if response.status == 200:
            return None
        return f"Wrong response from the webhook: {response.status} {response.reason}"
