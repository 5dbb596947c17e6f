import asyncio
import os
import shlex
import signal
import subprocess
import sys

import psutil
import pytest
from redis.exceptions import ConnectionError

from bot.errors import OperatorError
from bot.settings import Settings
from bot.storage import embedded
from bot.storage.connection import open_redis
from tests.operating.helpers import closed_port, eventually, own_redis

HOLDER = """
import asyncio, os, uvloop
from bot.settings import Settings
from bot.storage.connection import open_redis

async def main():
    async with open_redis(Settings(data_dir="data")) as redis:
        print(await redis.incr("uchast:starts"), (await redis.info())["process_id"], flush=True)
        await asyncio.sleep(60)

uvloop.run(main())
"""


async def all_gone(processes):
    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))


async def refusal(settings):
    with pytest.raises(OperatorError) as caught:
        async with open_redis(settings):
            pass
    return str(caught.value)


@pytest.mark.parametrize("name", ["data", "мои 'игры' $ " * 9], ids=["plain", "long"])
async def test_data_outlives_the_server_in_any_folder(tmp_path, name):
    settings = Settings(data_dir=tmp_path / name)
    async with open_redis(settings) as redis:
        await redis.set("uchast:a", b"\xff\0")
        server = psutil.Process((await redis.info())["process_id"])
    assert not server.is_running()
    async with open_redis(settings) as redis:
        assert await redis.get("uchast:a") == b"\xff\0"


async def test_a_long_folder_works_on_a_system_with_no_proc(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "_OWN_FILES", tmp_path / "absent")
    async with open_redis(Settings(data_dir=tmp_path / ("long " * 30))) as redis:
        await redis.set("uchast:a", 1)
    assert b"uchast:a" in b"".join(file.read_bytes() for file in tmp_path.rglob("*.aof"))


async def test_the_server_is_private_and_syncs_every_write(settings):
    async with open_redis(settings) as redis:
        await redis.set("uchast:a", 1)
        assert await redis.config_get("appendfsync", "port") == {"appendfsync": "always", "port": "0"}
        files = [settings.data_dir, *settings.data_dir.rglob("*")]
        assert [file for file in files if file.stat().st_mode & 0o077] == []
        assert [file for file in files if file.suffix == ".rdb"] == []


async def test_a_killed_bot_leaves_no_server_and_loses_no_write():
    for start in range(1, 4):
        with subprocess.Popen([sys.executable, "-c", HOLDER], stdout=subprocess.PIPE, text=True) as bot:
            try:
                starts, server = map(int, bot.stdout.readline().split())
                family = psutil.Process(bot.pid).children(recursive=True)
            finally:
                bot.kill()
        assert starts == start
        assert server in [process.pid for process in family]
        await eventually(lambda family=family: all_gone(family))


async def test_a_killed_server_comes_back_with_its_data(settings):
    async with open_redis(settings) as redis:
        for kills in range(1, 4):
            await redis.incr("uchast:kills")
            server = psutil.Process((await redis.info())["process_id"])
            family = [server, *server.children()]
            os.kill(server.pid, signal.SIGKILL)
            await eventually(lambda family=family: all_gone(family))
            assert int(await eventually(lambda: redis.get("uchast:kills"))) == kills


async def test_a_write_that_does_not_fit_is_refused_and_reported(settings, tmp_path, monkeypatch, caplog):
    # A limit on file size gives the real server the short write that a full disk does.
    cramped = tmp_path / "redis-server"
    server = shlex.quote(embedded._find_server())
    cramped.write_text(f'#!/bin/sh\ntrap "" XFSZ; ulimit -f 1; exec {server} "$@"')
    cramped.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    async with open_redis(settings) as redis:
        await redis.rpush("uchast:moves", "made")
        with pytest.raises(ConnectionError):
            await redis.rpush("uchast:moves", bytes(2000))
        assert await eventually(lambda: redis.lrange("uchast:moves", 0, -1)) == [b"made"]
    assert "is full" in caplog.text


