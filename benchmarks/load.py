"""Real scenes of both games against `uchast serve`, beside a bare aiogram bot.

    python -m benchmarks.load [--only PART] [--seconds N] ...

A move is a tap that changes the game. Panel steps, refused taps, board refreshes and charts are not
moves, but all that they cost is charged to the moves. Each of the bare bot's taps is a move, and both
bots are offered the same number of moves a second. Except in `fast` and `pace`, flood limits are off, so the
board is refreshed after every move that changes it. Redis syncs every write, in TMPDIR: keep that on a
real disk.
"""

import argparse
import asyncio
import math
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial, reduce
from operator import add

import uvloop

from benchmarks import habits, pace
from benchmarks.campaign import Campaign, Position, play_campaign, seat_copies
from benchmarks.party import BareParty, Party, Roller, Tally
from benchmarks.report import Report
from benchmarks.stand import Kind, Stand, hardware, open_stand
from benchmarks.traffic import Run, Traffic, ack_ms, percentile
from bot.practice import Chat

PARTS = {
    "campaign": "Redis memory for a table, and writes a roll; always run, as it makes the others' tables",
    "speed": "CPU, latency, round trips and writes a move",
    "roll": "CPU for a typed /roll",
    "fast": "CPU a move at fast tables with flood limits on, where results merge and few boards are drawn",
    "history": "ten times the history",
    "tables": "ten times the tables, the bot's memory, and the soak",
    "stall": "other tables while one draws a chart and writes a log",
    "size": "a table at its limits, against one of half the size",
    "pace": "with flood limits on: fast tables, a spammer, and the whole bot's budget",
}
Playing = AbstractAsyncContextManager[tuple[Stand, Traffic]]

_KINDS: tuple[Kind, ...] = ("bare", "bare+write", "uchast")
_TURNS = 5
_SOAK_SAMPLES = 4
_FIGHT_MOVES = 60
_GAMES = ("eden", "western")
_MB = 10**6


@dataclass(frozen=True)
class Size:
    tables: int
    rate: int
    seconds: int
    moves: int
    soak: int
    pace: int
    crowds: Sequence[int]


