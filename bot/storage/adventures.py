"""A table's adventure lies in a field of its own, so that a move neither reads nor writes it."""

import hashlib
import zlib
from collections import OrderedDict

import msgspec

from bot.storage.connection import PREFIX
from bot.storage.store import Store
from rules.core.script import Script

_KEPT = 128


class Scripts:
    """Those used lately are kept by their checksum, so all who play a built-in one share it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: OrderedDict[bytes, Script] = OrderedDict()

    async def get(self, table_id: str, checksum: bytes) -> Script | None:
        if checksum not in self._kept:
            # If it has been changed since the table was read, the move's commit fails and is made again.
            packed = await self._store.command("HGET", f"{PREFIX}table:{table_id}", "script")
            if not packed:
                return None
            checksum = _checksum(packed)
            self._kept[checksum] = msgspec.msgpack.decode(zlib.decompress(packed), type=Script)
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
        self._kept.move_to_end(checksum)
        return self._kept[checksum]


def script_fields(script: Script | None) -> dict[str, bytes]:
    packed = zlib.compress(msgspec.msgpack.encode(script)) if script else b""
    return {"script": packed, "script_sum": packed and _checksum(packed)}


def _checksum(packed: bytes) -> bytes:
    return hashlib.sha256(packed).hexdigest()[:32].encode()
