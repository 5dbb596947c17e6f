"""One task for each lane that this process is serving."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Background work that can be waited for at shutdown. An error of the `deadly` kind stops the bot."""

    def __init__(self, fatal: asyncio.Future[None], deadly: type[Exception]) -> None:
        self._fatal = fatal
        self._deadly = deadly
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def finish(self, patience: float) -> None:
        deadline = asyncio.get_running_loop().time() + patience
        while self._running and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, self._deadly):
            if not self._fatal.done():
                self._fatal.set_exception(error)
        elif error:
            log.error("A background task failed", exc_info=error)


class Lanes:
    """`serve` gets a chat and, if it is known, the first thing to do. It returns when there is no more."""

    def __init__(self, tasks: Tasks, serve: Callable[[int, Any], Coroutine[Any, Any, None]]) -> None:
        self._tasks = tasks
        self._serve = serve
        self._woken: dict[int, asyncio.Event] = {}
        self.closing = False

    def wake(self, chat: int, first: Any = None) -> None:
        if chat in self._woken:
            self._woken[chat].set()
        else:
            self.resume(chat, first)

    def resume(self, chat: int, first: Any = None) -> None:
        """Makes sure that the lane has a task, without cutting its pause short."""
        if chat not in self._woken and not self.closing:
            self._woken[chat] = asyncio.Event()
            self._tasks.start(self._run(chat, first))

    async def pause(self, chat: int, seconds: float) -> None:
        """Until the time is up or the lane has something new, which may be more urgent."""
        woken = self._woken[chat]
        timer = asyncio.get_running_loop().call_later(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()
        woken.clear()

    def close(self) -> None:
        self.closing = True
        for woken in self._woken.values():
            woken.set()

    async def _run(self, chat: int, first: Any) -> None:
        try:
            await self._serve(chat, first)
            # The lane may have been claimed again between its release in Redis and this line.
            while self._woken[chat].is_set() and not self.closing:
                self._woken[chat].clear()
                await self._serve(chat, None)
        finally:
            del self._woken[chat]
