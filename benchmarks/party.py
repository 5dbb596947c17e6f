"""A group that plays by tapping the buttons that the bot sent it, and the count of what came of it."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Self

from benchmarks import habits
from benchmarks.stand import Stand
from bot.app import REGISTRY
from bot.practice import Chat, Message, Tap, User
from bot.storage import formats
from bot.storage.connection import PREFIX
from bot.ui.buttons import Step
from rules.core.table import AnyTable

NAMES = ("Марк", "Кира", "Борис", "Вера", "Гена")
CARDS_IN_SIGHT = 4
_PATIENCE = 60.0
_TRIES = 3


@dataclass
class Tally:
    moves: Counter[str] = field(default_factory=Counter)
    panel_taps: int = 0
    # By the button and the bot's words.
    refused: Counter[str] = field(default_factory=Counter)
    taps: list[Tap] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + vars(other)[name] for name, mine in vars(self).items()))


async def acknowledged(stand: Stand, tap: Tap, tally: Tally) -> str:
    tally.taps.append(tap)
    return (await stand.telegram.toast(tap, timeout=_PATIENCE)).text


class Party:
    def __init__(self, stand: Stand, chat: Chat, people: list[User], table: AnyTable, board: int) -> None:
        self.stand, self.chat, self.people, self.table, self.board = stand, chat, people, table, board
        # How long people look at a result before the driver first asks whether all of it has come.
        # With None they do not wait for it.
        self.glance: float | None = 0.25
        self._rng = random.Random(chat.id)
        self._open: tuple[User, Message, Step] | None = None
        self._pressed: set[tuple[int, str | None]] = set()

    @classmethod
    async def gather(cls, stand: Stand, game: str, names: Sequence[str] = NAMES) -> Self:
        telegram = stand.telegram
        people = [telegram.user(name) for name in names]
        chat = telegram.group("Пятница", *people)
        for user in people:
            user.started = True
            telegram.say(user, chat, f"/newgame {game}" if user is people[0] else "/join")
        await telegram.wait_for(lambda: chat.bot_messages, chat, timeout=_PATIENCE)
        table_id = (await stand.redis.hget(f"{PREFIX}chat:{chat.id}", "0")).decode()
        return cls(stand, chat, people, *await _settled(stand, chat, game, table_id, 0.05))

    async def say(self, user: User, text: str) -> None:
        self.stand.telegram.say(user, self.chat, text)
        await self.stand.telegram.all_confirmed(timeout=_PATIENCE)
        await self._look()

    async def move(self, tally: Tally, end_scene: bool = False) -> Tap:
        """One move, with the panel's steps that lead to it. Returns the tap that made it."""
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            wishes = habits.wishes(self.table, self.people[1:], self._rng)
            for likes in chain([habits.END_SCENE] if end_scene else [], wishes):
                if tap := await self.pursue(likes, tally):
                    return tap
            # The buttons may still be on their way.
            await asyncio.sleep(0.25)
            await self._look()
        raise RuntimeError(f"No button leads to a move after: {self.chat.bot_messages[-1].text}")

    async def pursue(self, likes: habits.Likes, tally: Tally) -> Tap | None:
        for _ in range(_TRIES):
            search = habits.Search(self.table, self.people, likes, self._rng)
            cards = self.in_sight(CARDS_IN_SIGHT if likes is habits.ANSWER else 1)
            plan = search.go_on(*self._open) if self._open else None
            if not (plan := plan or search.plan(cards, self._pressed)):
                break
            if tap := await self._follow(plan, tally):
                return tap
        return None

    def in_sight(self, cards: int) -> list[Message]:
        """The newest cards, then the board."""
        messages = self.chat.by_id
        newest = (m for m in reversed(messages.values()) if m.markup and m.id != self.board and not _owner(m))
        return [*islice(newest, cards), *filter(None, [messages.get(self.board)])]

    async def _follow(self, plan: habits.Plan, tally: Tally) -> Tap | None:
        was, telegram, message, button = self.table, self.stand.telegram, plan.message, plan.button
        self._open = None
        if not (plan.labels or _owner(message)):
            self._pressed.add((message.id, button.data))
        for label in plan.labels:
            before = self._panels(plan.user)
            toast = await acknowledged(self.stand, telegram.tap(plan.user, message, button), tally)
            message = await self._redrawn(plan.user, before)
            if not (found := next((key for key in message.buttons if key.text == label), None)):
                tally.refused[f"on the way to {plan.name}: {toast}"] += 1
                return None
            tally.panel_taps += 1
            button = found
        before = self._panels(plan.user)
        toast = await acknowledged(self.stand, tap := telegram.tap(plan.user, message, button), tally)
        await self._look()
        if self.table == was:
            tally.refused[f"{plan.name}: {toast}"] += 1
            return None
        tally.moves[plan.name] += 1
        if plan.stays_at:
            await self._until_panels_change(plan.user, before)
            self._open = (plan.user, message, plan.stays_at) if self.chat.holds(message) else None
        return tap

    def _panels(self, user: User) -> dict[tuple[int, int, int], Message]:
        recent = (*self.chat.ephemeral.values(), *islice(reversed(self.chat.by_id.values()), 30))
        return {(m.id, m.serial, m.edits): m for m in recent if _owner(m) == user.id}

    async def _until_panels_change(self, user: User, before: dict[tuple[int, int, int], Message]) -> None:
        await self.stand.telegram.wait_for(
            lambda: self._panels(user).keys() != before.keys(), self.chat, timeout=2 * _PATIENCE
        )

    async def _redrawn(self, user: User, before: Container[tuple[int, int, int]]) -> Message:
        def fresh() -> Message | None:
            return next((panel for key, panel in self._panels(user).items() if key not in before), None)

        return await self.stand.telegram.wait_for(fresh, self.chat, timeout=2 * _PATIENCE)

    async def _look(self) -> None:
        self.table, board = await _settled(self.stand, self.chat, self.table.game, self.table.id, self.glance)
        # A new scene's board takes a while, and the old one serves until then.
        self.board = board or self.board


