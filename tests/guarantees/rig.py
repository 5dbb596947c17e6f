"""The bot as a process of its own, with a Redis that keeps its data, for tests that kill either."""

import contextlib
import json
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp
from redis.asyncio import Redis

from bot import app
from bot.practice import Telegram
from bot.settings import Settings
from bot.storage.connection import PREFIX
from bot.storage.embedded import _find_server
from bot.storage.outbox import Budget
from tests.evening import Evening
from tests.operating.helpers import TOKEN, closed_port, eventually

PATIENCE = 60

# Importing aiogram takes seconds, so most bots are forked from a parent that has done only that.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "bot.cli", "bot.operations.logs", "tests.guarantees.warm"])


async def until(check):
    return await eventually(check, PATIENCE)


def free_port():
    with closed_port() as port:
        return port


async def fetch(port, path):
    async with aiohttp.ClientSession() as client, client.get(f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health(port):
    return (await fetch(port, "/health"))[0]


def _serve(environment, log, budget):
    if budget:
        # No setting makes the flood limits' minute shorter, and no test can wait for real ones.
        app.Budget = lambda **_: Budget(**budget)
    os.dup2(descriptor := os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    os.dup2(descriptor, 1)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["bot", "serve"]
    runpy.run_module("bot", run_name="__main__")


class BotProcess:
    """`python -m bot serve`: typed out if `cold`, and otherwise the same module run in a fork."""

    def __init__(self, environment, log, cold, budget):
        self._log = log
        log.touch()
        if cold:
            with log.open("ab") as file:
                command = [sys.executable, "-m", "bot", "serve"]
                process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
            self.exit_code = process.poll
        else:
            process = _FORKS.Process(target=_serve, args=(environment, log, budget), daemon=True)
            process.start()
            self.exit_code = lambda: process.exitcode
        self.pid = process.pid

    @property
    def output(self):
        return self._log.read_text()

    def logged(self, level):
        entries = map(json.loads, self.output.splitlines())
        return [entry["message"] for entry in entries if entry["level"] == level]

    async def says(self, words):
        await until(lambda: words in self.output or self.exit_code() is not None)
        assert words in self.output, self.output

    async def ended(self):
        await until(lambda: self.exit_code() is not None)
        return self.exit_code()

    async def stop(self, how=signal.SIGTERM):
        if self.exit_code() is None:
            os.kill(self.pid, how)
        return await self.ended()


class Rig(Evening):
    """An evening whose bot is a process. Flood limits are off unless a start asks for them."""

    def __init__(self, telegram, folder, embedded):
        self.folder, self.embedded = folder, embedded
        self.redis_url = f"unix://{folder}/redis/redis.sock"
        super().__init__(telegram, self.redis_url)
        self.redis = Redis.from_url(self.redis_url)
        self.durable = True
        # Fields of the budget that every bot is to keep to.
        self.budget = None
        self.server = None
        self.bots = []

    @property
    def bot(self):
        return self.bots[-1]

    def launch(self, *, cold=False, **settings):
        ours = {name.upper() for name in Settings.model_fields}
        environment = {name: value for name, value in os.environ.items() if name.upper() not in ours}
        environment |= {
            "UCHAST_ENV_FILE": str(self.folder / "no.env"),
            "BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": self.telegram.url,
            "DATA_DIR": str(self.folder),
            "REDIS_URL": "" if self.embedded else self.redis_url,
            "SEND_RATE_LIMITS": "on" if self.budget else "off",
        }
        environment |= {name.upper(): str(value) for name, value in settings.items()}
        self.bots.append(
            BotProcess(environment, self.folder / f"bot-{len(self.bots)}.log", cold, self.budget)
        )
        return self.bot

    async def start(self, **settings):
        await self.launch(**settings).says("Serving")

    async def restart(self, how=signal.SIGTERM, **settings):
        await self.bot.stop(how)
        await self.start(**settings)

    async def start_redis(self):
        (self.folder / "redis").mkdir(exist_ok=True)
        options = ["--port", "0", "--unixsocket", "redis.sock", "--save", "", "--appendfsync", "always"]
        command = [_find_server(), *options, "--appendonly", "yes" if self.durable else "no"]
        self.server = subprocess.Popen(command, cwd=self.folder / "redis", stdout=subprocess.DEVNULL)
        await until(self.redis_pid)

    async def redis_pid(self):
        await self.redis.ping()
        return (await self.redis.info("server"))["process_id"]

    async def kill_redis(self):
        """The bot starts an embedded server again; an external one stays down."""
        if self.embedded:
            os.kill(await until(self.redis_pid), signal.SIGKILL)
        else:
            self.server.kill()
            self.server.wait()

    async def handled(self):
        """Every update is dealt with, though messages may still wait."""
        await self._lanes_end(b"i")

    async def settle(self):
        await self._lanes_end(b"")

    async def _lanes_end(self, kind):
        async def ended():
            return not any(lane.startswith(kind) for lane in await self.redis.hkeys(PREFIX + "lanes"))

        await self.telegram.all_confirmed(timeout=PATIENCE)
        await until(ended)

    async def stop(self):
        for bot in self.bots:
            await bot.stop(signal.SIGKILL)
        await self.redis.aclose()
        if self.server:
            await self.kill_redis()


@contextlib.asynccontextmanager
async def rigged(*, embedded=False, durable=True):
    """No bot is started yet."""
    # Not pytest's folder: a socket's path must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with Telegram(TOKEN) as telegram:
            rig = Rig(telegram, Path(folder), embedded)
            rig.durable = durable
            try:
                if not embedded:
                    await rig.start_redis()
                yield rig
            finally:
                await rig.stop()
