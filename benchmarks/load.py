"""Real scenes of both games against `uchast serve`, beside a bare aiogram bot.

    python -m benchmarks.load [--only PART] [--seconds N] ...

A move is a tap that changes the game. Form taps, refused taps, board refreshes and charts are not
moves, but all that they cost is charged to the moves. Each of the bare bot's taps is a move, and both
bots are offered the same number of moves a second. Flood limits are off, so the board is refreshed
after every move that changes it. Redis syncs every write, in TMPDIR: keep that on a real disk.
"""

import argparse
import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import reduce
from operator import add

import uvloop

from benchmarks import habits
from benchmarks.campaign import Campaign, Position, play_campaign, seat_copies
from benchmarks.party import BareParty, Party, Tally
from benchmarks.report import Report
from benchmarks.stand import Kind, Stand, hardware, open_stand
from benchmarks.traffic import Run, Traffic, ack_ms, percentile
from bot.games import GAMES

PARTS = {
    "campaign": "Redis memory for a table, and writes a roll; always run, as it makes the others' tables",
    "speed": "CPU, latency, round trips and writes a move",
    "history": "ten times the history",
    "tables": "ten times the tables, the bot's memory, and the soak",
    "stall": "other tables while one draws a chart and writes a log",
}
Playing = AbstractAsyncContextManager[tuple[Stand, Traffic]]

_KINDS: tuple[Kind, ...] = ("bare", "bare+write", "uchast")
_TURNS = 5
_SOAK_SAMPLES = 4
_MB = 10**6


@dataclass(frozen=True)
class Size:
    tables: int
    rate: int
    seconds: int
    moves: int
    soak: int


