"""Lets other work give way to the updates in hand: someone is watching for a toast."""

import asyncio
import contextlib


class UpdatesFirst:
    """Entered for as long as an update is being stored or handled."""

    def __init__(self) -> None:
        self._updates = 0
        self._lull = asyncio.Event()

    def __enter__(self) -> None:
        self._updates += 1
        self._lull.clear()

    def __exit__(self, *_: object) -> None:
        self._updates -= 1
        if not self._updates:
            self._lull.set()

    async def give_way(self, seconds: float) -> None:
        if self._updates:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while self._updates:
                        await self._lull.wait()
