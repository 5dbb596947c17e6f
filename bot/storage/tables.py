"""Tables in Redis: where each sits, and reading and saving one."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

from bot.storage import formats, past, quota
from bot.storage.adventures import Scripts, script_fields
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.papers import PaperStore
from bot.storage.store import Store
from rules.core import AnyTable, Event, Frozen, changed, limits
from rules.core.engine import AnyGame
from rules.core.table import Entry, State

# In place of the time of the GM's last move: they were seen to leave the chat.
GM_LEFT = -1


class Place(Frozen):
    chat: int
    thread: int = 0


class TableRecord(Frozen):
    table: AnyTable
    place: Place
    version: int = 0
    board: int = 0
    board_sum: int = 0
    gm_seen: int = 0
    # What the chat has been told already, in the write path's own form.
    told: bytes = b""
    # It is stored in an older format, so its next save writes all of it.
    outdated: bool = False


class Found(Frozen):
    # Differs from the chat asked about if that has become a supergroup.
    chat: int
    language: str | None
    # The table of this chat or topic, or the one that a private chat acts on.
    table_here: str
    record: TableRecord | None
    # The asker's FSM at that table, or in the chat if there is none, as `TransactionalStorage` takes it.
    fsm: list[bytes | None]
    # Where the asker wants their panels, if they have said.
    surface: str


class Tables:
    def __init__(self, store: Store, games: Mapping[str, AnyGame]) -> None:
        self.store = store
        self._games = games
        self._scripts = Scripts(store)
        self.papers = PaperStore(store)

    async def find(self, place: Place, table_id: str = "", user: int = 0, loaded: Any = None) -> Found:
        """`loaded` is Redis's answer, if it came with the update."""
        moved, language, here, record, fsm, surface = loaded or await self.store.run(
            "load", chat=place.chat, thread=place.thread, table=table_id, user=user
        )
        chat = int(moved or place.chat)
        return Found(
            chat,
            language and language.decode(),
            (here or b"").decode(),
            record and await self._read(*record),
            fsm,
            (surface or b"").decode(),
        )

    async def get(self, table_id: str) -> TableRecord | None:
        return (await self.find(Place(0), table_id)).record

    async def language_of(self, chat: int) -> str | None:
        language = await self.store.command("HGET", f"{PREFIX}chat:{chat}", "language")
        return language.decode() if language else None

    async def just_greeted(self, chat: int) -> bool:
        return bool(await self.store.command("EXISTS", f"{PREFIX}greeted:{chat}"))

    async def of_user(self, user: int) -> list[TableRecord]:
        ids = sorted(await self.store.command("SMEMBERS", f"{PREFIX}seats:{user}"))
        found = [await self.get(table_id.decode()) for table_id in ids]
        return [stored for stored in found if stored and user in stored.table.members]

    async def in_chat(self, chat: int) -> list[TableRecord]:
        """A forum has one for each topic."""
        record = await self.store.command("HGETALL", f"{PREFIX}chat:{chat}")
        found = [await self.get(table_id.decode()) for field, table_id in record.items() if field.isdigit()]
        return [stored for stored in found if stored]

    async def entry(self, table: AnyTable, number: int) -> Entry[Event] | None:
        if not 0 <= number < table.moves:
            return None
        stored = await past.entries(self.store, table.id, number, number + 1)
        return formats.load(self._games[table.game], "entry", stored[0]) if stored else None

    async def journal(self, table: AnyTable, first: int = 0) -> AsyncIterator[tuple[int, Entry[Event]]]:
        for page in range(first - first % past.PAGE, table.moves, past.PAGE):
            start = max(page, first)
            entries = await past.entries(self.store, table.id, start, min(page + past.PAGE, table.moves))
            for number, stored in enumerate(entries, start):
                yield number, formats.load(self._games[table.game], "entry", stored)
                # A whole page at a stretch would hold up every other table.
                await asyncio.sleep(0)

    async def latest_first(self, table: AnyTable) -> AsyncIterator[tuple[int, Entry[Event]]]:
        for page in reversed(range(0, table.moves, past.PAGE)):
            entries = await past.entries(self.store, table.id, page, min(page + past.PAGE, table.moves))
            for number, stored in reversed(list(enumerate(entries, page))):
                yield number, formats.load(self._games[table.game], "entry", stored)
                await asyncio.sleep(0)

    async def whole_journal(self, table: AnyTable, chat: int) -> Iterator[tuple[int, Entry[Event]]]:
        """For making a file for this chat, in a thread."""
        await quota.room_for_a_file(self.store, chat)
        stored, game = await past.whole(self.store, table.id, table.moves), self._games[table.game]
        return enumerate(formats.load(game, "entry", entry) for entry in stored)

    async def pack_past(self, commit: Commit, was: TableRecord) -> None:
        """Call it before each move is recorded. Most times it has nothing to do."""
        table = was.table
        if table.moves and not table.moves % past.PACKED_EVERY:
            grown = await past.pack(self.store, commit, table.id, table.undoable)
            await quota.charge(self.store, commit, next(iter(table.members), commit.author), table.id, grown)

    async def before_move(self, table: AnyTable, number: int) -> State | None:
        stored = await past.state_before(self.store, table.id, number)
        return formats.load(self._games[table.game], "state", stored) if stored else None

    async def as_it_was(self, table: AnyTable, moves: int) -> AnyTable | None:
        """The table when its journal had this length, or None if undo does not reach that far."""
        later = [number for number in table.undoable if number >= moves]
        # Only steps for undo push its oldest states out: posts and plain rolls, however many, do not.
        steps = len(later) + sum(undone >= moves for undone, _ in table.undone)
        forgotten = len(later) == len(table.undoable) and steps >= limits.UNDO_DEPTH
        if forgotten or moves <= table.secrets_from:
            return None
        state = await self.before_move(table, later[0]) if later else table.state
        return changed(table, state=state) if state else None

    async def reminder_due(self, table_id: str) -> float | None:
        score = await self.store.command("ZSCORE", PREFIX + "reminders", table_id)
        return None if score is None else float(score)

    async def _read(
        self, key: bytes, data: bytes, told: bytes | None, script_sum: bytes | None, *numbers: bytes | None
    ) -> TableRecord:
        if not (game := self._games.get(key.decode())):
            raise formats.NewerFormat
        version, chat, thread, board, board_sum, gm_seen = (int(number or 0) for number in numbers)
        table = formats.load(game, "table", data)
        if script_sum:
            stored = await self._scripts.get(table.id, script_sum)
            # An upgrade may have made scenes of something else.
            more = stored and table.script and changed(stored, scenes=(*stored.scenes, *table.script.scenes))
            table = changed(table, script=more or stored)
        return TableRecord(
            table,
            Place(chat, thread),
            version,
            board,
            board_sum,
            gm_seen,
            told or b"",
            data[0] < formats.FORMAT,
        )