class Benchmark:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.report = Report()
        self._early: list[Position] = []
        self._late: list[Position] = []
        self._usual_runs: dict[str, Run] = {}

    async def campaign(self) -> None:
        row, moves = self.report.row, self.size.moves

        async def play(game: str) -> Campaign:
            async with open_stand("uchast") as stand:
                return await play_campaign(stand, game, moves)

        for game, played in zip(GAMES, await asyncio.gather(*map(play, GAMES)), strict=True):
            self._early += played.early
            self._late += played.late
            self.report.played(f"{game} campaign", played.tally)
            row(
                f"Redis memory for a table after {moves:,} moves, {game}",
                played.redis_bytes / 1000,
                " KB",
                500,
            )
            writes, rolls = played.fight_writes, played.fight_rolls
            figure = f"group writes a roll in a fight, boards aside, {game}"
            basis = f"{rolls} rolls; " + ", ".join(f"{name} {count}" for name, count in writes.most_common())
            row(figure, writes.total() / rolls if rolls else math.nan, "", 2, basis)

    async def speed(self) -> None:
        row, size = self.report.row, self.size
        bare, synced, run = (
            await self._in_turns({kind: self._playing(self._early, size.tables, kind) for kind in _KINDS})
        ).values()
        basis = f"{run.cpu_ms:.2f} ms against {bare.cpu_ms:.2f} ms"
        row("bot CPU a move, to the bare bot's", run.cpu_ms / bare.cpu_ms, "×", 2, basis)
        taps = len(run.tally.taps)
        row(
            "bot CPU a tap of any kind",
            1000 * run.bot_cpu / taps,
            " ms",
            basis=f"{taps / run.moves:.2f} taps a move",
        )
        for percent, target in ((50, None), (99, 3)):
            ours, floor = run.ack_ms(percent), synced.ack_ms(percent)
            figure = f"tap to acknowledgement, p{percent}, to the bare bot's with a synced write"
            row(figure, ours / floor, "×", target, f"{ours:.1f} ms against {floor:.1f} ms")
            ours, floor = (1000 * percentile(one.until_shown, percent) for one in (run, synced))
            row(f"tap to its message, p{percent}", ours, " ms", basis=f"against {floor:.1f} ms")
        row(
            "Redis CPU a move",
            1000 * run.redis_cpu / run.moves,
            " ms",
            basis="with the driver's read after each tap",
        )
        basis = f"{run.board_refreshes / run.moves:.2f} of them board refreshes; acknowledgements aside"
        row("writes to Telegram a move", run.writes / run.moves, basis=basis)
        async with self._playing(self._early, size.tables) as (stand, traffic), stand.round_trips() as trips:
            watched = await traffic.run(size.seconds / 5)
        self.report.played("round trips", watched.tally)
        basis = ", ".join(f"{name} {count / watched.moves:.2f}" for name, count in trips.most_common())
        row("Redis round trips a move, sending included", trips.total() / watched.moves, basis=basis)

    async def history(self) -> None:
        usual, run = (
            await self._in_turns(
                {
                    "the usual history": self._playing(self._early, self.size.tables),
                    "10× the history": self._playing(self._late, self.size.tables),
                }
            )
        ).values()
        lengths = [
            sum(len(p.journal) for p in positions) // len(positions)
            for positions in (self._late, self._early)
        ]
        self._compare(f"10× the history ({lengths[0]:,} entries to {lengths[1]:,})", run, usual)

    async def tables(self) -> None:
        row, size, many = self.report.row, self.size, 10 * self.size.tables
        bare = await self._usual("bare")
        async with self._playing(self._early, many) as crowded:
            _, traffic = crowded
            usual, *runs = (
                await self._in_turns(
                    {
                        "the usual tables": self._playing(self._early, size.tables),
                        "10× the tables": nullcontext(crowded),
                    }
                )
            ).values()
            for number in range(1, _SOAK_SAMPLES + 1):
                runs.append(await self._measure(f"soak {number}", traffic, size.soak / _SOAK_SAMPLES))
        self._compare(f"10× the tables ({many:,} to {size.tables:,})", runs[0], usual)
        basis = f"{runs[-1].rss / _MB:.0f} MB after the soak against {bare.rss / _MB:.0f} MB"
        row(
            f"bot memory with {many:,} stored tables, to the bare bot's",
            runs[-1].rss / bare.rss,
            "×",
            1.5,
            basis,
        )
        figure = f"bot memory after a soak of {sum(run.moves for run in runs[1:]):,} moves, to before (flat)"
        row(
            figure,
            runs[-1].rss / runs[0].rss,
            "×",
            1.05,
            " → ".join(f"{run.rss / _MB:.1f}" for run in runs) + " MB",
        )

    async def stall(self) -> None:
        usual, size = await self._usual(), self.size
        async with self._playing(self._early, size.tables) as (stand, traffic):
            busy = await seat_copies(stand, self._late, size.seconds)
            run, spans = await asyncio.gather(
                self._measure("beside chart and log", traffic), self._labour(busy)
            )
        taps = [tap for tap in run.tally.taps if any(start <= tap.time <= end for start, end in spans)]
        basis = f"{len(taps)} taps during {len(spans)} of each; the usual p99 is {usual.ack_ms(99):.1f} ms"
        self.report.row(
            "p99 of other tables while one draws a chart and writes a log",
            ack_ms(taps, 99),
            " ms",
            basis=basis,
        )

    async def _labour(self, parties: list[Party]) -> list[tuple[float, float]]:
        """One table a second ends its scene and asks for the whole log. Returns when the bot was at it."""
        tally, started = Tally(), time.monotonic()
        for number, party in enumerate(parties):
            await asyncio.sleep(started + number - time.monotonic())
            await party.move(tally, end_scene=True)
            await party.pursue(habits.READ_LOG, tally)
            if not any(message.file and message.file.kind == "document" for message in party.chat.messages):
                raise RuntimeError(f"The log did not come. Refused: {dict(tally.refused)}")
        self.report.played("chart and log", tally)
        heavy = (tap for tap in tally.taps if "|OpenScene" in tap.data or "|SendLog" in tap.data)
        return [(tap.time, tap.answered) for tap in heavy if tap.answered]

    def _compare(self, what: str, run: Run, usual: Run) -> None:
        ours, base = (1000 * (r.bot_cpu + r.redis_cpu) / r.moves for r in (run, usual))
        basis = f"bot and Redis CPU, {ours:.2f} ms against {base:.2f} ms"
        self.report.row(f"cost of a move with {what}", ours / base, "×", 1.2, basis)

    async def _in_turns(self, stands: dict[str, Playing]) -> dict[str, Run]:
        """Short runs in rotation, so that a machine whose speed drifts is equally slow for each."""
        async with AsyncExitStack() as stack:
            traffics = {name: (await stack.enter_async_context(stand))[1] for name, stand in stands.items()}
            slices = [
                {name: await traffic.run(self.size.seconds / _TURNS) for name, traffic in traffics.items()}
                for _ in range(_TURNS)
            ]
        runs = {name: reduce(add, (one[name] for one in slices)) for name in stands}
        for name, run in runs.items():
            self.report.ran(name, run)
            self._usual_runs.setdefault(name, run)
        return runs

    async def _usual(self, kind: Kind = "uchast") -> Run:
        if kind not in self._usual_runs:
            async with self._playing(self._early, self.size.tables, kind) as (_, traffic):
                self._usual_runs[kind] = await self._measure(kind, traffic)
        return self._usual_runs[kind]

    async def _measure(self, name: str, traffic: Traffic, seconds: float = 0) -> Run:
        run = await traffic.run(seconds or self.size.seconds)
        self.report.ran(name, run)
        return run

    @asynccontextmanager
    async def _playing(
        self, positions: list[Position], tables: int, kind: Kind = "uchast"
    ) -> AsyncIterator[tuple[Stand, Traffic]]:
        """A new bot and Redis, warmed up."""
        async with open_stand(kind) as stand:
            if kind == "uchast":
                traffic = Traffic(stand, await seat_copies(stand, positions, tables), self.size.rate)
            else:
                traffic = Traffic(stand, [BareParty(stand) for _ in range(tables)], self.size.rate)
            await traffic.run(self.size.seconds / 10)
            yield stand, traffic


async def measure(size: Size, parts: list[str]) -> Report:
    print(f"Hardware: {await hardware()}")
    print(f"Load: {size.tables:,} tables, {size.rate} moves a second in all, {size.seconds} s a run\n")
    benchmark = Benchmark(size)
    for part in dict.fromkeys(["campaign", *parts]):
        await getattr(benchmark, part)()
    return benchmark.report


def main() -> None:
    parts = "\n".join(f"  {name:10}{what}" for name, what in PARTS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"parts:\n{parts}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    for name, default, what in (
        ("tables", 1000, "tables at play"),
        ("rate", 100, "moves a second in all"),
        ("seconds", 30, "the length of each run"),
        ("moves", 1000, "the length of each game's campaign, at least 20"),
        ("soak", 60, "the length of the soak, in seconds"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N", help=f"{what} ({default})")
    options = vars(parser.parse_args())
    only = options.pop("only")
    for name, value in options.items():
        if value < (least := 20 if name == "moves" else 1):
            parser.error(f"--{name} must be at least {least}")
    print(uvloop.run(measure(Size(**options), only or list(PARTS))))


if __name__ == "__main__":
    main()
