"""A Telegram on loopback, for the practice page, the tests and the benchmarks.

async with Telegram() as telegram:  # give the bot telegram.url and telegram.token
    gm = telegram.user("GM")
    group = telegram.group("Table", gm)
    card = await telegram.next_message(group, after=telegram.say(gm, group, "/newgame"))
    toast = await telegram.toast(telegram.tap(gm, card, card.buttons[0]))
    assert not telegram.bugs
"""

import asyncio
import random
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web

from bot.practice.api import MAX_UPLOAD_BYTES, BotApi
from bot.practice.faults import Fault
from bot.practice.flood import FloodLimits
from bot.practice.model import Call, Chat, InlineQuery, Json, Message, Tap, Toast, User
from bot.practice.people import People
from bot.practice.refusal import ApiError
from bot.practice.writes import WRITES

T = TypeVar("T")
BOT_ID = 1000000001
HOST = "127.0.0.1"
PATIENCE = 10.0


class Telegram(People):
    """`minute` is the flood limits' minute in seconds; `flood.on` and `flood.minute` may be changed later."""

    def __init__(
        self,
        token: str = f"{BOT_ID}:practice",
        *,
        flood_limits: bool = False,
        minute: float = 60,
        log_calls: bool = True,
    ) -> None:
        bot = User(int(token.partition(":")[0]), "Uchast", "uchast_bot", is_bot=True)
        super().__init__(bot, FloodLimits(flood_limits, minute))
        self.token = token
        self.url = ""
        self._api = BotApi(self, token, log_calls)
        self.app = web.Application(client_max_size=MAX_UPLOAD_BYTES)
        self.app.add_routes(self._api.routes())
        # No access log: every path holds the token.
        self._runner = web.AppRunner(
            self.app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )

    async def start(self, port: int = 0) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, HOST, port, backlog=1024).start()
        except BaseException:
            await self._runner.cleanup()
            raise
        self.url = f"http://{HOST}:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        self.updates.wake()
        await self._runner.cleanup()
        if self._api.webhook:
            await self._api.webhook.close()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.stop()

    # What the bot did

    @property
    def calls(self) -> list[Call]:
        return self._api.calls

    @property
    def bugs(self) -> list[Call]:
        """Calls refused for being wrong in themselves: broken HTML, a text too long, bad buttons."""
        return [call for call in self.calls if call.bug]

    def writes(self, chat: Chat, *, ephemeral: bool = False) -> list[Call]:
        """The sends, edits, deletes and pins that took effect here: for everyone, or for one person."""
        made = (call for call in self.calls if call.done and call.chat_id == chat.id)
        return [call for call in made if call.method in WRITES and call.ephemeral == ephemeral]

    def content(self, message: Message) -> bytes:
        if not message.file:
            raise ValueError(f"there is no file in {message.text!r}")
        return self.contents[message.file.id]

    # Waiting

    async def wait_for(
        self, condition: Callable[[], T | None], chat: Chat | None = None, *, timeout: float = PATIENCE
    ) -> T:
        """The condition's first true value. It is tried at every change and call (in `chat`, if given)."""
        try:
            async with asyncio.timeout(timeout):
                while not (value := condition()):
                    await self.next_change(chat.id if chat else None)
                return value
        except TimeoutError:
            recent = [call for call in self.calls if call.method != "getUpdates"][-5:]
            lines = [
                f"{c.method} {c.status} {c.description} {c.params.get('text', '')!r:.200}" for c in recent
            ]
            raise TimeoutError("\n".join([f"Waited {timeout} s in vain. The last calls:", *lines])) from None

    async def next_message(
        self, chat: Chat, containing: str = "", *, after: Message | None = None, timeout: float = PATIENCE
    ) -> Message:
        """The bot's first message with this text that is newer than `after` (by default, than now)."""
        if after and after.chat_id != chat.id:
            raise ValueError("`after` is a message of another chat")
        first = (after.id if after else chat.last_id) + 1

        def arrived() -> Message | None:
            newer = filter(None, map(chat.by_id.get, range(first, chat.last_id + 1)))
            return next((m for m in newer if m.from_bot and not m.service and containing in m.text), None)

        return await self.wait_for(arrived, chat, timeout=timeout)

    async def toast(self, tap: Tap, *, timeout: float = PATIENCE) -> Toast:
        return await self.wait_for(lambda: tap.toast, self.chats[tap.chat_id], timeout=timeout)

    async def inline_answer(self, query: InlineQuery, *, timeout: float = PATIENCE) -> Json:
        """`results` (each with its message's plain `text` added), `is_personal` and `cache_time`."""
        return await self.wait_for(lambda: query.answer, timeout=timeout)

    async def bot_listening(self, *, timeout: float = 60) -> None:
        """Wait until the bot is in a long poll or has set a webhook."""
        await self.wait_for(lambda: self.updates.polling or self._api.webhook, timeout=timeout)

    async def all_confirmed(self, *, timeout: float = PATIENCE) -> None:
        """Wait until the bot has confirmed every update."""
        await self.wait_for(lambda: not self.updates.pending, timeout=timeout)

    # Trouble

    def redeliver(self, update: Json | None = None) -> None:
        """Deliver an update (by default the latest) once more, under the same id."""
        if not (update := update or self.last_update):
            raise ValueError("there has been no update")
        self.updates.repeat(update)

    def quiet_week(self) -> None:
        """Go on from a random, lower update id, as Telegram may after a week with no updates."""
        if self.updates.pending:
            raise ValueError("some updates are still unconfirmed")
        self.updates.next_id = random.randrange(self.updates.next_id // 4, self.updates.next_id // 2)

    def fail(
        self,
        status: int = 502,
        *,
        method: str | None = None,
        chat: Chat | None = None,
        times: int | None = 1,
        after: bool = False,
        retry_after: int = 1,
    ) -> Fault:
        """Answer the next matching calls with an error; with `after`, once they have taken effect."""
        self._api.faults.append(Fault(method, chat.id if chat else None, times, after, status, retry_after))
        return self._api.faults[-1]

    def hang(
        self,
        seconds: float | None = None,
        *,
        method: str | None = None,
        chat: Chat | None = None,
        times: int | None = 1,
        after: bool = False,
    ) -> Fault:
        """Hold the next matching calls for so long, or until the fault is cleared or the bot hangs up."""
        self._api.faults.append(Fault(method, chat.id if chat else None, times, after, seconds=seconds))
        return self._api.faults[-1]

    def outage(self, on: bool) -> None:
        """While on, every call gets a 502 and no webhook is posted. People can still write and tap."""
        if on:
            self._api.online.clear()
            self.updates.wake(ApiError(502, "Bad Gateway"))
        else:
            self._api.online.set()
