"""`uchast doctor --live`: finds out, in a real group, what Telegram's documentation leaves open."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Any

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.inbox import Inbox
from bot.delivery.lanes import Tasks
from bot.delivery.members import status_of
from bot.delivery.priority import UpdatesFirst
from bot.delivery.topics import topic_of
from bot.operations.session import Session
from bot.owner.terminal import Terminal
from bot.owner.visit import Json, Visit
from bot.settings import Settings
from bot.storage.connection import is_in_use, open_redis
from bot.storage.formats import check_format
from bot.storage.store import RedisAway, Store
from bot.ui.notices import Screens

# More writes than a group takes in a minute, and slowly enough for the limit of one a second.
_WRITES = 24
_PAUSE_SECONDS = 1.1
# In the report's order.
_SUBJECTS = (
    "chat",
    "admin",
    "panel",
    "edit",
    "topic",
    "order",
    "reply",
    "reactions",
    "panels_count",
    "reactions_count",
)


async def check_live(settings: Settings, terminal: Terminal, pause: float = _PAUSE_SECONDS) -> None:
    """The report has only our own words for what was seen, so no token, name or id."""
    assert settings.bot_token
    async with open_redis(settings, share=True) as redis, Session(settings) as session:
        if await is_in_use(redis):
            raise terminal.error("live.running")
        api, store = Api(session, settings.bot_token.get_secret_value()), Store(redis)
        walk = None
        try:
            await check_format(store)
            me = msgspec.json.decode(await api.raw("getMe", {}))
            visit = Visit(api, _closed_inbox(api, store, me["id"]), terminal.text("chat.not_yours"))
            walk = _Walk(terminal, api, visit, me, pause)
            await walk.go()
        except TimeoutError:
            raise terminal.error("live.silence") from None
        except (TelegramAway, RedisAway):
            raise terminal.error("live.away") from None
        except Rejected as rejected:
            key = "live.conflict" if rejected.code == 409 else "live.refused"
            raise terminal.error(key, why=f"{rejected.code} {rejected.gist}") from None
        finally:
            if walk:
                await walk.end()


def _closed_inbox(api: Api, store: Store, bot_id: int) -> Inbox:
    """It stores updates and handles none. The bot adopts its lanes, as it would a dead process's."""

    async def handle(*_: object) -> None:
        raise AssertionError

    tasks = Tasks(asyncio.get_running_loop().create_future(), Exception)
    inbox = Inbox(api, store, bot_id, tasks, UpdatesFirst(), handle, Screens())
    inbox.lanes.close()
    return inbox


