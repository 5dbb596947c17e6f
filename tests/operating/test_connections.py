"""Redis and Telegram behind something that the owner has put between them and the bot."""

import asyncio
import contextlib
import ssl
from urllib.parse import urlsplit

import certifi
import pytest
from redis.asyncio import Redis

from bot.delivery.api import Api
from bot.errors import OperatorError
from bot.operations.session import Session
from bot.practice import Telegram
from bot.settings import Settings
from bot.storage.connection import open_redis
from tests.evening import Evening
from tests.guarantees.rig import free_port
from tests.operating.helpers import eventually, own_redis, relay


async def test_after_a_failover_the_game_goes_on_at_the_new_primary(tmp_path):
    (tmp_path / "b").mkdir()
    async with contextlib.AsyncExitStack() as stack:
        enter = stack.enter_async_context
        options = ("--repl-diskless-sync-delay", "0")
        urls = [await enter(own_redis(folder, *options)) for folder in (tmp_path, tmp_path / "b")]
        old, new = [await enter(Redis.from_url(url)) for url in urls]
        ports = [urlsplit(url).port for url in urls]
        await new.replicaof("127.0.0.1", ports[0])
        address = await enter(relay(lambda: ports[0]))
        e = Evening(await enter(Telegram()), f"redis://{address}")
        await e.start()
        stack.push_async_callback(e.stop)
        await e.open("eden", e.kira)
        await eventually(lambda: old.wait(1, 100))

        await old.execute_command("FAILOVER")

        async def promoted():
            return (await new.role())[0] == b"master"

        await eventually(promoted)
        ports.reverse()
        asked = e.telegram.say(e.gm, e.group, "/check Кира 4")
        assert (await e.telegram.next_message(e.group, "проверка", after=asked, timeout=30)).rang == [
            e.kira.id
        ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--rename-command", "PEXPIRETIME", ""), "older than 7.0"),
        (("--cluster-enabled", "yes"), "standalone"),
    ],
)
async def test_a_redis_that_would_fail_in_mid_move_is_refused_at_once(tmp_path, options, cause):
    # A cluster's bus is otherwise 10,000 ports further on, which may be past the last one.
    async with own_redis(tmp_path, "--cluster-port", str(free_port()), *options) as url:
        with pytest.raises(OperatorError, match=cause):
            async with open_redis(Settings(redis_url=url)):
                pass


async def test_the_bot_does_not_start_on_a_redis_that_refuses_its_script(tmp_path):
    acl = ("--user", "default", "on", "nopass", "~*", "+@all", "-time")
    async with own_redis(tmp_path, *acl) as url, Telegram() as telegram:
        e = Evening(telegram, url)
        with pytest.raises(OperatorError, match="refuses the bot's script"):
            await e.start()
        assert not await e.redis.keys()
        await e.stop()


async def test_a_proxy_keeps_the_certificates_and_limits_no_calls():
    async with Telegram() as telegram, relay(lambda: urlsplit(telegram.url).port, proxy=True) as address:
        settings = Settings(telegram_api_url=telegram.url, telegram_proxy=f"http://{address}")
        async with Session(settings) as session:
            api, held = Api(session, telegram.token), telegram.hang(times=None)
            calls = asyncio.gather(*(api.raw("getMe", {}) for _ in range(120)))
            await telegram.wait_for(lambda: held.hits == 120)
            held.clear()
            await calls
            trusted = (await session.create_session()).connector._ssl.get_ca_certs()
    assert trusted == ssl.create_default_context(cafile=certifi.where()).get_ca_certs()
