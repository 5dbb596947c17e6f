"""What a measurement runs on: a durable Redis, a Telegram on loopback, and a bot in its own process."""

import asyncio
import math
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil  # type: ignore[import-untyped]
from redis.asyncio import Redis

from bot.practice import Telegram

Kind = Literal["uchast", "bare", "bare+write"]

_ROOT = Path(__file__).parents[1]
_START_SECONDS = 180
# The bot comes by TCP, as in compose.yaml. The driver has the socket file, and scripts show as "lua".
_BOT_COMMAND = re.compile(rb'^\+[\d.]+ \[0 127[^\]]+\] "(\w+)"(?: "\w{40}" "0" "(\w+)")?', re.M)


@dataclass
class Stand:
    telegram: Telegram
    # redis-py types each reply as "awaitable or not".
    redis: Any
    socket_file: Path
    bot: psutil.Process

    async def cpu(self) -> tuple[float, float]:
        """Seconds used so far by the bot, with any children, and by Redis."""
        info = await self.redis.info("cpu")
        bot = sum(sum(process.cpu_times()[:4]) for process in self._processes())
        return bot, info["used_cpu_user"] + info["used_cpu_sys"]

    def rss(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def _processes(self) -> list[psutil.Process]:
        return [self.bot, *self.bot.children(recursive=True)]

    @asynccontextmanager
    async def round_trips(self) -> AsyncIterator[Counter[str]]:
        """The bot's commands, by name or script step; filled in on exit. It slows Redis: time nothing."""
        reader, writer = await asyncio.open_unix_connection(self.socket_file)
        writer.write(b"MONITOR\r\n")
        await reader.readline()
        heard = asyncio.create_task(reader.read())
        trips: Counter[str] = Counter()
        try:
            yield trips
        finally:
            writer.write(b"QUIT\r\n")
            trips.update((step or name).decode() for name, step in _BOT_COMMAND.findall(await heard))
            writer.close()


@asynccontextmanager
async def open_stand(kind: Kind, *, limits: bool = False, per_second: int = 30) -> AsyncIterator[Stand]:
    """`limits` are the flood limits, both Telegram's and the bot's own."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis, url = await stack.enter_async_context(_durable_redis(folder))
        telegram = await stack.enter_async_context(Telegram(flood_limits=limits))
        # A late acknowledgement is to be measured, not turned down.
        telegram.answer_seconds = math.inf
        # Nothing is inherited, and the folder has no .env, so an operator's own settings cannot get in.
        settings = {
            "PYTHONPATH": str(_ROOT),
            "BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": telegram.url,
            "DATA_DIR": str(folder),
            "SEND_RATE_LIMITS": "on" if limits else "off",
            "WRITES_PER_SECOND": str(per_second),
            "LOG_LEVEL": "WARNING",
        } | ({} if kind == "bare" else {"REDIS_URL": url})
        module = ["bot", "serve"] if kind == "uchast" else ["benchmarks.bare_bot"]
        bot = stack.enter_context(_process([sys.executable, "-m", *module], folder, settings))
        deadline = time.monotonic() + _START_SECONDS
        while not telegram.updates.polling:
            if bot.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"The bot ({kind}) did not start. Its own words, if any, are above.")
            await asyncio.sleep(0.05)
        yield Stand(telegram, redis, folder / "redis.sock", psutil.Process(bot.pid))


async def hardware() -> str:
    with tempfile.TemporaryDirectory() as folder:
        async with _durable_redis(Path(folder)) as (redis, _):
            info = await redis.info("server")
            name = "valkey" if "valkey_version" in info else "redis"
            started = time.monotonic()
            for number in range(100):
                await redis.set("probe", number)
            write = (time.monotonic() - started) / 100
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, load average {os.getloadavg()[0]:.1f}; "
        f"{platform.system()}, Python {platform.python_version()}, {name.title()} {info[f'{name}_version']}; "
        f"a synced write takes {write * 1000:.2f} ms"
    )


@asynccontextmanager
async def _durable_redis(folder: Path) -> AsyncIterator[tuple[Any, str]]:
    if not (program := shutil.which("redis-server") or shutil.which("valkey-server")):
        raise SystemExit("There is no redis-server on PATH. Install Redis or Valkey.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    socket_file = folder / "redis.sock"
    config = {
        "bind": "127.0.0.1",
        "port": port,
        "unixsocket": socket_file,
        "save": "",
        "appendonly": "yes",
        "appendfsync": "always",
        # Otherwise the bulk of set-up starts a rewrite that runs on into the measurement.
        "auto-aof-rewrite-percentage": 0,
    }
    options = [word for name, value in config.items() for word in (f"--{name}", str(value))]
    with _process([program, *options], folder, {}) as server:
        while not socket_file.exists():
            if server.poll() is not None:
                raise SystemExit(f"{program} did not start. Check that it runs, and that TMPDIR is short.")
            await asyncio.sleep(0.01)
        async with Redis(unix_socket_path=str(socket_file), max_connections=10_000) as redis:
            yield redis, f"redis://127.0.0.1:{port}"


@contextmanager
def _process(command: list[str], folder: Path, env: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()
