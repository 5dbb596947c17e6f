"""Tables that roll without a pause, kills to interrupt them, and the check of what came of it all."""

import asyncio
import contextlib
import re
import signal
from collections import Counter
from functools import cache
from itertools import islice
from typing import NamedTuple

from bot.app import REGISTRY
from bot.storage.store import Store
from bot.storage.tables import Tables
from bot.ui.buttons import unpack
from rules.core.events import TABLE
from rules.core.limits import PROMPTS
from rules.core.rolls import Rolled
from tests.evening import is_board, is_panel, matching
from tests.intents.common import label_pattern

KILLS = ("bot SIGKILL", "bot SIGTERM", "Redis SIGKILL")
_CARD = re.compile(r"🎲 (\w+) · 4d1000 «(\w+)»\s+\[([\d, ]+)\]")


class Roll(NamedTuple):
    """Four d1000, so two rolls never look alike by chance."""

    by: str
    label: str
    hidden: bool
    faces: tuple[int, ...] = ()


@cache
def rolls_in(text, hidden=False):
    """A merged message has several."""
    return [
        Roll(by, label, hidden, tuple(map(int, faces.split(",")))) for by, label, faces in _CARD.findall(text)
    ]


def roll_in(text, hidden=False):
    return next(reversed(rolls_in(text, hidden)), None)


def faults(asked, made, shown, loose=()):
    """`asked` is what people did, `made` the journal, and `shown` the chats, repeats included.

    Rolls by those who are `loose` may be made in any order.
    """
    found = []
    effects = [roll._replace(faces=()) for roll in made]
    if lost := Counter(asked) - Counter(effects):
        found.append(f"{lost.total()} moves lost")
    if extra := Counter(effects) - Counter(asked):
        found.append(f"{extra.total()} moves made twice")
    if not found and [r for r in effects if r.by not in loose] != [r for r in asked if r.by not in loose]:
        found.append("moves made out of order")
    if unsent := set(made) - set(shown):
        found.append(f"{len(unsent)} results never shown")
    if unsaved := set(shown) - set(made):
        found.append(f"{len(unsaved)} results shown that the journal does not hold")
    for hidden in (False, True):
        first_seen = [roll for roll in dict.fromkeys(shown) if roll.hidden == hidden]
        if not unsent and not unsaved and first_seen != [roll for roll in made if roll.hidden == hidden]:
            found.append("results shown out of order")
    return found


def _panel_id(panel):
    return unpack(panel.buttons[-1].data).panel