async def test_a_folder_serves_one_bot_but_may_be_shared_with_a_tool(settings):
    async with open_redis(settings) as redis:
        await redis.set("uchast:a", 1)
        assert "already using" in await refusal(settings)
        async with open_redis(settings, share=True) as guest:
            assert await guest.get("uchast:a") == b"1"
        assert await redis.incr("uchast:a") == 2


async def test_a_burst_waits_for_connections_and_cancelling_leaks_none(settings):
    async with open_redis(settings) as redis:
        stuck = [asyncio.create_task(redis.blpop(["uchast:never"])) for _ in range(100)]
        await asyncio.sleep(0.1)
        for task in stuck:
            task.cancel()
        counts = await asyncio.gather(*(redis.incr("uchast:n") for _ in range(500)))
        assert sorted(counts) == list(range(1, 501))
        assert len(await redis.client_list()) <= 32


async def test_a_command_cut_off_is_not_repeated_but_an_idle_connection_is_renewed(settings):
    async with open_redis(settings) as redis, open_redis(settings, share=True) as other:
        waiting = asyncio.create_task(redis.blpop(["uchast:never"], 30))

        async def blocked():
            return (await other.info())["blocked_clients"]

        await eventually(blocked)
        await redis.ping()
        await other.client_kill_filter(_type="normal")
        with pytest.raises(ConnectionError):
            await waiting
        await asyncio.sleep(0.1)
        assert await asyncio.gather(redis.ping(), redis.ping()) == [True, True]


async def test_with_no_server_the_error_says_how_to_get_one(settings, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install redis" in await refusal(settings)


async def test_a_file_in_place_of_the_folder_is_refused(settings):
    settings.data_dir.write_text("")
    assert "DATA_DIR" in await refusal(settings)


async def test_damaged_data_is_reported_and_left_alone(settings):
    async with open_redis(settings) as redis:
        await redis.set("uchast:a", 1)
    journal = next(settings.data_dir.rglob("*.incr.aof"))
    journal.write_bytes(b"not what Redis wrote\r\n")
    assert "check-aof" in await refusal(settings)
    assert journal.read_bytes() == b"not what Redis wrote\r\n"


async def test_an_unreachable_redis_is_named_without_its_password():
    with closed_port() as port:
        message = await refusal(Settings(redis_url=f"redis://:hunter2@127.0.0.1:{port}"))
    assert f"127.0.0.1:{port} cannot be reached" in message
    assert "hunter2" not in message


async def test_a_wrong_login_or_database_is_refused(tmp_path):
    async with own_redis(tmp_path, "--requirepass", "p@ss") as url:
        assert "password" in await refusal(Settings(redis_url=url))
        message = await refusal(Settings(redis_url=url.replace("//", "//:hunter2@")))
        assert "password" in message
        assert "hunter2" not in message
        url = url.replace("//", "//:p%40ss@")
        assert "database number" in await refusal(Settings(redis_url=f"{url}/99"))
        assert "option" in await refusal(Settings(redis_url=f"{url}?colour=red"))
        async with open_redis(Settings(redis_url=f"{url}/1?decode_responses=yes")) as redis:
            assert await redis.echo("bytes") == b"bytes"


async def test_a_server_that_is_loading_is_waited_for(tmp_path, caplog):
    async with (
        own_redis(tmp_path, "--appendonly", "yes") as url,
        open_redis(Settings(redis_url=url)) as redis,
    ):
        batch = redis.pipeline(transaction=False)
        for _ in range(3000):
            batch.incr("uchast:n")
        await batch.execute()
    caplog.set_level("INFO", "bot")
    slowly = own_redis(tmp_path, "--appendonly", "yes", "--key-load-delay", "400")
    async with slowly as url, open_redis(Settings(redis_url=url)) as redis:
        assert await redis.get("uchast:n") == b"3000"
    assert "Waiting for Redis to load its data" in caplog.messages