class Benchmark:
    def __init__(self, size: Size) -> None:
        self._size = size
        self.report = Report()
        self._early: list[Position] = []
        self._late: list[Position] = []
        self._usual_runs: dict[str, Run] = {}

    async def campaign(self) -> None:
        row, moves = self.report.row, self._size.moves

        async def play(game: str) -> Campaign:
            async with open_stand("uchast") as stand:
                return await play_campaign(stand, game, moves)

        for game, played in zip(_GAMES, await asyncio.gather(*map(play, _GAMES)), strict=True):
            self._early += played.early
            self._late += played.late
            self.report.played(f"{game} campaign", played.tally)
            row(
                f"Redis memory for a table after {moves:,} moves, {game}",
                statistics.mean(played.redis_bytes) / 1000,
                " KB",
                {"eden": 62, "western": 99}[game],
                f"the mean over its last moves; at most {max(played.redis_bytes) / 1000:.0f} KB",
            )
            writes, rolls = played.fight_writes, played.fight_rolls
            figure = f"group writes a roll in a fight, boards aside, {game}"
            basis = f"{rolls} rolls; " + ", ".join(f"{name} {count}" for name, count in writes.most_common())
            row(figure, writes.total() / rolls if rolls else math.nan, "", 2, basis)

    async def speed(self) -> None:
        row, size = self.report.row, self._size
        bare, synced, run = (
            await self._in_turns({kind: self._playing(self._early, size.tables, kind) for kind in _KINDS})
        ).values()
        basis = f"{run.cpu_ms:.2f} ms against {bare.cpu_ms:.2f} ms"
        row("bot CPU a move, to the bare bot's", run.cpu_ms / bare.cpu_ms, "×", 1.5, basis)
        self._per_tap("bot CPU a tap of any kind", run, bare)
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
        boards, ephemeral = run.board_refreshes / run.moves, run.ephemeral_writes / run.moves
        basis = f"{boards:.2f} of them boards and {ephemeral:.2f} ephemeral; acknowledgements aside"
        row("writes to Telegram a move", run.writes / run.moves, basis=basis)
        async with self._playing(self._early, size.tables) as (stand, traffic), stand.round_trips() as trips:
            watched = await traffic.run(size.seconds / 5)
        self.report.played("round trips", watched.tally)
        basis = ", ".join(f"{name} {count / watched.moves:.2f}" for name, count in trips.most_common())
        row("Redis round trips a move, sending included", trips.total() / watched.moves, basis=basis)

    async def roll(self) -> None:
        kinds: dict[str, Kind] = {"bare /roll": "bare", "/roll": "uchast"}
        stands = {n: self._playing(self._early, self._size.tables, k, typed=True) for n, k in kinds.items()}
        bare, run = (await self._in_turns(stands)).values()
        basis = f"{run.cpu_ms:.2f} ms against {bare.cpu_ms:.2f} ms; {run.writes / run.moves:.2f} writes"
        self.report.row("bot CPU a typed /roll, to the bare bot's", run.cpu_ms / bare.cpu_ms, "×", 1.5, basis)

    async def fast(self) -> None:
        """Both bots at once, as messages that wait would spill out of a short turn."""
        size, tables = self._size, 2 * self._size.rate
        async with (
            open_stand("uchast", limits=True, per_second=0) as stand,
            self._playing([], tables, "bare") as (_, floor),
        ):
            parties = await seat_copies(stand, self._early, tables)
            for party in parties:
                party.glance = None
            traffic = Traffic(stand, parties, size.rate)
            await traffic.run(size.seconds / 2)
            run, bare = await asyncio.gather(self._measure("fast tables", traffic), floor.run(size.seconds))
        ordinary = (run.writes - run.ephemeral_writes) / run.moves
        basis = f"{run.cpu_ms:.2f} ms against {bare.cpu_ms:.2f} ms; {ordinary:.2f} ordinary writes a move"
        self.report.row(
            "bot CPU a move at fast tables, to the bare bot's", run.cpu_ms / bare.cpu_ms, "×", 1.5, basis
        )
        self._per_tap("bot CPU a tap of any kind at fast tables", run, bare)

    async def history(self) -> None:
        usual, run = (
            await self._in_turns(
                {
                    "the usual history": self._playing(self._early, self._size.tables),
                    "10× the history": self._playing(self._late, self._size.tables),
                }
            )
        ).values()
        lengths = [
            sum(p.table.moves for p in positions) // len(positions) for positions in (self._late, self._early)
        ]
        self._compare(f"10× the history ({lengths[0]:,} entries to {lengths[1]:,})", run, usual)

    async def tables(self) -> None:
        row, size, many = self.report.row, self._size, 10 * self._size.tables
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
        usual, size = await self._usual(), self._size
        async with self._playing(self._early, size.tables) as (stand, traffic):
            busy = await seat_copies(stand, self._late, size.seconds)
            run, spans = await asyncio.gather(
                self._measure("beside chart and log", traffic), self._labour(busy)
            )
        taps = [tap for tap in run.tally.taps if any(start <= tap.time <= end for start, end in spans)]
        basis = (
            f"{len(taps)} taps during {len(spans) // 2} of each; the usual p99 is {usual.ack_ms(99):.1f} ms"
        )
        self.report.row(
            "p99 of other tables while one draws a chart and writes a log",
            ack_ms(taps, 99),
            " ms",
            basis=basis,
        )

    async def size(self) -> None:
        for game in _GAMES:
            async with open_stand("uchast") as stand:
                half, full = [
                    await _costs_of_a_fight(stand, game, heroes, self.report) for heroes in (30, 60)
                ]
            figure = f"bot CPU a move with 60 heroes and 30 enemies, to half as many, {game}"
            self.report.row(figure, full / half, "×", 2.2, f"{full:.1f} ms against {half:.1f} ms")

    async def pace(self) -> None:
        report, seconds = self.report, self._size.pace
        positions = {game: [p for p in self._early if p.table.game == game] for game in _GAMES}
        await asyncio.gather(
            *(pace.fast_tables(report, positions, seconds, counted=c) for c in (False, True)),
            self._crowds(positions),
        )

    async def _crowds(self, positions: dict[str, list[Position]]) -> None:
        for count in self._size.crowds:
            await pace.many_tables(self.report, positions, min(self._size.pace, 120), count)

    async def _labour(self, parties: list[Party]) -> list[tuple[float, float]]:
        """One table a second ends its scene and asks for the whole log. Returns when the bot was at it."""
        tally, spans, started = Tally(), [], time.monotonic()
        for number, party in enumerate(parties):
            await asyncio.sleep(started + number - time.monotonic())
            telegram, tap = party.stand.telegram, await party.move(tally, end_scene=True)
            asked = time.monotonic()
            telegram.say(party.people[1], party.chat, "/log")
            await telegram.wait_for(partial(_has_document, party.chat), party.chat, timeout=60)
            spans += [(tap.time, tap.answered or tap.time), (asked, time.monotonic())]
        self.report.played("chart and log", tally)
        return spans

    def _per_tap(self, figure: str, run: Run, bare: Run) -> None:
        taps = len(run.tally.taps) / run.moves
        basis = f"{run.cpu_ms / taps:.2f} ms; {taps:.2f} taps a move"
        self.report.row(f"{figure}, to the bare bot's", run.cpu_ms / taps / bare.cpu_ms, "×", 1.5, basis)

    def _compare(self, what: str, run: Run, usual: Run) -> None:
        ours, base = (1000 * (r.bot_cpu + r.redis_cpu) / r.moves for r in (run, usual))
        basis = f"bot and Redis CPU, {ours:.2f} ms against {base:.2f} ms"
        self.report.row(f"cost of a move with {what}", ours / base, "×", 1.2, basis)

    async def _in_turns(self, stands: dict[str, Playing]) -> dict[str, Run]:
        """Short runs in rotation, so that a machine whose speed drifts is equally slow for each."""
        async with AsyncExitStack() as stack:
            traffics = {name: (await stack.enter_async_context(stand))[1] for name, stand in stands.items()}
            slices = [
                {name: await traffic.run(self._size.seconds / _TURNS) for name, traffic in traffics.items()}
                for _ in range(_TURNS)
            ]
        runs = {name: reduce(add, (one[name] for one in slices)) for name in stands}
        for name, run in runs.items():
            self.report.ran(name, run)
            self._usual_runs.setdefault(name, run)
        return runs

    async def _usual(self, kind: Kind = "uchast") -> Run:
        if kind not in self._usual_runs:
            async with self._playing(self._early, self._size.tables, kind) as (_, traffic):
                self._usual_runs[kind] = await self._measure(kind, traffic)
        return self._usual_runs[kind]

    async def _measure(self, name: str, traffic: Traffic, seconds: float = 0) -> Run:
        run = await traffic.run(seconds or self._size.seconds)
        self.report.ran(name, run)
        return run

    @asynccontextmanager
    async def _playing(
        self, positions: list[Position], tables: int, kind: Kind = "uchast", typed: bool = False
    ) -> AsyncIterator[tuple[Stand, Traffic]]:
        """A new bot and Redis, warmed up."""
        async with open_stand(kind) as stand:
            parties: Sequence[Party | BareParty] = (
                await seat_copies(stand, positions, tables)
                if kind == "uchast"
                else [BareParty(stand) for _ in range(tables)]
            )
            traffic = Traffic(stand, list(map(Roller, parties)) if typed else parties, self._size.rate)
            await traffic.run(self._size.seconds / 10)
            yield stand, traffic


