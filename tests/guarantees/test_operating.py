import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bot.storage.connection import PREFIX
from tests.guarantees.load import Party
from tests.guarantees.rig import fetch, free_port, health, rigged, until
from tests.operating.helpers import TOKEN, closed_port


def ports_of(bot):
    return [c.laddr.port for c in psutil.Process(bot.pid).net_connections() if c.status == "LISTEN"]


async def test_a_start_that_cannot_work_gives_one_line_and_a_failure(bare):
    with closed_port() as port:
        taken = bare.telegram.url.rpartition(":")[2]
        for name, bot in [
            ("BOT_TOKEN", bare.launch(bot_token=TOKEN + "x")),
            ("BOT_TOKEN", bare.launch(bot_token="", cold=True)),
            ("SEND_RATE_LIMITS", bare.launch(send_rate_limits="sometimes", cold=True)),
            ("REDIS_URL", bare.launch(redis_url=f"redis://:made-up-password@127.0.0.1:{port}")),
            ("METRICS_PORT", bare.launch(metrics_port=taken)),
        ]:
            assert await bot.ended() == 1
            (line,) = bot.output.splitlines()
            assert name in line and TOKEN not in line and "made-up-password" not in line


async def test_menus_are_registered_and_no_port_is_opened_unasked(rig):
    telegram = rig.telegram
    await telegram.wait_for(lambda: len(telegram.commands) == 4)
    guest = telegram.user("Ann", language="en")
    for chat in (rig.group, rig.private(rig.gm)):
        russian, english = telegram.command_menu(rig.gm, chat), telegram.command_menu(guest, chat)
        assert [c["command"] for c in russian] == [c["command"] for c in english]
        assert ("join" in [c["command"] for c in russian]) == (chat is rig.group)
        assert english[0]["description"].isascii() and not russian[0]["description"].isascii()
    assert ports_of(rig.bot) == []


async def test_a_409_is_told_to_the_operator_and_polling_resumes(rig):
    party = await Party(rig).open()
    await rig.telegram.bot_listening()
    async with aiohttp.ClientSession() as client:
        await client.get(f"{rig.telegram.url}/bot{TOKEN}/getUpdates")
        await rig.bot.says("Another program is polling")
        party.roll()
        await rig.settle()
        assert await party.faults() == []
        with closed_port() as port:
            hook = {"url": f"http://127.0.0.1:{port}/"}
            await client.post(f"{rig.telegram.url}/bot{TOKEN}/setWebhook", data=hook)
            await rig.restart()
            await rig.bot.says("A webhook is set for this bot")


async def test_an_evening_at_debug_level_is_counted_keeps_its_secrets_and_ends_cleanly():
    async with rigged(embedded=True) as rig:
        telegram, port = rig.telegram, free_port()
        await rig.start(cold=True, metrics_port=port, log_level="DEBUG")
        assert ports_of(rig.bot) == [port] and await health(port) == 200
        await rig.open("eden", rig.kira)
        telegram.fail(429, method="sendMessage")
        telegram.fail(502, method="sendMessage")
        telegram.fail(400, method="sendMessage")
        await rig.whisper(rig.gm, "/note убийца butler")
        telegram.push("message", {"text": "/note убийца butler", "chat": {"id": rig.gm.id}}, rig.gm.id)
        key = f"{PREFIX}table:{(await rig.table()).id}"
        sound = await rig.redis.hget(key, "data")
        await rig.redis.hset(key, "data", b"\1\xa6butler")
        await rig.say(rig.kira, "/roll d6 убийца butler")
        await rig.redis.hset(key, "data", sound)

        async def figures():
            families = text_string_to_metric_families((await fetch(port, "/metrics"))[1])
            found = {}
            for sample in (sample for family in families for sample in family.samples):
                found[sample.name] = found.get(sample.name, 0) + sample.value
            return found

        seen = await figures()
        assert seen["uchast_updates_total"] == seen["uchast_update_seconds_count"] == 6
        assert seen["uchast_failed_updates_total"] == 2 and seen["uchast_flood_waits_total"] == 1

        held = telegram.hang(method="sendMessage")
        for label in ("один", "два"):
            telegram.say(rig.kira, rig.group, f"/roll d6 {label}")

        async def two_wait():
            return (await figures())["uchast_queue_depth"] == 2

        await until(two_wait)
        # SIGTERM lets the call in flight end, so nothing has to be repeated.
        server = psutil.Process(await rig.redis_pid())
        psutil.Process(rig.bot.pid).terminate()
        await until(lambda: not telegram.updates.polling)
        held.clear()
        assert await rig.bot.ended() == 0
        assert not server.is_running() and rig.bot.logged("INFO")[-1] == "Stopped"
        log = rig.bot.output
        await rig.start()
        await rig.settle()
        assert [sum(label in card.text for card in rig.cards()) for label in ("один", "два")] == [1, 1]
    for secret in (TOKEN.partition(":")[2], "butler", "убийца", "Кира", "Марк", "Пятница"):
        assert secret not in log


async def test_a_sigterm_while_the_bot_loads_its_words_is_not_lost(bare):
    """It is then handled during the first call to Redis, whose client cancels itself to peek at a socket."""
    bot = bare.launch()

    async def connected():
        return "cmdstat_pexpiretime" in await bare.redis.info("commandstats")

    await until(connected)
    assert await bot.stop() == 0
