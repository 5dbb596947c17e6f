"""Posting updates to the bot: a chat's messages in order, and a person's taps, until it answers 200."""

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
# After a 503 that does not say when to come back.
BACK_OFF = 60.0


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
        self._lanes: dict[str, deque[Pending]] = {}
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
        tap = entry.update.get("callback_query")
        key = f"taps {tap['from']['id']}" if tap else f"chat {entry.chat_id}"
        if key not in self._lanes:
            self._lanes[key] = deque()
            task = asyncio.create_task(self._drain(key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[key].append(entry)

    async def _drain(self, key: str) -> None:
        lane, pause = self._lanes[key], FIRST_RETRY
        while lane:
            await self._online.wait()
            entry = lane[0]
            entry.repeat = False
            if entry.expires > time.time() and (failure := await self._post(entry.update)):
                error, wait = failure
                self.last_error = {"last_error_date": int(time.time()), "last_error_message": error}
                await asyncio.sleep(wait or pause)
                pause = min(pause * 2, LONGEST_RETRY)
            elif not entry.repeat:
                self._updates.drop([lane.popleft().id])
                pause = FIRST_RETRY
        del self._lanes[key]

    async def _post(self, update: Json) -> tuple[str, float] | None:
        """What went wrong, and how long the answer says to wait."""
        body = msgspec.json.encode(update)
        try:
            async with (
                self._slots,
                self._session.post(self.url, data=body, allow_redirects=False) as response,
            ):
                await response.read()
        except TimeoutError:
            return "Read timeout expired", 0
        except aiohttp.ClientError:
            return "Connection refused", 0
        if response.status == 200:
            return None
        asked = response.headers.get("Retry-After", "")
        wait = int(asked) if asked.isdecimal() else BACK_OFF if response.status == 503 else 0
        return f"Wrong response from the webhook: {response.status} {response.reason}", wait
