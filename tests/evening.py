"""The real bot, a real Redis and our Bot API server, with people to play at them."""

import asyncio
import contextlib

from bot.app import running
from bot.games import RULES
from bot.settings import Settings
from bot.storage.connection import PREFIX, open_redis
from bot.storage.outbox import UNLIMITED
from bot.storage.script import Script
from bot.storage.tables import Place, Tables
from tests.dice import ScriptedDice
from tests.operating.helpers import value_at


class Evening:
    """Every action waits until the bot has nothing left to do about it."""

    def __init__(self, telegram, redis_url):
        self.telegram = telegram
        self.settings = Settings(bot_token=telegram.token, telegram_api_url=telegram.url, redis_url=redis_url)
        self.dice = ScriptedDice()
        self.gm, self.kira, self.boris, self.vera = map(telegram.user, ("Марк", "Кира", "Борис", "Вера"))
        self.group = telegram.group("Пятница", self.gm, self.kira, self.boris, self.vera)
        self.taps = 0
        self._stack = contextlib.AsyncExitStack()

    async def start(self, budget=UNLIMITED):
        self.redis = await self._stack.enter_async_context(open_redis(self.settings))
        await self._stack.enter_async_context(running(self.settings, self.redis, self.dice, budget))
        await self.telegram.bot_listening()

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, budget=UNLIMITED):
        await self.stop()
        await self.start(budget)

    async def settle(self):
        await self.telegram.all_confirmed()
        async with asyncio.timeout(20):
            while await self.redis.exists(PREFIX + "lanes"):
                await asyncio.sleep(0.002)

    def private(self, user):
        return self.telegram.private(user)

    async def say(self, user, text, chat=None, **how):
        """Returns the bot's first answer in that chat, if any."""
        chat = chat or self.group
        sent = self.telegram.say(user, chat, text, **how)
        await self.settle()
        return next((message for message in chat.bot_messages if message.id > sent.id), None)

    async def whisper(self, user, text):
        return await self.say(user, text, self.private(user))

    async def answer(self, user, text, chat=None):
        return await self.say(user, text, chat, reply_to=self.last(chat))

    async def upload(self, user, name, content, chat=None, **how):
        chat = chat or self.private(user)
        sent = self.telegram.send_document(user, chat, name, content, **how)
        await self.settle()
        return next((message for message in chat.bot_messages if message.id > sent.id), None)

    async def tap(self, user, label, *faces, on=None, chat=None):
        """Taps the newest button with these words, the dice showing `faces`. Returns the toast."""
        message = on or self.with_button(label, chat)
        self.dice.will_show(*faces)
        self.taps += 1
        toast = await self.telegram.toast(self.telegram.tap(user, message, label))
        await self.settle()
        assert not self.dice.script, f"{label}: dice left unrolled after «{toast.text}»"
        return toast.text

    def cards(self, chat=None):
        """The bot's messages, less the boards."""
        return [m for m in (chat or self.group).bot_messages if not m.service and not is_board(m)]

    def last(self, chat=None):
        return self.cards(chat)[-1]

    def board(self, chat=None):
        return [message for message in (chat or self.group).bot_messages if is_board(message)][-1]

    def with_button(self, label, chat=None):
        boards = [message for message in (chat or self.group).bot_messages if is_board(message)]
        for message in (*reversed(self.cards(chat)), *reversed(boards)):
            if any(label in button.text for button in message.buttons):
                return message
        raise AssertionError(f"no button «{label}» under: {self.last(chat).text}\n{labels(self.last(chat))}")

    def heard(self, chat=None):
        """All that the chat was ever sent, buttons and their data included."""
        return "\n".join(str(call.params) for call in self.telegram.writes(chat or self.group))

    async def table(self, chat=None, topic=0):
        stored = (await Tables(Script(self.redis), RULES).find(Place((chat or self.group).id, topic))).record
        return stored and stored.table

    async def snapshot(self):
        """All that Redis keeps for good: no drafts, queues or counters."""
        kinds = ("table", "journal", "undo", "chat", "seats", "rolls", "reminders")
        keys = [key for kind in kinds for key in await self.redis.keys(f"{PREFIX}{kind}*")]
        return {key: await value_at(self.redis, key) for key in keys}

    async def forge(self, user, message, data):
        """A tap with any data, as a modified client can send. Returns the toast."""
        toast = await self.telegram.toast(self.telegram.send_callback(user, message, data))
        await self.settle()
        return toast.text

    async def walk(self, user, *path, chat=None):
        """Taps through a form. Returns the chat's newest card."""
        for label in path:
            await self.tap(user, label, chat=chat)
        return self.last(chat)

    async def file(self, user, command, chat=None):
        """The text of the file that a command is answered with, in private unless a chat is given."""
        answer = await self.say(user, command, chat or self.private(user))
        return self.telegram.content(answer).decode("utf-8-sig")

    async def sheet(self, name, chat=None):
        return next(c for c in (await self.table(chat)).state.characters if c.name == name)

    async def open(self, game, *players):
        """A table whose GM has pressed Start, with these players at it."""
        await self.whisper(self.gm, "/start")
        await self.say(self.gm, f"/newgame {game}")
        for player in players:
            await self.say(player, "/join")

    @contextlib.contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps


def is_board(message):
    """A menu shows the same as the board, but can be closed."""
    texts = labels(message)
    return any(text.startswith("📋 Листы") or text == "📋 Sheets" for text in texts) and not texts[
        -1
    ].startswith("✖️")


def labels(message):
    return [button.text for button in message.buttons]
