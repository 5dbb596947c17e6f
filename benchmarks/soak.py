"""Kills the bot and Redis at random moments under load, then checks every move and message.

python -m benchmarks.soak --kills 1000
"""

import argparse
import multiprocessing
import os
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import uvloop

from tests.guarantees.load import KILLS, parties, playing, rolls_in, strike
from tests.guarantees.rig import rigged

TABLES = 8
# Each round has new tables and a new Redis. A longer one would spend its time replaying Redis's log.
_KILLS_A_ROUND = 50
# Flood limits with a minute of 2.4 s, so that results wait and merge. Nobody is turned away for haste.
_BUDGET = {"window_ms": 2440, "burst_window_ms": 124, "share": 0, "group_queue": 2000, "per_second": 750}


async def soak(
    kills: int, chance: random.Random, *, embedded: bool, durable: bool = True
) -> tuple[list[str], Counter[str]]:
    """Returns the faults and the figures."""
    faults, first = [], chance.randrange(len(KILLS))
    plan = [KILLS[(first + number) % len(KILLS)] for number in range(kills)]
    chance.shuffle(plan)
    async with rigged(embedded=embedded, durable=durable) as rig:
        rig.budget = _BUDGET
        await rig.start()
        tables = await parties(rig, TABLES)
        if not durable:
            await rig.redis.save()
        async with playing(tables, chance):
            for kill in plan:
                faults += await strike(rig, kill, chance)
        await rig.bot.says("Serving")
        await rig.settle()
        for number, party in enumerate(tables, 1):
            found = await party.finish_panel() + await party.faults()
            faults += [f"table {number}: {fault}" for fault in found]
        faults += [f"a malformed call: {call.description}" for call in rig.telegram.bugs]
        faults += [f"logged: {e}" for bot in rig.bots for e in bot.logged("ERROR") if "Redis" not in e]
    taps = [tap for party in tables for tap in party.taps]
    asked = [roll for party in tables for roll in party.asked]
    figures = {
        **Counter(sorted(plan)),
        "moves": len(asked),
        "of them made in a panel": sum(roll.label == "panel" for roll in asked),
        "questions left open": sum(len(party.called) for party in tables),
        "merged messages": sum(
            len(rolls_in(m.text)) > 1 for party in tables for m in party.group.bot_messages
        ),
        "results repeated": sum(len(party.shown()) - len(set(party.shown())) for party in tables),
        "taps": len(taps),
        "taps with no toast": sum(not tap.toast for tap in taps),
    }
    return faults, Counter(figures)


def _round(kills: int, seed: str, embedded: bool, durable: bool) -> tuple[list[str], Counter[str]]:
    return uvloop.run(soak(kills, random.Random(seed), embedded=embedded, durable=durable))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="half with each kind of Redis")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=(os.cpu_count() or 1) + 1, help="rounds at once")
    parser.add_argument("--forgetful", action="store_true", help="a Redis with no log: the check must fail")
    args, started = parser.parse_args(), time.monotonic()
    shares = {False: args.kills} if args.forgetful else {True: args.kills // 2, False: (args.kills + 1) // 2}
    faults: list[str] = []
    with ProcessPoolExecutor(args.jobs, multiprocessing.get_context("spawn")) as pool:
        rounds = {
            embedded: [
                pool.submit(
                    _round,
                    min(_KILLS_A_ROUND, kills - done),
                    f"{args.seed} {embedded} {done}",
                    embedded,
                    not args.forgetful,
                )
                for done in range(0, kills, _KILLS_A_ROUND)
            ]
            for embedded, kills in shares.items()
        }
        for embedded, futures in rounds.items():
            figures: Counter[str] = Counter()
            for found, counted in (future.result() for future in futures):
                faults += found
                figures.update(counted)
            print(
                "embedded" if embedded else "external",
                "Redis:",
                *(f"\n  {k}: {n}" for k, n in figures.items()),
                flush=True,
            )
    print(*faults or ["Every move was made once and shown in order."], sep="\n")
    print(f"{time.monotonic() - started:.0f} s")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
