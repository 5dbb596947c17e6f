"""A table's past in Redis: its journal, and the states that undo goes back to.

Each is stored a move at a time, and every few moves packed with its neighbours, which it mostly repeats.
"""

import asyncio
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.store import Store

# Of a journal. Stored data depends on this size. Only the last page can be short.
PAGE = 100
# It divides a page, so the entries that follow a short page never reach the next one.
PACKED_EVERY = 20
# Of a long journal that came from an older version.
_MOST_AT_ONCE = 100 * PAGE
# The field of undo's hash that has many states. Each of the others has one, under its move's number.
_STATES = b"packed"


async def entries(store: Store, table_id: str, start: int, end: int) -> list[bytes]:
    """Within one page."""
    if start >= end:
        return []
    page, first = divmod(start, PAGE)
    packed, loose = await _page(store, table_id, page)
    page_of = await asyncio.to_thread(_unpack_page, packed) if packed else []
    return [*page_of, *loose][first : first + end - start]


async def whole(store: Store, table_id: str, moves: int) -> Iterator[bytes]:
    """Fetches it still packed. Going through it is work for a thread."""
    pages = [await _page(store, table_id, page) for page in range(-(-moves // PAGE))]
    return islice((one for packed, loose in pages for one in [*_unpack_page(packed), *loose][:PAGE]), moves)


async def _page(store: Store, table_id: str, page: int) -> tuple[bytes | None, list[bytes]]:
    """What is packed of it, and the entries that may follow those, at one instant."""
    pages, journal, first = f"{PREFIX}journal_pages:{table_id}", f"{PREFIX}journal:{table_id}", 0
    while True:
        count, packed, loose = await store.together(
            ("LLEN", pages), ("LINDEX", pages, page), ("LRANGE", journal, first, first + PAGE - 1)
        )
        # Only a long journal from an older version has more than a page that is not packed.
        if first == (wanted := max(page - count, 0) * PAGE):
            return packed, loose if page >= count - 1 else []
        first = wanted


async def state_before(store: Store, table_id: str, move: int) -> bytes | None:
    key = f"{PREFIX}undo:{table_id}"
    if alone := await store.command("HGET", key, move):
        return zlib.decompress(alone)
    return _unpack_states(await store.command("HGET", key, _STATES)).get(move)


class Journal:
    """A whole one that has come from a file, packed as it is read."""

    def __init__(self) -> None:
        self.pages: list[bytes] = []
        self.loose: list[bytes] = []

    def add(self, entry: bytes) -> None:
        self.loose.append(entry)
        if len(self.loose) == PAGE:
            self.pages.append(_pack(self.loose))
            self.loose = []

    @property
    def size(self) -> int:
        return sum(map(len, (*self.pages, *self.loose)))

    def write(self, commit: Commit, table_id: str) -> None:
        for page in self.pages:
            commit.write("RPUSH", f"journal_pages:{table_id}", page)
        for entry in self.loose:
            record(commit, table_id, entry)


def record(commit: Commit, table_id: str, entry: bytes) -> None:
    commit.write("RPUSH", f"journal:{table_id}", entry)


def keep_state(commit: Commit, table_id: str, move: int, state: bytes) -> None:
    commit.write("HSET", f"undo:{table_id}", move, zlib.compress(state, 1))


async def pack(store: Store, commit: Commit, table_id: str, undoable: Iterable[int]) -> int:
    """Returns how much the pages have grown.

    The commit must be fenced by the table's version, and make its own additions after this.
    """
    journal, pages, undo = (f"{kind}:{table_id}" for kind in ("journal", "journal_pages", "undo"))
    loose, last, states = await store.together(
        ("LRANGE", PREFIX + journal, 0, _MOST_AT_ONCE - 1),
        ("LINDEX", PREFIX + pages, -1),
        ("HGETALL", PREFIX + undo),
    )
    if not loose:
        return 0
    new_pages, packed = await asyncio.to_thread(lambda: (_pages(last, loose), _states(states, undoable)))
    commit.write("RPOP", pages)
    commit.write("RPUSH", pages, *new_pages)
    commit.write("LTRIM", journal, len(loose), -1)
    commit.write("DEL", undo)
    commit.write("HSET", undo, _STATES, packed)
    return sum(map(len, new_pages)) - len(last or b"")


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