def _has_document(chat: Chat) -> bool:
    return any(message.file and message.file.kind == "document" for message in chat.messages)


async def _costs_of_a_fight(stand: Stand, game: str, heroes: int, report: Report) -> float:
    """Milliseconds a move. Western's enemies are characters, so they take the places of some heroes."""
    enemies, tally = heroes // 2, Tally()
    players = heroes - enemies if game == "western" else heroes
    party = await Party.gather(stand, game, ["Марк", *(f"Герой {n}" for n in range(1, players + 1))])
    party.glance = 0.02
    await party.say(party.people[0], "/fight " + "\n".join(f"Враг {n}-й" for n in range(1, enemies + 1)))
    if not party.table.state.fight:
        raise RuntimeError(f"The fight did not start: {party.chat.bot_messages[-1].text}")
    before, _ = await stand.cpu()
    for _ in range(_FIGHT_MOVES):
        if not (await party.pursue(habits.ANSWER, tally) or await party.pursue(habits.FIGHT, tally)):
            break
    report.played(f"{game}, {players} heroes and {enemies} enemies", tally)
    return 1000 * ((await stand.cpu())[0] - before) / tally.moves.total()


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
        ("rate", 50, "moves a second in all"),
        ("seconds", 30, "the length of each run"),
        ("moves", 1000, "the length of each game's campaign, at least 20"),
        ("soak", 60, "the length of the soak, in seconds"),
        ("pace", 300, "the length of the runs with flood limits on, in seconds"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N", help=f"{what} ({default})")
    parser.add_argument(
        "--crowds",
        type=int,
        nargs="*",
        default=[200, 250, 265, 300],
        metavar="N",
        help="numbers of tables to try within the whole bot's budget, in turn (200 250 265 300)",
    )
    options = vars(parser.parse_args())
    only, crowds = options.pop("only"), options.pop("crowds")
    for name, value in options.items():
        if value < (least := 20 if name == "moves" else 1):
            parser.error(f"--{name} must be at least {least}")
    print(uvloop.run(measure(Size(**options, crowds=crowds), only or list(PARTS))))


if __name__ == "__main__":
    main()
