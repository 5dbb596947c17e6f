"""What the worst message or file costs everyone else: python -m benchmarks.worst_cases

The bot runs in a process of its own, under a cap on memory, and each case under a cap on time.
"""

import argparse
import asyncio
import resource
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks import worst_inputs
from benchmarks.report import Report
from benchmarks.stand import Stand, hardware, open_stand
from bot.app import REGISTRY
from bot.features.adventures.format.reading import LARGEST_FILE as LARGEST_ADVENTURE
from bot.features.files.decks import LARGEST_FILE as LARGEST_DECKS
from bot.features.files.packing import LARGEST_UNPACKED
from bot.practice import Chat, Message, User
from bot.storage.connection import PREFIX
from rules.core.papers import LARGEST_TEXT

MEMORY = 1536 * 2**20
SECONDS = 300
# Some commands have limits of their own below Telegram's, and cost most just within them.
MESSAGE_SIZES = (30, 300, 1000, 4096)
# A free table is given the costliest game file.
GAMES = ("eden", "western", "free")
# Below this a cost is mostly that of any update, and says nothing of growth.
_FLOOR_MS = 20


class Cost(NamedTuple):
    case: str
    size: int
    cpu_ms: float
    # The event loop's CPU for a message; for a file, another table's longest wait.
    held_ms: float


class Room:
    """A group with a GM, a player and someone with no seat."""

    def __init__(self, stand: Stand) -> None:
        self.stand, self.telegram = stand, stand.telegram
        self.gm, self.player, self.stranger = map(self.telegram.user, ("Марк", "Кира", "Вера"))
        self.group = self.telegram.group("Пятница", self.gm, self.player, self.stranger)
        self.desk = self.telegram.private(self.gm)

    async def open(self, game: str, *, full: bool = False) -> "Room":
        await self.says(self.gm, "/start", self.desk)
        await self.says(self.gm, f"/newgame {game}")
        if full and game == "free":
            await self.sends("a.md", worst_inputs.GAMES["at its limits"](100_000))
            await self.taps("Играть")
        await self.says(self.player, "/join")
        names = worst_inputs.names()
        for name in islice(names, 29 * full):
            await self.says(self.telegram.user(name), "/join")
            await self.says(self.gm, f"/give {name} {', '.join(map(str.lower, islice(names, 9)))}")
        for typed, times in (("/clock {} 4", 11), ("/npc {}: торговец", 49)):
            for name in islice(names, times * full):
                await self.says(self.gm, typed.format(name))
        if full:
            await self.says(self.gm, f"/fight {', '.join(islice(names, 20))}")
        return self

    async def says(
        self, person: User, text: str, chat: Chat | None = None, to: Message | None = None
    ) -> None:
        self.telegram.say(person, chat or self.group, text, reply_to=to)
        await self.settled()

    async def sends(self, name: str, content: bytes) -> None:
        self.telegram.send_document(self.gm, self.desk, name, content)
        await self.settled()

    async def taps(self, *labels: str) -> None:
        """The first button that has one of these words, under the newest message in private."""
        card = self.desk.bot_messages[-1]
        if button := next((b for b in card.buttons if b.data and any(x in b.text for x in labels)), None):
            self.telegram.tap(self.gm, card, button)
            await self.settled()

    async def settled(self) -> None:
        ours = {str(chat.id).encode() for chat in (self.group, self.gm, self.player, self.stranger)}
        async with asyncio.timeout(SECONDS):
            await self.telegram.all_confirmed()
            while any(lane[1:] in ours for lane in await self.stand.redis.hkeys(PREFIX + "lanes")):
                await asyncio.sleep(0.002)


def cpu_ms(stand: Stand, *, loop_only: bool) -> float:
    """From the scheduler's own count, which is exact where the usual one has steps of 10 ms."""
    threads = Path(f"/proc/{stand.bot.pid}/task").glob(str(stand.bot.pid) if loop_only else "*")
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


