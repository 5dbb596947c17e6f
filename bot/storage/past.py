"""A table's past in Redis: its journal, and the states that undo goes back to.

Each is stored a move at a time, and every few moves packed with its neighbours, which it mostly repeats.
"""

import asyncio
import zlib
from collections.abc import Iterable

import msgspec

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.script import Script

# Of a journal. Stored data depends on this size. Only the last page can be short.
PAGE = 100
# It divides a page, so the entries that follow a short page never reach the next one.
PACKED_EVERY = 20
# Of a long journal that was imported or came from an older version.
_MOST_AT_ONCE = 100 * PAGE
# The field of undo's hash that has many states. Each of the others has one, under its move's number.
_STATES = b"packed"


async def entries(script: Script, table_id: str, start: int, end: int) -> list[bytes]:
    """Within one page."""
    if start >= end:
        return []
    page, first = divmod(start, PAGE)
    packed, loose = await script.run("journal_page", table_id, page, PAGE)
    return [*_unpack_page(packed), *loose][first : first + end - start]


async def state_before(script: Script, table_id: str, move: int) -> bytes | None:
    key = f"{PREFIX}undo:{table_id}"
    if alone := await script.command("HGET", key, move):
        return zlib.decompress(alone)
    return _unpack_states(await script.command("HGET", key, _STATES)).get(move)


def record(commit: Commit, table_id: str, new: list[bytes]) -> None:
    # Lua can pass only so many arguments at once.
    for start in range(0, len(new), 500):
        commit.write("RPUSH", f"journal:{table_id}", *new[start : start + 500])


def keep_state(commit: Commit, table_id: str, move: int, state: bytes) -> None:
    commit.write("HSET", f"undo:{table_id}", move, zlib.compress(state, 1))


async def pack(script: Script, commit: Commit, table_id: str, undoable: Iterable[int]) -> None:
    """The commit must be fenced by the table's version, and make its own additions after this."""
    journal, pages, undo = (f"{kind}:{table_id}" for kind in ("journal", "journal_pages", "undo"))
    if not (loose := await script.command("LRANGE", PREFIX + journal, 0, _MOST_AT_ONCE - 1)):
        return
    last = await script.command("LINDEX", PREFIX + pages, -1)
    states = await script.command("HGETALL", PREFIX + undo)
    new_pages, packed = await asyncio.to_thread(lambda: (_pages(last, loose), _states(states, undoable)))
    commit.write("RPOP", pages)
    commit.write("RPUSH", pages, *new_pages)
    commit.write("LTRIM", journal, len(loose), -1)
    commit.write("DEL", undo)
    commit.write("HSET", undo, _STATES, packed)


def _pages(last: bytes | None, loose: list[bytes]) -> list[bytes]:
    """To stand in place of the last one."""
    begun = _unpack_page(last)
    full, rest = ([last], loose) if last and len(begun) == PAGE else ([], begun + loose)
    return [*full, *(_pack(rest[start : start + PAGE]) for start in range(0, len(rest), PAGE))]


def _states(stored: dict[bytes, bytes], undoable: Iterable[int]) -> bytes:
    states = _unpack_states(stored.pop(_STATES, None))
    states |= {int(move): zlib.decompress(state) for move, state in stored.items()}
    return _pack({move: states[move] for move in undoable if move in states})


def _pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value))


def _unpack_page(packed: bytes | None) -> list[bytes]:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[bytes]) if packed else []


def _unpack_states(packed: bytes | None) -> dict[int, bytes]:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=dict[int, bytes]) if packed else {}