def save(commit: Commit, was: TableRecord, table: AnyTable, **fields: int | bytes) -> None:
    key = f"table:{table.id}"
    commit.expect(key, "version", was.version or "")
    data = formats.dump(changed(table, script=None) if table.script else table)
    record: dict[str, Any] = {"data": data, "version": was.version + 1, **fields}
    if table.script is not (was.table.script if was.version and not was.outdated else None):
        record |= script_fields(table.script)
    if table.recording != was.table.recording:
        # For the inbox, which cannot read the table.
        record["recording"] = int(table.recording)
    if not was.version:
        record |= {"game": table.game, "chat": was.place.chat, "thread": was.place.thread}
        commit.write("HSET", f"chat:{was.place.chat}", was.place.thread, table.id)
    commit.write("HSET", key, *(word for pair in record.items() for word in pair))
    _seat_members(commit, was.table if was.version else None, table)
    if table.undoable != was.table.undoable:
        if was.table.moves in table.undoable:
            past.keep_state(commit, table.id, was.table.moves, formats.dump(was.table.state))
        if dropped := set(was.table.undoable) - set(table.undoable):
            commit.write("HDEL", f"undo:{table.id}", *dropped)


async def follow_chat(store: Store, commit: Commit, old: int, new: int) -> None:
    """A group has become a supergroup. Safe to repeat: Telegram says so up to three times."""
    table_id, language = await store.command("HMGET", f"{PREFIX}chat:{old}", "0", "language")
    commit.expect(f"chat:{old}", "0", table_id or "")
    if language:
        commit.write("HSETNX", f"chat:{new}", "language", language)
    if table_id:
        key = f"table:{table_id.decode()}"
        # Read before the outbox, so that no move's result is left behind in it.
        commit.expect(key, "version", await store.command("HGET", PREFIX + key, "version") or "")
        commit.write("HSETNX", f"chat:{new}", "0", table_id)
        commit.write("HSET", key, "chat", new)
        commit.write("HDEL", key, "board", "board_sum")
        commit.write("HINCRBY", key, "version", 1)
    for kind in ("chat", "panels", "edits", "later", "asked", "post"):
        commit.write("DEL", f"{kind}:{old}")
    commit.write("HSET", f"chat:{old}", "moved", new)
    for _ in range(await store.command("LLEN", f"{PREFIX}outbox:{old}")):
        commit.write("LMOVE", f"outbox:{old}", f"{PREFIX}outbox:{new}", "LEFT", "RIGHT")
    commit.wake(new)


def _seat_members(commit: Commit, was: AnyTable | None, table: AnyTable) -> None:
    members = set(was.members if was else ())
    for member in table.members.keys() - members:
        commit.write("SADD", f"seats:{member}", table.id)
    for member in members - table.members.keys():
        commit.write("SREM", f"seats:{member}", table.id)
