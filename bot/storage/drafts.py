"""aiogram's FSM storage, with its writes put into the update's commit."""

from collections.abc import Mapping
from typing import Any

from aiogram.fsm.state import State
from aiogram.fsm.storage.base import DefaultKeyBuilder, StateType, StorageKey
from aiogram.fsm.storage.redis import RedisStorage
from redis.asyncio import Redis

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX

_KEYS = DefaultKeyBuilder(prefix=PREFIX + "draft", with_destiny=True)
_KEPT_SECONDS = 24 * 3600


class Drafts(RedisStorage):
    """An update may be handled twice before it commits once, so it must not change a draft on the way."""

    def __init__(self, redis: Redis, commit: Commit) -> None:
        super().__init__(redis, key_builder=_KEYS)
        self._commit = commit

    async def set_state(self, key: StorageKey, state: StateType = None) -> None:
        self._put(_KEYS.build(key, "state"), state.state if isinstance(state, State) else state)

    async def set_data(self, key: StorageKey, data: Mapping[str, Any]) -> None:
        self._put(_KEYS.build(key, "data"), self.json_dumps(data) if data else None)

    def _put(self, key: str, value: str | None) -> None:
        key = key.removeprefix(PREFIX)
        if value:
            self._commit.write("SET", key, value, "EX", _KEPT_SECONDS)
        else:
            self._commit.write("DEL", key)
