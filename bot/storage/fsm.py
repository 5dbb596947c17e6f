"""aiogram's FSM storage for one update: it reads its own writes, and they ride in the update's commit."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import msgspec
from aiogram.fsm.state import State
from aiogram.fsm.storage.base import BaseStorage, StateType, StorageKey

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.store import Store

_KEPT_SECONDS = 7 * 24 * 3600
# The hook is for texts, which come as a subclass of str.
_encode = msgspec.json.Encoder(enc_hook=str).encode


class _Record(msgspec.Struct):
    state: str | None
    data: bytes
    version: bytes
    changed: bool = False


def fsm_key(scope: str, user: int) -> str:
    """The scope is a table's id, or that of a chat which has no table."""
    return f"fsm:{scope}:{user}"


class TransactionalStorage(BaseStorage):
    """A key's `destiny` is its scope."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records: dict[str, _Record] = {}
        self._kept: dict[str, _Record] = {}

    def prime(self, key: StorageKey, fields: Sequence[bytes | None]) -> _Record:
        """With what came along with the table, which spares a trip to Redis."""
        state, data, version = fields
        record = _Record(state.decode() if state else None, data or b"", version or b"")
        return self._records.setdefault(fsm_key(key.destiny, key.user_id), record)

    async def get_state(self, key: StorageKey) -> str | None:
        return (await self._record(key)).state

    async def set_state(self, key: StorageKey, state: StateType = None) -> None:
        record, name = await self._record(key), state.state if isinstance(state, State) else state
        record.changed |= name != record.state
        record.state = name

    async def get_data(self, key: StorageKey) -> dict[str, Any]:
        return msgspec.json.decode((await self._record(key)).data or b"{}", type=dict)

    async def set_data(self, key: StorageKey, data: Mapping[str, Any]) -> None:
        record, encoded = await self._record(key), _encode(data) if data else b""
        record.changed |= encoded != record.data
        record.data = encoded

    async def close(self) -> None:
        pass

    def checkpoint(self) -> None:
        """What has been written so far will outlast a refusal."""
        self._kept = {key: copy(record) for key, record in self._records.items()}

    def roll_back(self) -> None:
        self._records = {key: copy(record) for key, record in self._kept.items()}

    def write_into(self, commit: Commit) -> None:
        """The commit is a conflict if another process has changed one of these since it was read."""
        for key, record in self._records.items():
            if not record.changed:
                continue
            commit.expect(key, "version", record.version)
            if record.state or record.data:
                fields = ("state", record.state or "", "data", record.data, "version", secrets.token_hex(4))
                commit.write("HSET", key, *fields)
                commit.write("EXPIRE", key, _KEPT_SECONDS)
            else:
                commit.write("DEL", key)

    async def _record(self, key: StorageKey) -> _Record:
        name = fsm_key(key.destiny, key.user_id)
        if record := self._records.get(name):
            return record
        return self.prime(key, await self._store.command("HMGET", PREFIX + name, "state", "data", "version"))
