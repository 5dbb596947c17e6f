import asyncio
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager, suppress

from redis.asyncio import Redis
from redis.exceptions import ConnectionError

from bot.storage.embedded import _find_server

TOKEN = "123456789:AAHk3v-made_up-for-these-tests_0123"


def uchast(*args):
    command = [sys.executable, "-m", "bot", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


async def eventually(check, patience=30):
    """The first true value of a function, plain or async. Redis may be away meanwhile."""
    async with asyncio.timeout(patience):
        while True:
            with suppress(ConnectionError):
                value = check()
                if value := await value if asyncio.iscoroutine(value) else value:
                    return value
            await asyncio.sleep(0.01)


@contextmanager
def closed_port():
    """A port that we hold and never listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@asynccontextmanager
async def own_redis(folder, *options):
    """An operator's server, with Redis's defaults. Gives its URL as soon as it listens."""
    with closed_port() as port:
        command = [_find_server(), "--port", str(port), "--bind", "127.0.0.1", "--save", "", *options]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)

    async def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        await eventually(listens)
        yield f"redis://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


async def value_at(redis: Redis, key):
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
    }
    return await readers.get(await redis.type(key), redis.get)(key)


async def contents(redis: Redis):
    return {key: (await value_at(redis, key), await redis.pexpiretime(key)) for key in await redis.keys()}


@asynccontextmanager
async def relay(port, *, proxy=False):
    """Leads each new connection to the loopback port that `port()` then gives. Gives its own address.

    As a `proxy`, it first takes an HTTP CONNECT, whatever that names.
    """
    serving = set()

    async def pipe(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)

    async def serve(reader, writer):
        serving.add(asyncio.current_task())
        if proxy:
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port())
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0, backlog=256)
    try:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        for task in serving:
            task.cancel()
        await asyncio.gather(*serving, return_exceptions=True)
