"""What players wait for with the flood limits on: fast tables, a spammer, and the whole bot's budget."""

import asyncio
import itertools
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.campaign import Position, seat_copies
from benchmarks.party import Party, Tally
from benchmarks.report import Report
from benchmarks.stand import Stand, open_stand
from benchmarks.traffic import SCENE_MOVES, is_board_refresh, percentile, writes_in
from bot.practice import Call, Tap
from bot.storage.connection import PREFIX
from bot.storage.outbox import unpack

# Seconds between a table's moves.
_FAST, _USUAL = 2, 10
_TABLES_OF_A_KIND = 6
# After the last move. What has not come by then counts as having waited so long.
_GRACE_SECONDS = 45
_LOOK_SECONDS = 0.25


@dataclass
class Waits:
    tally: Tally = field(default_factory=Tally)
    moves: int = 0
    results: list[float] = field(default_factory=list)
    # Until its questions have their buttons and its picture has come too.
    wholes: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{len(self.results)} results, median {percentile(self.results, 50):.1f} s, "
            f"longest {percentile(self.results, 100):.1f} s"
        )


async def fast_tables(
    report: Report, positions: dict[str, list[Position]], seconds: int, *, counted: bool
) -> None:
    """Of five people each.

    Some more tables have a spammer or, if ephemeral writes are `counted`, have yet to find that out by a 429.
    """
    async with open_stand("uchast", limits=True) as stand:
        stand.telegram.flood.counts_ephemeral = counted
        kinds = positions | {
            "from before the first 429" if counted else "beside a spammer": _mixed(positions)
        }
        waits = {name: Waits() for name in kinds}
        async with asyncio.TaskGroup() as tasks:
            for name, early in kinds.items():
                for party in await seat_copies(stand, early, _TABLES_OF_A_KIND):
                    if counted and name in positions:
                        await stand.redis.set(f"{PREFIX}panels_count:{party.chat.id}", 1)
                    elif not counted and name not in positions:
                        tasks.create_task(_spam(party, seconds))
                    tasks.create_task(_play(party, waits[name], _FAST, seconds))
        floods = sum(call.status == 429 for call in stand.telegram.calls)
    case = ", ephemeral writes counted" if counted else ""
    for name, waited in waits.items():
        report.played(f"a move every {_FAST} s, {name}{case}", waited.tally)
        pace = _TABLES_OF_A_KIND * seconds / waited.moves
        figure, basis = f"tap to result, p99, {name}{case}", f"{waited}; a move every {pace:.1f} s"
        report.row(figure, percentile(waited.results, 99), " s", None if counted else 5, basis)
        basis = f"longest {max(waited.wholes):.1f} s"
        report.row(
            f"tap to all of its messages, p99, {name}{case}", percentile(waited.wholes, 99), " s", basis=basis
        )
        report.row(f"move to board, longest, {name}{case}", max(waited.boards), " s", None if counted else 30)
    report.row(f"429s at fast tables{case}", floods, target=None if counted else 0)


async def many_tables(report: Report, positions: dict[str, list[Position]], seconds: int, count: int) -> None:
    async with open_stand("uchast", limits=True) as stand:
        waited, parties = Waits(), await seat_copies(stand, _mixed(positions), count)
        started = time.monotonic()
        await asyncio.gather(
            *(_play(party, waited, _USUAL, seconds, board=n < 10) for n, party in enumerate(parties))
        )
        writes = [call for call in writes_in(stand.telegram.calls) if call.time < started + seconds]
    ordinary, moves = [call for call in writes if not call.ephemeral], waited.moves
    report.played(f"{count} tables", waited.tally)
    basis = (
        f"{waited}; {moves / seconds:.1f} moves and {len(ordinary) / seconds:.1f} writes a second, "
        f"{sum(map(is_board_refresh, ordinary)) / seconds:.1f} of them boards; "
        f"{(len(writes) - len(ordinary)) / seconds:.1f} ephemeral; "
        f"a board waits {percentile(waited.boards, 50):.0f} s"
    )
    report.row(
        f"tap to result, p99, {count} tables at 30 writes a second",
        percentile(waited.results, 99),
        " s",
        5,
        basis,
    )


