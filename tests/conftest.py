import logging
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import redis
import uvloop

from bot.practice import Telegram


def pytest_asyncio_loop_factories():
    """The loop that the bot ships with, which differs from asyncio's own in small ways."""
    return {"uvloop": uvloop.new_event_loop}


def _answers(socket):
    """Its file appears before it listens."""
    try:
        with redis.Redis(unix_socket_path=str(socket), retry=None) as client:
            return client.ping()
    except redis.ConnectionError:
        return False


@pytest.fixture(scope="session")
def redis_server():
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    assert program, "no Redis server on PATH: run the tests with scripts/test"
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "redis.sock"
        options = ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        with subprocess.Popen([program, *options], stdout=subprocess.DEVNULL) as server:
            while not _answers(socket):
                assert server.poll() is None
                time.sleep(0.01)
            yield f"unix://{socket}"
            server.terminate()


@pytest.fixture
def redis_url(redis_server):
    with redis.Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server


@pytest.fixture
async def evening(redis_url, caplog):
    """Fails if the bot sent Telegram anything malformed, or logged an error that the test did not clear."""
    from tests.evening import Evening

    async with Telegram() as telegram:
        evening = Evening(telegram, redis_url)
        await evening.start()
        yield evening
        await evening.stop()
    assert not telegram.bugs
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
