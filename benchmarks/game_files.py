"""What a move costs at a table with a game file, to one at an Eden table: python -m benchmarks.game_files

Tables of four heroes take turns at one bot, so that all feel the same load. At each the GM calls checks,
which are rolled, and a fight is played by the first button of every card. The CPU is the bot's.
"""

import argparse
import asyncio
from collections import Counter
from itertools import cycle

from benchmarks.report import Report
from benchmarks.stand import Stand, hardware, open_stand
from benchmarks.worst_cases import Room, cpu_ms
from bot.app import REGISTRY
from bot.games.custom.stock import STOCK
from bot.storage.store import Store
from bot.storage.tables import Place, Tables
from rules.core import AnyTable
from rules.core.engine import awaited

_FIGHT_TAPS = 12


class Evening:
    def __init__(self, stand: Stand, game: str) -> None:
        self.game, self._room = game, Room(stand)
        self._tables = Tables(Store(stand.redis), REGISTRY.games)

    async def open(self) -> "Evening":
        room = await self._room.open(self.game)
        for name in ("Борис", "Дым", "Лея"):
            await room.says(room.telegram.user(name), "/join")
        return self

    async def table(self) -> AnyTable:
        record = (await self._tables.find(Place(self._room.group.id))).record
        assert record
        return record.table

    async def scene(self) -> None:
        room, skill = self._room, "Сноровка" if self.game == "eden" else "Ловкость"
        for name in ("Кира", "Борис", "Дым", "Лея"):
            await room.says(room.gm, f"/check {name} {skill}")
            await self._tap()
        await room.says(room.gm, "/fight Бандит х3")
        for _ in range(_FIGHT_TAPS):
            if (await self.table()).state.fight:
                await self._tap()
        await room.says(room.gm, "/scene Дальше")

    async def _tap(self) -> None:
        """By whoever the table waits for."""
        room, table = self._room, await self.table()
        person = room.telegram.users[next(iter(awaited(REGISTRY.games[table.game], table)), room.gm.id)]
        seen = (m for m in reversed(room.group.seen_by(person)) if m.from_bot and m.buttons)
        cards = [m for m in seen if not any((b.data or "").endswith("|main_menu") for b in m.buttons)]
        # A question that was left open is further up, and a tap on the newest card would be refused.
        asked = [f":{prompt.id}" for prompt in table.state.prompts[:1] if table.game != "eden"]
        card = next((m for m in cards if (m.buttons[0].data or "").endswith(tuple(asked))), cards[0])
        room.telegram.tap(person, card, card.buttons[0])
        await room.settled()


async def costs(stand: Stand, rounds: int) -> dict[str, tuple[float, int]]:
    """By game, the CPU of a move in ms, and how many were made. Each round is at a new table."""
    used, moves = dict.fromkeys(("eden", *STOCK), 0.0), Counter[str]()
    for number, game in zip(range((rounds + 1) * len(used)), cycle(used), strict=False):
        evening = await Evening(stand, game).open()
        made, before = (await evening.table()).moves, cpu_ms(stand, loop_only=False)
        await evening.scene()
        # The first round only warms the bot up.
        if number >= len(used):
            used[game] += cpu_ms(stand, loop_only=False) - before
            moves[game] += (await evening.table()).moves - made
        stand.telegram.calls.clear()
    return {game: (used[game] / moves[game], moves[game]) for game in used}


async def main(rounds: int) -> None:
    print(await hardware())
    async with open_stand("uchast") as stand:
        found, report = await costs(stand, rounds), Report()
    eden, made = found.pop("eden")
    for game, (cost, moves) in found.items():
        basis = f"{cost:.2f} ms over {moves} moves, against {eden:.2f} ms over {made}"
        report.row(f"bot CPU a move, {game} to Eden", cost / eden, "×", 1.25, basis)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25)
    asyncio.run(main(parser.parse_args().rounds))