def _mixed(positions: dict[str, list[Position]]) -> list[Position]:
    return list(itertools.chain(*zip(*positions.values(), strict=True)))


async def _play(party: Party, waits: Waits, period: float, seconds: int, *, board: bool = True) -> None:
    """A move begins at its time, or as soon after as the one before it is acknowledged."""
    chance, started = random.Random(party.chat.id), time.monotonic()
    party.glance, first, end = None, started + chance.uniform(0, period), started + seconds
    async with asyncio.TaskGroup() as watchers:
        for number in itertools.count():
            await asyncio.sleep(first + number * period - time.monotonic())
            if time.monotonic() > end:
                break
            # A choice within a panel changes the table too, but has no result to wait for.
            moves, end_scene = party.table.moves, chance.random() < 1 / SCENE_MOVES
            earlier = await _outbox(party.stand, party.chat.id)
            while party.table.moves == moves:
                tap = await party.move(waits.tally, end_scene)
            waits.moves += 1
            watchers.create_task(_watch_result(party.stand, tap, earlier, waits, end + _GRACE_SECONDS))
            if board:
                watchers.create_task(_watch_board(party, tap, waits, end + _GRACE_SECONDS))


async def _spam(party: Party, seconds: int) -> None:
    spammer = party.stand.telegram.user("Спамер")
    for _ in range(2 * seconds):
        party.stand.telegram.say(spammer, party.chat, "/roll 2к6")
        await asyncio.sleep(0.5)


async def _outbox(stand: Stand, chat: int) -> dict[bytes, bytes]:
    """By author and tag, which a question keeps when it is put off."""
    waiting = await stand.redis.lrange(f"{PREFIX}outbox:{chat}", 0, -1)
    return {b"|".join(packed.split(b"|", 2)[:2]): packed for packed in waiting}


async def _watch_result(
    stand: Stand, tap: Tap, earlier: dict[bytes, bytes], waits: Waits, deadline: float
) -> None:
    """A move's result is its first card's, or that card's question if it tells nothing else."""
    author, waiting = b"%d|" % tap.update["callback_query"]["from"]["id"], await _outbox(stand, tap.chat_id)
    own = {tag: packed for tag, packed in waiting.items() if tag.startswith(author) and tag not in earlier}
    first = [packed for packed in own.values() if unpack(packed).merges][:1]

    async def until(gone: Callable[[dict[bytes, bytes]], bool], figures: list[float]) -> None:
        while own and not gone(await _outbox(stand, tap.chat_id)):
            if time.monotonic() > deadline:
                figures.append(deadline - tap.time)
                return
            await asyncio.sleep(_LOOK_SECONDS)
        sent = (call for call in _since(stand.telegram.calls, tap) if call.method.startswith("send"))
        with suppress(StopIteration):  # a move may have nothing to tell the group
            figures.append(next(call.time for call in sent if not is_board_refresh(call)) - tap.time)

    await until(lambda now: not any(packed in now.values() for packed in first), waits.results)
    await until(lambda now: own.keys().isdisjoint(now), waits.wholes)


async def _watch_board(party: Party, tap: Tap, waits: Waits, deadline: float) -> None:
    """Until the board is written, or found to need no change."""
    stand, key = party.stand, f"board:{party.table.id}"
    while time.monotonic() < deadline and await stand.redis.hexists(f"{PREFIX}later:{tap.chat_id}", key):
        if any(
            "text" in call.params and is_board_refresh(call) for call in _since(stand.telegram.calls, tap)
        ):
            break
        await asyncio.sleep(4 * _LOOK_SECONDS)
    waits.boards.append(time.monotonic() - tap.time)


def _since(calls: Sequence[Call], tap: Tap) -> list[Call]:
    """What everyone in its chat has been shown since, newest first."""
    later = itertools.takewhile(lambda call: call.time > tap.time, reversed(calls))
    return [call for call in later if call.chat_id == tap.chat_id and call.done and not call.ephemeral]