class _Walk:
    def __init__(self, terminal: Terminal, api: Api, visit: Visit, me: Json, pause: float) -> None:
        self._terminal, self._api, self._visit, self._me, self._pause = terminal, api, visit, me, pause
        self._found: dict[str, str] = {}
        self._finished = False

    async def go(self) -> None:
        visit, terminal, found = self._visit, self._terminal, self._found
        line = {"username": self._me["username"], "code": visit.code}
        terminal.say("live.invite", **line)
        await visit.begin(lambda why: terminal.say(f"live.{why}", **line))
        terminal.say("live.begun")
        chat = visit.command["chat"]
        found["chat"] = (
            "topic" if topic_of(visit.command) else "general" if chat.get("is_forum") else chat["type"]
        )
        status = await status_of(self._api, visit.chat, self._me["id"])
        found["admin"] = "yes" if status == "administrator" else "no"

        card = await visit.send(self._say("begin"), self._keys("begin"))
        panel = await self._panel(card, (await visit.tap("begin"))[1])
        await self._question(card, panel)
        terminal.say("live.measuring")
        await visit.edit(card, self._say("measuring"), {})
        if panel and found["edit"] == "yes":
            numbers = itertools.count(1)
            found["panels_count"] = await self._counts(
                lambda: visit.edit(panel, self._say("count", n=next(numbers), of=_WRITES), {})
            )
        await self._reactions()
        self._finished = True

    async def end(self) -> None:
        clean, terminal = await self._visit.leave(), self._terminal
        if not self._found:
            return
        found = {
            name: f"{name}_{self._found[name]}" if name in self._found else "unknown" for name in _SUBJECTS
        }
        results = {name: terminal.text(f"found.{key}") for name, key in found.items()}
        marked = any(result.startswith("!") for result in results.values())
        terminal.say("live.cut_short" if not self._finished else "live.mind" if marked else "live.fine")
        terminal.say("live.report", version=version("uchast"))
        for name, result in results.items():
            print(f"  {terminal.text(f'subject.{name}')}: {result}")
        terminal.say("live.clean" if clean else "live.unclean")

    async def _panel(self, card: Json, tap: Json) -> Json | None:
        """The panel, if only the owner sees it and they do."""
        visit, found = self._visit, self._found
        panel = await self._unseen(self._say("panel"), self._keys("seen"), tap)
        await visit.answer(tap)
        if not (panel and "ephemeral_message_id" in panel):
            found["panel"] = "public" if panel else "refused"
            if panel:
                await visit.delete_last()
            return None
        await visit.edit(card, self._say("look"), self._keys("unseen"))
        key, tap = await visit.tap("seen", "unseen")
        await visit.answer(tap)
        found["panel"] = key
        if key == "unseen":
            return None
        self._note_topic(tap["message"])
        # An admin may write to one person at any time, so its taps would show nothing.
        if found["admin"] == "no":
            found["order"] = "panel_first"
            if await self._unseen(self._say("late"), {}, tap):
                found["order"] = "any"
                await visit.delete_last()
        try:
            await visit.edit(panel, self._say("edited"), self._keys("onward"))
            found["edit"] = "yes"
        except Rejected:
            found["edit"] = "no"
        return panel

    async def _question(self, card: Json, panel: Json | None) -> None:
        visit, found, tap = self._visit, self._found, None
        if found.get("edit") == "no":
            await visit.edit(card, self._say("onward"), self._keys("onward"))
        else:
            await visit.edit(card, self._say("below" if panel else "skipped"), {})
        if panel:
            tap = (await visit.tap("onward"))[1]
        await visit.send(self._say("question"), self._keys("no_reply"), tap=tap, asks=bool(tap))
        if tap:
            await visit.answer(tap)
        key, reply = await visit.tap("no_reply", or_words=True)
        if key:
            await visit.answer(reply)
            found["reply"] = "lost"
        elif "ephemeral_message_id" in reply:
            found["reply"] = "unseen"
            self._note_topic(reply)
        else:
            found["reply"] = "ordinary"

    async def _reactions(self) -> None:
        emojis = itertools.cycle("✍👍")
        try:
            self._found["reactions_count"] = await self._counts(lambda: self._visit.react(next(emojis)))
            self._found["reactions"] = "yes"
        except Rejected:
            self._found["reactions"] = "no"

    async def _counts(self, write: Callable[[], Awaitable[Any]]) -> str:
        for _ in range(_WRITES):
            try:
                await write()
            except Rejected as rejected:
                if rejected.code != 429:
                    raise
                self._terminal.say("live.pause", seconds=rejected.retry_after)
                await asyncio.sleep(rejected.retry_after)
                return "yes"
            await asyncio.sleep(self._pause)
        return "no"

    async def _unseen(self, text: str, keys: dict[str, str], tap: Json) -> Json | None:
        try:
            return await self._visit.send(text, keys, tap=tap)
        except Rejected as rejected:
            if rejected.code != 400:
                raise
            return None

    def _note_topic(self, message: Json) -> None:
        """The worst that any ephemeral message has shown."""
        chat, marked = self._found["chat"], message.get("is_topic_message")
        if chat == "topic":
            result = "kept" if marked else "in_reply" if topic_of(message) else "lost"
        elif chat == "supergroup":
            result = "false" if marked else "none"
        else:
            return
        if self._found.get("topic") in (None, "kept", "none") or result == "lost":
            self._found["topic"] = result

    def _say(self, key: str, **values: object) -> str:
        return self._terminal.text(f"chat.{key}", **values)

    def _keys(self, key: str) -> dict[str, str]:
        return {key: self._terminal.text(f"button.{key}")}
