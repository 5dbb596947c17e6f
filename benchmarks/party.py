"""A group that plays by tapping the buttons that the bot sent it, and the count of what came of it."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Self

from benchmarks import habits
from benchmarks.stand import Stand
from bot.practice import Chat, Message, Tap, User
from bot.storage import formats
from bot.storage.connection import PREFIX
from rules.core.table import AnyTable

NAMES = ("Марк", "Кира", "Борис", "Вера")
CARDS_IN_SIGHT = 4
_PATIENCE = 60.0


@dataclass
class Tally:
    moves: Counter[str] = field(default_factory=Counter)
    form_taps: int = 0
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
        # How long people look at an answer before the driver first asks whether all of it has come.
        self.glance = 0.25
        self._rng = random.Random(chat.id)
        self._pressed: set[tuple[int, str]] = set()
        self._last_move = ""

    @classmethod
    async def gather(cls, stand: Stand, game: str) -> Self:
        telegram = stand.telegram
        people = [telegram.user(name) for name in NAMES]
        chat = telegram.group("Пятница", *people)
        for user in people:
            await telegram.next_message(telegram.private(user), after=telegram.press_start(user))
        for user in people:
            words = f"/newgame {game}" if user is people[0] else "/join"
            await telegram.next_message(chat, user.name, after=telegram.say(user, chat, words))
        table_id = (await stand.redis.hget(f"{PREFIX}chat:{chat.id}", "0")).decode()
        return cls(stand, chat, people, *await _settled(stand, chat, game, table_id, 0.005))

    async def move(self, tally: Tally, end_scene: bool = False) -> None:
        """One move, with the form taps that lead to it."""
        wishes = habits.wishes(self.table, self.people[1:], self._rng)
        for likes in chain([habits.END_SCENE] if end_scene else [], wishes):
            if await self.pursue(likes, tally):
                return
        raise RuntimeError(f"No button leads to a move after: {self.chat.bot_messages[-1].text}")

    async def pursue(self, likes: habits.Likes, tally: Tally) -> bool:
        """Taps on until the game changes, or there is nothing more of the kind to tap."""
        cards = CARDS_IN_SIGHT if likes is habits.ANSWER else 1
        # Nobody opens a form twice on the way to one move, or picks a target twice running.
        left = {name: liked for name, liked in likes.items() if not name == self._last_move == "Aim"}
        while choice := self._choose(left, cards):
            del left[choice.name]
            if choice.is_move and choice.message.id != self.board:
                self._pressed.add((choice.message.id, choice.button.data or ""))
            if await self._tap(choice, tally):
                self._last_move = choice.name
                return True
        return False

    def _choose(self, likes: habits.Likes, cards: int) -> habits.Choice | None:
        for message in self.in_sight(cards):
            if choice := habits.choose(self.table, self.people, message, likes, self._pressed, self._rng):
                return choice
        return None

    def in_sight(self, cards: int) -> list[Message]:
        """The newest cards, then the board."""
        newest = (m for m in reversed(self.chat.by_id.values()) if m.markup and m.id != self.board)
        return [*islice(newest, cards), self.chat.by_id[self.board]]

    async def _tap(self, choice: habits.Choice, tally: Tally) -> bool:
        was = self.table
        tap = self.stand.telegram.tap(choice.user, choice.message, choice.button)
        toast = await acknowledged(self.stand, tap, tally)
        self.table, self.board = await _settled(self.stand, self.chat, was.game, was.id, self.glance)
        if self.table != was:
            tally.moves[choice.name] += 1
        elif choice.is_move or toast:
            tally.refused[f"{choice.name}: {toast}"] += 1
        else:
            tally.form_taps += 1
        return self.table != was


class BareParty:
    """Taps the one button of a one-line message: the least that a bot can be asked to read."""

    def __init__(self, stand: Stand) -> None:
        self._stand, telegram = stand, stand.telegram
        self._user = telegram.user(NAMES[0])
        markup = {"inline_keyboard": [[{"text": "Tap", "callback_data": "tap"}]]}
        chat = telegram.group("Пятница", self._user)
        self._card = telegram.post(chat, Message(telegram.bot.id, "Tap", markup=markup))

    async def move(self, tally: Tally, end_scene: bool = False) -> None:
        telegram, card, edits = self._stand.telegram, self._card, self._card.edits
        await acknowledged(self._stand, telegram.tap(self._user, card, "Tap"), tally)
        await telegram.wait_for(lambda: card.edits > edits, telegram.chats[card.chat_id], timeout=_PATIENCE)
        tally.moves["Tap"] += 1


async def _settled(stand: Stand, chat: Chat, game: str, table_id: str, pause: float) -> tuple[AnyTable, int]:
    """The table and its board's id, once the bot has nothing more to send to the chat."""
    async with asyncio.timeout(_PATIENCE):
        while True:
            await asyncio.sleep(pause)
            reads = stand.redis.pipeline(transaction=False)
            reads.hmget(PREFIX + "lanes", f"i{chat.id}", f"o{chat.id}")
            reads.hmget(f"{PREFIX}table:{table_id}", "data", "board")
            lanes, (data, board) = await reads.execute()
            if not any(lanes):
                return formats.load(game, "table", data), int(board)
            # A bot that is behind needs the cores more than the driver does.
            pause *= 2
