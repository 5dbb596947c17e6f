"""What a table's rulebooks and random tables say, each in a field of its own, named by its checksum."""

import asyncio
import hashlib
import threading
import zlib
from collections import OrderedDict
from collections.abc import Collection, Mapping
from typing import Generic, NamedTuple, TypeVar

import msgspec

from bot.storage import quota
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.store import Store
from rules.core import refuse
from rules.core.papers import Contents

T = TypeVar("T")
_FIELD = "paper:"


class Recent(Generic[T]):
    """Those used lately: so many at most, and so much in all."""

    def __init__(self, most: int, room: int) -> None:
        self._most, self._room = most, room
        self._kept: OrderedDict[str, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._kept)

    def get(self, key: str) -> T | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: str, value: T, size: int) -> T:
        with self._lock:
            self._kept[key] = value, size
            while len(self._kept) > self._most or sum(size for _, size in self._kept.values()) > self._room:
                self._kept.popitem(last=False)
        return value


class Packed(NamedTuple):
    key: str
    data: bytes


def pack(contents: Contents) -> Packed:
    """Work for a thread."""
    plain = msgspec.msgpack.encode(contents)
    return Packed(hashlib.sha256(plain).hexdigest()[:32], zlib.compress(plain))


class PaperStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent = Recent[Contents](128, 16 * 2**20)

    async def get(self, table_id: str, key: str) -> Contents:
        if contents := self._recent.get(key):
            return contents
        data = await self._store.command("HGET", f"{PREFIX}table:{table_id}", _FIELD + key)
        contents, size = await asyncio.to_thread(_unpack, data or refuse("no_paper"))
        return self._recent.put(key, contents, size)

    async def keep(
        self, commit: Commit, table_id: str, new: Mapping[str, bytes], needed: Collection[str]
    ) -> None:
        """Drops those that are neither new nor `needed`. The commit must be fenced by the table's version."""
        table = f"table:{table_id}"
        fields = [field.decode() for field in await self._store.command("HKEYS", PREFIX + table)]
        held = {field.removeprefix(_FIELD) for field in fields if field.startswith(_FIELD)}
        grown = 0
        for key in held - {*new, *needed}:
            grown -= await self._store.command("HSTRLEN", PREFIX + table, _FIELD + key)
            commit.write("HDEL", table, _FIELD + key)
        for key in new.keys() - held:
            grown += len(new[key])
            commit.write("HSET", table, _FIELD + key, new[key])
        if grown:
            await quota.charge(self._store, commit, commit.author, table_id, grown)


def _unpack(data: bytes) -> tuple[Contents, int]:
    plain = zlib.decompress(data)
    return msgspec.msgpack.decode(plain, type=Contents), len(plain)