async def messages(
    stand: Stand, commands: Sequence[str], sizes: Sequence[int], games: Sequence[str] = GAMES
) -> list[Cost]:
    """At a full table in a fight. "" is a reply to the bot, and "@" an inline query."""
    costs = []
    for game in games:
        room = await Room(stand).open(game, full=True)
        senders = {
            "GM": (room.gm, room.group), "GM in private": (room.gm, room.desk),
            "player": (room.player, room.group), "stranger": (room.stranger, room.group),
        }  # fmt: skip
        for command in commands:
            head = f"/{command} " if command.isalpha() else ""
            for who, (person, chat) in senders.items():
                for shape, make in worst_inputs.TEXTS.items():
                    for size in sizes:
                        text, before = head + make(size - len(head)), cpu_ms(stand, loop_only=True)
                        if command == "@":
                            await stand.telegram.inline_answer(
                                stand.telegram.inline_query(person, text[:256])
                            )
                        else:
                            await room.says(person, text, chat, None if head else chat.bot_messages[-1])
                        used = cpu_ms(stand, loop_only=True) - before
                        costs.append(
                            Cost(f"{head or command or 'a reply'}: {shape} ({game}, {who})", size, used, used)
                        )
            stand.telegram.calls.clear()
    return costs


async def _adventure(room: Room, content: bytes) -> None:
    await room.sends("a.md", content)
    await room.taps("Вести")
    await room.taps("Начать")
    await room.sends("a.md", content)
    await room.taps("Сыграть")
    for _ in range(5):
        await room.taps("")


async def _as(room: Room, content: bytes, kind: str) -> None:
    await room.sends("a.md", content)
    await room.taps("Это другое")
    await room.taps(kind)
    await room.taps("Добавить", "Вести")


async def _rulebook(room: Room, content: bytes) -> None:
    await _as(room, content, "Правила")
    for query in ("бросок кубика, проверка и урон", " ".join(islice(worst_inputs.near_misses(), 16)), ""):
        await room.says(room.gm, f"/rule {query}", room.desk)
    await room.taps("📖")


async def _tables(room: Room, content: bytes) -> None:
    await _as(room, content, "Случайные")
    for name in ("бар", "жу", ""):
        await room.says(room.gm, f"/draw {name}", room.desk)
        await room.taps("")


async def _notes(room: Room, content: bytes) -> None:
    await _as(room, content, "Приключение")
    await room.taps("Начать")


async def _game(room: Room, content: bytes) -> None:
    await room.sends("a.md", content)
    await room.taps("Играть")
    skills = [next(worst_inputs.names()), *islice(worst_inputs.near_misses(), 3)]
    for typed in (*(f"/check Кира {skill}" for skill in skills), "/fight Пёс х30", "/rule бросок кубика"):
        await room.says(room.gm, typed, room.desk)
        await room.taps("")
        await room.taps("")


async def _decks(room: Room, content: bytes) -> None:
    await room.sends("a.txt", content)


async def _campaign(room: Room, content: bytes) -> None:
    await room.sends("a.json.gz", content)
    await room.taps("Стереть")
    for command in (
        "/log",
        "/export",
        "/recap",
        "/recap всё",
        "/log замок",
        "/evening",
        "/evening конец",
        "/luck",
        "/undo",
    ):
        await room.says(room.gm, command, room.desk)


