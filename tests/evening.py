"""The real bot, a real Redis and our Bot API server, with people to play at them."""

import asyncio
import contextlib
import dataclasses
import re

from bot.app import REGISTRY, running
from bot.settings import Settings
from bot.storage.connection import PREFIX, open_redis
from bot.storage.outbox import UNLIMITED
from bot.storage.store import Store
from bot.storage.tables import Place, Tables
from tests.dice import ScriptedDice
from tests.intents import Person
from tests.intents.common import label_pattern
from tests.operating.helpers import value_at


class Evening:
    """Every action waits until the bot has nothing left to do about it."""

    def __init__(self, telegram, redis_url):
        self.telegram = telegram
        self.settings = Settings(bot_token=telegram.token, telegram_api_url=telegram.url, redis_url=redis_url)
        self.dice = ScriptedDice()
        self.registry, self.language = REGISTRY, "ru"
        self.gm, self.kira, self.boris, self.vera = map(self.person, ("Марк", "Кира", "Борис", "Вера"))
        self.group = telegram.group("Пятница", self.gm, self.kira, self.boris, self.vera)
        self.taps = 0
        self._stack = contextlib.AsyncExitStack()

    def person(self, name, username=None):
        person = Person(**dataclasses.asdict(self.telegram.user(name, username)))
        person.evening, self.telegram.users[person.id] = self, person
        return person

    def __getitem__(self, name):
        return next(user for user in self.telegram.users.values() if user.name == name)

    async def start(self, budget=UNLIMITED):
        self.redis = await self._stack.enter_async_context(open_redis(self.settings))
        await self._stack.enter_async_context(
            running(self.settings, self.redis, self.dice, budget, self.registry)
        )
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
        """Returns the first answer that they see there. A command goes unseen if it is registered so."""
        chat = chat or self.group
        name = text.split()[0][1:] if text.startswith("/") else ""
        listed = self.registry.commands.get(name)
        unseen = listed and listed.ephemeral and chat.type != "private" and self.telegram.ephemeral == "on"
        masked = "as_group" in how or "as_channel" in how
        before = list(chat.seen_by(user))
        self.telegram.say(user, chat, text, **({"ephemeral": True} if unseen and not masked else {}) | how)
        await self.settle()
        known = set(map(id, before))
        new = (m for m in chat.seen_by(user) if m.from_bot and id(m) not in known)
        answers = [message for message in new if not is_board(message)]
        # A fight's picture comes before its card.
        return min(
            answers, key=lambda message: message.text.startswith("🗺") and bool(message.file), default=None
        )

    async def whisper(self, user, text):
        return await self.say(user, text, self.private(user))

    async def upload(self, user, name, content, chat=None, **how):
        chat = chat or self.private(user)
        sent = self.telegram.send_document(user, chat, name, content, **how)
        await self.settle()
        return next((message for message in chat.bot_messages if message.id > sent.id), None)

    async def tap(self, user, label, *faces, on=None, chat=None):
        """Taps the newest button in sight with these words, the dice showing `faces`. Gives the toast."""
        message, button = await self._find(user, label, on, chat)
        self.dice.will_show(*faces)
        self.taps += 1
        toast = await self.telegram.toast(self.telegram.tap(user, message, button))
        await self.settle()
        assert not self.dice.script, f"{label}: dice left unrolled after «{toast.text}»"
        return toast.text

    async def _find(self, user, label, on, chat):
        """Leafs through a long panel, as a person would."""
        seen = [m for m in reversed((chat or self.group).seen_by(user)) if m.from_bot and m.buttons]
        own = [m for m in seen if not is_panel(m) or user.owns(m)]
        for message in [on] if on else sorted(own, key=is_board):
            for _ in range(12):
                if button := matching(message, label):
                    return message, button
                leaves = (label_pattern(key, self.language) for key in ("button.more", "button.from_the_top"))
                more = is_panel(message) and next(
                    filter(None, (matching(message, leaf) for leaf in leaves)), None
                )
                if not more:
                    break
                self.taps += 1
                await self.telegram.toast(self.telegram.tap(user, message, more))
                await self.settle()
        newest = on or next(iter(sorted(own, key=is_board)), None)
        raise AssertionError(
            f"no button «{label}» under: {newest and newest.text}\n{newest and labels(newest)}"
        )

    def cards(self, chat=None):
        """The bot's messages that everyone in the chat sees, less the boards."""
        return [m for m in (chat or self.group).bot_messages if not m.service and not is_board(m)]

    def last(self, chat=None):
        return self.cards(chat)[-1]

    def board(self, chat=None):
        return [message for message in (chat or self.group).bot_messages if is_board(message)][-1]

    def with_button(self, label, chat=None):
        return next(message for message in reversed(self.cards(chat)) if matching(message, label))

    def heard(self, chat=None):
        """All that the chat was ever sent: panels, buttons and their data included."""
        sent = (call for call in self.telegram.calls if call.chat_id == (chat or self.group).id and call.done)
        return "\n".join(str(call.params) for call in sent if not call.method.startswith("get"))

    async def table(self, chat=None, topic=0):
        stored = (
            await Tables(Store(self.redis), self.registry.games).find(Place((chat or self.group).id, topic))
        ).record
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

    async def file(self, user, command, chat=None):
        """The text of the file that a command is answered with, in private unless a chat is given."""
        chat = chat or self.private(user)
        answer = await self.say(user, command, chat)
        if command.startswith("/log"):
            await user.presses("button.log_proof", on=answer)
            answer = self.last(chat)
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
    """No other message with a card's buttons begins with the scene and the game."""
    title = re.match(r"🎬 [^\n]* · [^\n]+(\n|$)", message.text)
    return (
        bool(title)
        and any((button.data or "").endswith("|main_menu") for button in message.buttons)
        and not message.reply_to
    )


def is_panel(message):
    return any((button.data or "").endswith(":close") for button in message.buttons)


def matching(message, label):
    """The button with exactly this label or pattern, or else the first with these words."""
    buttons = message.buttons
    if isinstance(label, re.Pattern):
        return next((button for button in buttons if label.fullmatch(button.text)), None)
    found = [b for b in buttons if b.text == label] or [b for b in buttons if label in b.text]
    return found[0] if found else None


def labels(message):
    return [button.text for button in message.buttons]
