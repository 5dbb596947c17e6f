"""Kills the bot and Redis at random moments under load, then checks every move and message.

python -m benchmarks.soak --kills 200
"""

import argparse
import asyncio
import random
import time
from collections import Counter

from tests.guarantees.load import KILLS, parties, playing, strike
from tests.guarantees.rig import rigged

TABLES = 8


async def soak(kills: int, chance: random.Random, *, embedded: bool, durable: bool = True) -> list[str]:
    """Prints the figures and returns the faults."""
    started, faults = time.monotonic(), []
    plan = [KILLS[number % len(KILLS)] for number in range(kills)]
    chance.shuffle(plan)
    async with rigged(embedded=embedded, durable=durable) as rig:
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
            faults += [f"table {number}: {fault}" for fault in await party.faults()]
        faults += [f"a malformed call: {call.description}" for call in rig.telegram.bugs]
        faults += [f"logged: {e}" for bot in rig.bots for e in bot.logged("ERROR") if "Redis" not in e]
    taps = [tap for party in tables for tap in party.taps]
    figures = {
        **Counter(sorted(plan)),
        "moves": sum(len(party.asked) for party in tables),
        "messages repeated": sum(len(party.shown()) - len(set(party.shown())) for party in tables),
        "taps": len(taps),
        "taps with no toast": sum(not tap.toast for tap in taps),
        "of them answered too late": sum("too old" in call.description for call in rig.telegram.calls),
        "seconds": round(time.monotonic() - started),
        "faults": len(faults),
    }
    print("embedded" if embedded else "external", "Redis:", *(f"\n  {k}: {n}" for k, n in figures.items()))
    return faults


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="half with each kind of Redis")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--forgetful", action="store_true", help="a Redis with no log: the check must fail")
    args = parser.parse_args()
    chance = random.Random(args.seed)
    if args.forgetful:
        faults = await soak(args.kills, chance, embedded=False, durable=False)
    else:
        faults = await soak(args.kills // 2, chance, embedded=True)
        faults += await soak(args.kills - args.kills // 2, chance, embedded=False)
    print(*faults or ["Every move was made once and shown in order."], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