async def files(stand: Stand, share: float = 1, parts: Sequence[float] = (0.01, 0.1, 0.99)) -> list[Cost]:
    """Each is used as far as it can be, while another table rolls. `share` of each limit is the most."""
    neighbour, source, costs = await Room(stand).open("eden"), await Room(stand).open("eden"), []
    await source.says(
        source.gm, "Дождь идёт третий день, и в баре никого нет.", to=source.group.bot_messages[-1]
    )
    await source.says(source.gm, "/export", source.desk)
    campaigns = worst_inputs.campaigns(stand.telegram.content(source.desk.bot_messages[-1]))
    kinds: list[
        tuple[str, str, Callable[[Room, bytes], Awaitable[None]], dict[str, worst_inputs.Maker], int]
    ] = [
        ("adventure", "western", _adventure, worst_inputs.ADVENTURES, LARGEST_ADVENTURE),
        ("notes", "eden", _notes, worst_inputs.TEXT_FILES, LARGEST_ADVENTURE),
        ("rulebook", "eden", _rulebook, worst_inputs.TEXT_FILES, LARGEST_TEXT),
        ("random tables", "eden", _tables, worst_inputs.TEXT_FILES, LARGEST_TEXT),
        ("Eden's own tables", "eden", _decks, worst_inputs.DECKS, LARGEST_DECKS),
        ("game", "free", _game, worst_inputs.GAMES, LARGEST_TEXT),
        ("campaign", "eden", _campaign, campaigns, LARGEST_UNPACKED),
    ]
    for kind, game, use, makers, limit in kinds:
        for shape, make in makers.items():
            for size in (int(limit * share * part) for part in parts):
                room, content = await Room(stand).open(game), make(size)
                before, waits = cpu_ms(stand, loop_only=False), []
                work = asyncio.ensure_future(use(room, content))
                while not work.done():
                    started = time.monotonic()
                    await neighbour.says(neighbour.player, "/roll")
                    waits.append(1000 * (time.monotonic() - started))
                    await asyncio.wait([work], timeout=0.1)
                await work
                costs.append(
                    Cost(f"{kind}: {shape}", size, cpu_ms(stand, loop_only=False) - before, max(waits))
                )
                stand.telegram.calls.clear()
    return costs


def steepest(costs: Sequence[Cost]) -> tuple[float, str]:
    """How many times the cost grows for each time that the size does, from one size to the next."""
    by_case = defaultdict(list)
    for cost in costs:
        by_case[cost.case].append(cost)
    return max(
        (large.cpu_ms / max(small.cpu_ms, _FLOOR_MS) / (large.size / small.size), case)
        for case, sizes in by_case.items()
        for small, large in pairwise(sizes)
    )


def judge(report: Report, what: str, held: str, costs: Sequence[Cost], target: float, listed: int) -> None:
    worst = sorted(costs, key=lambda cost: -cost.held_ms)
    for cost in worst[:listed]:
        print(
            f"    {cost.held_ms:6.0f} ms held, {cost.cpu_ms:6.0f} ms of CPU: {cost.case}, size {cost.size:,}"
        )
    report.row(f"{what}: {held}", worst[0].held_ms, " ms", target, f"{len(costs):,} cases; {worst[0].case}")
    slope, case = steepest(costs)
    report.row(f"{what}: growth of cost to growth of size", slope, "×", 1.5, case)


async def main(only: str | None, commands: Sequence[str], listed: int) -> None:
    print(await hardware())
    report = Report()
    async with open_stand("uchast") as stand:
        stand.bot.rlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        if only != "files":
            costs = await messages(stand, commands or [*REGISTRY.commands, "", "@"], MESSAGE_SIZES)
            judge(report, "a message", "the event loop's CPU", costs, 50, listed)
        if only != "messages":
            judge(report, "a file", "another table's longest wait", await files(stand), 500, listed)
        peak = next(
            line for line in Path(f"/proc/{stand.bot.pid}/status").read_text().splitlines() if "HWM" in line
        )
        report.row("the bot's memory at its highest", int(peak.split()[1]) / 1024, " MB", MEMORY / 2**20)
        report.row("calls that Telegram would refuse", len(stand.telegram.bugs), target=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["messages", "files"])
    parser.add_argument("--list", type=int, default=10, help="how many of the costliest cases to print")
    parser.add_argument("commands", nargs="*", help="these, in place of all")
    chosen = parser.parse_args()
    asyncio.run(main(chosen.only, chosen.commands, chosen.list))
