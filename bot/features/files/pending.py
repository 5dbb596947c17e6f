"""An import under way. It is begun in the group and goes on in private, so it belongs to no table."""

import time

import msgspec
from aiogram.fsm.context import FSMContext
from aiogram.fsm.storage.base import StorageKey

from bot.play.request import Request
from rules.core import Frozen

_PATIENCE_SECONDS = 3600


class Target(Frozen):
    chat: int
    thread: int
    title: str
    # Once a sound file has come for a chat with a game: the file, and the table that it would wipe.
    file: str = ""
    replacing: str = ""


class PendingImport:
    def __init__(self, req: Request) -> None:
        user = req.origin.user
        self._state = FSMContext(req.fsm, StorageKey(0, user, user, destiny="import"))

    async def get(self) -> Target | None:
        data = await self._state.get_data()
        fresh = time.time() - data.get("at", 0) < _PATIENCE_SECONDS
        return msgspec.convert(data, Target) if fresh else None

    async def set(self, target: Target) -> None:
        await self._state.set_data(msgspec.to_builtins(target) | {"at": time.time()})

    async def end(self) -> bool:
        """Whether there was one."""
        was = await self.get()
        await self._state.clear()
        return was is not None
