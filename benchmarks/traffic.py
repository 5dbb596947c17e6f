"""Offers moves at a set rate, whatever the bot makes of them, and measures what they cost."""

import asyncio
import gc
import math
import random
import re
import time
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmarks.party import BareParty, Party, Roller, Tally
from benchmarks.stand import Stand
from bot.delivery.markup import strip
from bot.practice import Call, Tap
from bot.practice.writes import WRITES

# One move in this many ends a scene, and so draws a chart.
SCENE_MOVES = 80
_BOARD_TITLE = re.compile(r"🎬 [^\n]* · [^\n]+(\n|$)")


@dataclass(frozen=True)
class Run:
    tally: Tally
    seconds: float
    bot_cpu: float
    redis_cpu: float
    driver_cpu: float
    writes: int
    board_refreshes: int
    ephemeral_writes: int
    failed_writes: Counter[str]
    # How long after its time each move began: the driver was busy, or every table was.
    lateness: list[float]
    # From a tap to the first write that it brought to its chat.
    until_shown: list[float]
    rss: int

    def __add__(self, later: "Run") -> "Run":
        sums = {name: mine + vars(later)[name] for name, mine in vars(self).items()}
        return Run(**sums | {"rss": later.rss})

    @property
    def moves(self) -> int:
        return self.tally.moves.total()

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.bot_cpu / self.moves

    def ack_ms(self, percent: int) -> float:
        return ack_ms(self.tally.taps, percent)


class Traffic:
    def __init__(self, stand: Stand, parties: Sequence[Party | BareParty | Roller], rate: float) -> None:
        self._stand, self._rate, self._rng = stand, rate, random.Random(0)
        self._idle = deque(self._rng.sample(parties, len(parties)))

    async def run(self, seconds: float) -> Run:
        """Poisson arrivals, each at the table that has waited longest. None waits for an earlier one."""
        stand, tally, lateness = self._stand, Tally(), []
        stand.telegram.calls.clear()
        stand.telegram.taps.clear()
        moments = sorted(self._rng.uniform(0, seconds) for _ in range(math.ceil(seconds * self._rate)))
        before, driver_before, started = await stand.cpu(), time.process_time(), time.monotonic()
        # The driver is also the Telegram, so its own collections would show as the bot's delays.
        gc.disable()
        try:
            async with asyncio.TaskGroup() as moves:
                for number, moment in enumerate(moments, 1):
                    await asyncio.sleep(started + moment - time.monotonic())
                    while not self._idle:
                        await asyncio.sleep(0.001)
                    lateness.append(time.monotonic() - started - moment)
                    moves.create_task(self._move(self._idle.popleft(), tally, number % SCENE_MOVES == 0))
                offered_for = max(seconds, time.monotonic() - started)
        finally:
            gc.enable()
        after, writes = await stand.cpu(), writes_in(stand.telegram.calls)
        return Run(
            tally,
            offered_for,
            after[0] - before[0],
            after[1] - before[1],
            time.process_time() - driver_before,
            len(writes),
            sum(map(is_board_refresh, writes)),
            sum(call.ephemeral for call in writes),
            Counter(f"{call.method}: {call.description[:60]}" for call in writes if call.status > 200),
            lateness,
            until_shown(tally.taps, writes),
            stand.rss(),
        )

    async def _move(self, party: Party | BareParty | Roller, tally: Tally, end_scene: bool) -> None:
        await party.move(tally, end_scene)
        self._idle.append(party)


def writes_in(calls: Iterable[Call]) -> list[Call]:
    return [call for call in calls if call.method in WRITES]


def until_shown(taps: Iterable[Tap], writes: Iterable[Call]) -> list[float]:
    """A table is tapped only once it is quiet, so a write belongs to its chat's latest tap."""
    tapped: dict[int | None, float] = {}
    waits = []
    happened: list[Tap | Call] = [*taps, *writes]
    for one in sorted(happened, key=lambda one: one.time):
        if isinstance(one, Tap):
            tapped[one.chat_id] = one.time
        elif one.chat_id in tapped:
            waits.append(one.time - tapped.pop(one.chat_id))
    return waits


def is_board_refresh(call: Call) -> bool:
    """No card that opens the menu begins with the scene and the game."""
    text, markup = call.params.get("text", ""), str(call.params.get("reply_markup"))
    is_board = bool(_BOARD_TITLE.match(strip(text))) and "|main_menu" in markup
    return is_board or call.method in ("pinChatMessage", "deleteMessage")


def ack_ms(taps: Iterable[Tap], percent: int) -> float:
    return 1000 * percentile([tap.answered - tap.time for tap in taps if tap.answered], percent)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.nan
