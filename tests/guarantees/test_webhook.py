import asyncio
import contextlib
import itertools
import json
import random
import signal
from collections import defaultdict

import aiohttp
from aiohttp import web

from bot.delivery.webhook import LARGEST_BODY
from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget
from tests.guarantees.load import Party, parties, playing
from tests.guarantees.rig import free_port, until

SECRET = "made-up-webhook-secret"
HEADER = "X-Telegram-Bot-Api-Secret-Token"


def hooked(port, url_port=None):
    url = f"http://127.0.0.1:{url_port or port}/hook"
    return {"webhook_url": url, "webhook_secret": SECRET, "webhook_host": "127.0.0.1", "webhook_port": port}


@contextlib.asynccontextmanager
async def three_bots(rig, *, by_chat=False, **settings):
    """Behind a proxy that deals out updates, or whole chats, in turn. Gives the ports that answered 200."""
    front, ports, served = free_port(), [free_port() for _ in range(3)], set()
    turns = itertools.cycle(ports)
    homes = defaultdict(lambda: next(turns))

    async def forward(request):
        body = await request.read()
        port = homes[json.loads(body)["message"]["chat"]["id"]] if by_chat else next(turns)
        try:
            url, headers = f"http://127.0.0.1:{port}/hook", {HEADER: request.headers[HEADER]}
            async with client.post(url, data=body, headers=headers) as response:
                served.update([port] * (response.status == 200))
                return web.Response(status=response.status)
        except aiohttp.ClientError:
            return web.Response(status=502)

    app = web.Application()
    app.router.add_post("/hook", forward)
    runner = web.AppRunner(app)
    await runner.setup()
    async with aiohttp.ClientSession() as client:
        await web.TCPSite(runner, "127.0.0.1", front).start()
        try:
            for bot in [rig.launch(**hooked(port, front), **settings) for port in ports]:
                await bot.says("Serving")
            yield served
        finally:
            await runner.cleanup()


async def test_only_a_stored_update_from_telegram_gets_a_200(bare):
    settings = hooked(free_port())
    await bare.start(**settings, log_level="DEBUG")
    party = await Party(bare).open()
    bare.telegram.outage(True)
    party.roll()
    update = json.dumps(bare.telegram.last_update).encode()
    bare.telegram.updates.pending[bare.telegram.last_update["update_id"]].expires = 0

    async def post(body, secret=SECRET):
        headers = {HEADER: secret} if secret else {}
        async with (
            aiohttp.ClientSession() as client,
            client.post(settings["webhook_url"], data=body, headers=headers) as response,
        ):
            assert ("Retry-After" in response.headers) == (response.status == 503)
            return response.status

    async def stream(size):
        yield update + b" " * size

    assert await post(update, None) == await post(update, SECRET[:-1]) == 401
    assert await post(update + b" " * LARGEST_BODY) == await post(stream(LARGEST_BODY)) == 413
    for body in (b"", b"{", b"[]", b"{}", b'{"update_id": "1"}', b'{"update_id": 1, "message": 5}'):
        assert await post(body) == 400
    await bare.kill_redis()
    assert await post(update) == 503
    await bare.start_redis()
    assert await party.made() == []

    assert await post(update) == 200
    await bare.bot.stop(signal.SIGKILL)
    await bare.kill_redis()
    assert SECRET not in bare.bot.output
    await bare.start_redis()
    bare.telegram.outage(False)
    await bare.start(**settings)
    await bare.settle()
    assert len(party.shown()) == 1
    assert await post(update) == 200
    await bare.settle()
    assert await party.faults() == []


async def test_three_processes_keep_each_tables_order_when_one_is_killed_under_load(bare):
    async with three_bots(bare) as served:
        tables = await parties(bare, 6)
        async with playing(tables, random.Random(1), ordered=False):
            await until(lambda: sum(len(party.asked) for party in tables) > 80)
            await bare.bots[0].stop(signal.SIGKILL)
            await asyncio.sleep(1)
            assert await bare.bots[1].stop() == 0
            await asyncio.sleep(0.5)
        await bare.settle()
    assert len(served) == 3
    for party in tables:
        assert await party.faults(ordered=False) == []
    assert not [error for bot in bare.bots for error in bot.logged("ERROR")]


async def test_three_processes_share_each_chats_budget_when_one_is_killed(rig):
    tables, telegram, budget = await parties(rig, 6), rig.telegram, Budget()
    await rig.bot.stop()
    telegram.flood.on, start = True, telegram.calls[-1].time
    # By chat, so that every process has messages to send: otherwise they race for each chat.
    async with three_bots(rig, by_chat=True, send_rate_limits="on"):
        for party in tables:
            for _ in range(7):
                party.roll()
            # Rolls may all merge and be gone at once. These cannot, so each chat has more than a burst.
            for _ in range(budget.burst):
                telegram.say(party.gm, party.group, "/help")
        await rig.handled()
        assert len(set(await rig.redis.hvals(PREFIX + "lanes"))) == 3
        await rig.bot.stop(signal.SIGKILL)
        await rig.settle()
    for party in tables:
        assert await party.faults() == []
        times = [call.time for call in telegram.writes(party.group) if call.time > start]
        assert all(late - early > 3 for early, late in zip(times, times[budget.burst :], strict=False))
    assert not [call for call in telegram.calls if call.status == 429]