class Party:
    """One table, and the record of what its people asked for."""

    def __init__(self, rig, game="eden"):
        self.rig, self.telegram, self.game = rig, rig.telegram, game
        people = [self.telegram.user(name) for name in ("Марк", "Вера", "Гена", "Кира", "Борис")]
        self.gm, self.vera, self.gena, *self.players = people
        self.group = self.telegram.group("Стол", *people)
        self.private = self.telegram.private(self.gm)
        self.asked = []
        self.taps = []
        # The purposes of the checks that the GM has called. Nobody answers them.
        self.called = []
        self._tapped = 0
        self._seen = set()
        self._panel, self._step, self._used = None, 0, set()

    async def open(self, *, start=True):
        if start:
            await self.rig.whisper(self.gm, "/start")
        await self.rig.say(self.gm, f"/newgame {self.game}", self.group)
        return self

    def roll(self, user=None, *, hidden=False, chat=None):
        user, label = user or self.gm, f"n_{len(self.asked)}"
        self.asked.append(Roll(user.name, label, hidden))
        self.telegram.say(user, chat or self.group, f"/{'gmroll' if hidden else 'roll'} 4d1000 {label}")

    def roll_again(self, *users):
        """Everybody taps the newest roll's button at once, and only the first may roll."""
        card = self.group.by_id.get(self.group.last_id)
        # The button of a merged message is its last card's, which may be a hidden roll.
        again = card and card.id > self._tapped and card.from_bot and card.buttons and roll_in(card.text)
        if again and re.search(rf"4d1000 {again.label}\b", card.buttons[0].data):
            self._tapped = card.id
            self.asked.append(Roll(users[0].name, again.label, False))
            self.taps += [self.telegram.tap(user, card, card.buttons[0]) for user in users]

    def use_panel(self):
        """One step, if the last is answered: Vera opens her saved rolls, goes on, comes back, rolls."""
        telegram, vera, group = self.telegram, self.vera, self.group
        recent = (*group.ephemeral.values(), *islice(reversed(group.by_id.values()), 50))
        panels = [m for m in recent if m.from_bot and is_panel(m) and _panel_id(m) not in self._used]
        if not self._step:
            telegram.say(vera, group, "/save", ephemeral=True)
            self._step = 1
            return
        # The list of rolls has this button, and the page of forgetting them has the way back.
        wanted = label_pattern("button.back" if self._step == 2 else "button.forget_some")
        # After a crash a panel may come twice. She keeps to the one that she has tapped.
        for panel in panels if self._step == 1 else [self._panel]:
            if not (button := matching(panel, wanted)):
                continue
            if self._step == 3:
                button = panel.buttons[0]
                self._used.add(_panel_id(panel))
                self.asked.append(Roll(vera.name, "panel", False))
            self.taps.append(telegram.tap(vera, panel, button))
            self._panel, self._step = panel, (self._step + 1) % 4
            return

    async def finish_panel(self):
        """With the bot up, Vera can end what she has begun. Returns the fault if not."""
        for _ in range(3):
            if self._step:
                self.use_panel()
                await self.rig.settle()
        return ["a step of a panel was never answered"] * bool(self._step)

    def call_check(self):
        self.called.append(f"q{len(self.called)}q")
        self.telegram.say(self.gm, self.group, f"/check Гена {self.called[-1]}")

    def is_waiting(self):
        """People stop at 30 unanswered moves, so a slow machine builds no endless backlog."""
        if len(self.asked) - len(self._seen) >= 30:
            self._seen = set(self.shown())
        return len(self.asked) - len(self._seen) >= 30

    def act(self, chance, ordered):
        if ordered:
            self.roll_again(*chance.choices(self.players, k=chance.choice((1, 2))))
        self.use_panel()
        if chance.random() < 0.05 and len(self.called) < PROMPTS:
            self.call_check()
        if (kind := chance.random()) < 0.7:
            self.roll(chance.choice(self.players))
        else:
            self.roll(hidden=True, chat=self.private if ordered and kind > 0.85 else None)
        if chance.random() < 0.1:
            self.telegram.redeliver()

    def shown(self):
        chats = ((self.group, False), (self.private, True))
        return [
            roll for chat, hidden in chats for m in chat.bot_messages for roll in rolls_in(m.text, hidden)
        ]

    async def made(self):
        table = await self.rig.table(self.group)
        return [
            Roll(event.by, event.label, event.to != TABLE, event.results[0].pieces[0].faces)
            async for _, entry in Tables(Store(self.rig.redis), REGISTRY.games).journal(table)
            for event in entry.events
            if isinstance(event, Rolled)
        ]

    async def faults(self, *, ordered=True):
        made = await self.made()
        toasts = {roll_in(tap.toast.text) for tap in self.taps if tap.toast} - {None}
        lies = ["a toast shows dice that the journal does not hold"] * bool(toasts - set(made))
        asking = " ".join(m.text for m in self.group.bot_messages if m.buttons and not is_board(m))
        if unasked := [purpose for purpose in self.called if purpose not in asking]:
            lies.append(f"{len(unasked)} open questions have no card with buttons")
        return faults(self.asked, made, self.shown(), () if ordered else [self.vera.name]) + lies


async def parties(rig, count):
    return [await Party(rig, ("eden", "western")[number % 2]).open() for number in range(count)]


@contextlib.asynccontextmanager
async def playing(tables, chance, *, ordered=True):
    """Only polling is `ordered`: it keeps taps, and the GM's own chat, in order with the group's messages."""
    for party in tables:
        await party.rig.say(party.vera, "/save panel 4d1000", party.group)
        await party.rig.say(party.gena, "/join", party.group)

    async def play():
        while True:
            await asyncio.sleep(chance.expovariate(80))
            if not (party := chance.choice(tables)).is_waiting():
                party.act(chance, ordered)

    task = asyncio.create_task(play())
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


async def strike(rig, kill, chance):
    """One kill at a random moment, now and then before the bot is up. Returns what went wrong."""
    if kill == "Redis SIGKILL" or chance.random() < 0.9:
        await rig.bot.says("Serving")
    await asyncio.sleep(chance.uniform(0, 0.6))
    if rig.bot.exit_code() is not None:
        raise AssertionError(f"the bot ended by itself: {rig.bot.output}")
    if kill == "Redis SIGKILL":
        await rig.kill_redis()
        if not rig.embedded:
            await asyncio.sleep(chance.uniform(0, 0.3))
            await rig.start_redis()
        return []
    serving = "Serving" in rig.bot.output
    code = await rig.bot.stop(signal.SIGKILL if kill == "bot SIGKILL" else signal.SIGTERM)
    rig.launch()
    return [f"SIGTERM gave exit code {code}"] if kill == "bot SIGTERM" and serving and code else []