def _owner(message: Message) -> int:
    """Of a panel. 0 for a card."""
    rows = (message.markup or {}).get("inline_keyboard")
    data = rows[-1][-1].get("callback_data", "") if rows else ""
    return int(data.partition("|")[2].partition(":")[0]) if data.startswith("p") else 0


class BareParty:
    """Taps the one button of a one-line message: the least that a bot can be asked to read."""

    def __init__(self, stand: Stand) -> None:
        self.stand, telegram = stand, stand.telegram
        self.people = [telegram.user(NAMES[0])]
        markup = {"inline_keyboard": [[{"text": "Tap", "callback_data": "tap"}]]}
        self.chat = telegram.group("Пятница", *self.people)
        self._card = telegram.post(self.chat, Message(telegram.bot.id, "Tap", markup=markup))

    async def move(self, tally: Tally, end_scene: bool = False) -> None:
        telegram, card, edits = self.stand.telegram, self._card, self._card.edits
        await acknowledged(self.stand, telegram.tap(self.people[0], card, "Tap"), tally)
        await telegram.wait_for(lambda: card.edits > edits, self.chat, timeout=_PATIENCE)
        tally.moves["Tap"] += 1


@dataclass
class Roller:
    """A party's last player, who types a roll and waits for its result."""

    party: Party | BareParty

    async def move(self, tally: Tally, end_scene: bool = False) -> None:
        telegram, chat = self.party.stand.telegram, self.party.chat
        typed = telegram.say(self.party.people[-1], chat, "/roll 2d6")

        def answered() -> bool:
            newest = next(reversed(chat.by_id.values()))
            return newest.id > typed.id and " = " in newest.text

        await telegram.wait_for(answered, chat, timeout=_PATIENCE)
        tally.moves["/roll"] += 1


async def _settled(
    stand: Stand, chat: Chat, game: str, table_id: str, pause: float | None
) -> tuple[AnyTable, int]:
    """The table and its board's id: at once, or with a `pause` when the chat has been sent everything."""
    async with asyncio.timeout(_PATIENCE):
        while True:
            await asyncio.sleep(pause or 0)
            reads = stand.redis.pipeline(transaction=False)
            reads.hmget(PREFIX + "lanes", f"i{chat.id}", f"o{chat.id}")
            reads.hmget(f"{PREFIX}table:{table_id}", "data", "board")
            lanes, (data, board) = await reads.execute()
            if pause is None or not any(lanes):
                return formats.load(REGISTRY.games[game], "table", data), int(board or 0)
            # A bot that is behind needs the cores more than the driver does.
            pause = min(2 * pause, 1)
