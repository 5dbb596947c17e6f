import os
import shlex
import signal
from itertools import pairwise

import pytest

from bot.practice.refusal import impossible
from bot.storage.connection import PREFIX
from bot.storage.embedded import _find_server
from bot.ui.texts import texts
from tests.guarantees.load import Party, parties, roll_in
from tests.guarantees.rig import free_port, health, rigged, until

NOT_SAVED = texts("ru").plain("storage_away")


def refuse(telegram, description, **which):
    async def strike():
        raise impossible(description)

    telegram.fail(400, **which).strike = strike


async def test_play_goes_on_through_5xx_429_and_an_outage(rig):
    telegram, party = rig.telegram, await Party(rig).open()
    troubles = (
        lambda: telegram.fail(429, method="sendMessage", retry_after=1),
        lambda: telegram.fail(500, method="sendMessage", times=2),
    )
    party.roll()
    await rig.settle()
    for trouble in troubles:
        fault = trouble()
        party.roll_again(party.gm)
        party.roll()
        assert roll_in((await telegram.toast(party.taps[-1])).text)
        await rig.settle()
        assert fault.hits == fault.times
    assert len(party.shown()) == 5 and await party.faults() == []
    sends = [call for call in telegram.calls if call.method == "sendMessage"]
    refused, resent = next(pair for pair in pairwise(sends) if pair[0].status == 429)
    assert resent.time - refused.time >= 0.99

    telegram.outage(True)
    asked = telegram.say(rig.boris, rig.group, "/roll d6 потом")
    await rig.bot.says("trying again until it does")
    telegram.outage(False)
    await telegram.next_message(rig.group, "потом", after=asked)
    assert not rig.bot.logged("ERROR")


async def told_and_then_made(rig, port, break_redis, mend_redis):
    party = await Party(rig).open()
    party.roll()
    await rig.settle()
    await break_redis()
    party.roll_again(party.gm)
    assert (await rig.telegram.toast(party.taps[0], timeout=30)).text == NOT_SAVED
    # This one comes after the bot has met the trouble.
    party.roll()
    await rig.telegram.next_message(party.group, NOT_SAVED, timeout=30)
    assert await health(port) == 503
    assert len(party.shown()) == 1

    await mend_redis()
    await rig.settle()
    assert len(party.shown()) == 3
    assert await party.faults() == []
    await rig.bot.says("Redis takes writes again")
    assert await health(port) == 200


async def test_redis_away(bare):
    await bare.start(metrics_port=(port := free_port()))
    await told_and_then_made(bare, port, bare.kill_redis, bare.start_redis)
    assert "Redis is down" in bare.bot.logged("ERROR")[0]


async def test_redis_out_of_memory(bare):
    await bare.start(metrics_port=(port := free_port()))
    limit = bare.redis.config_set
    await told_and_then_made(bare, port, lambda: limit("maxmemory", 1), lambda: limit("maxmemory", 0))
    (report,) = bare.bot.logged("ERROR")
    assert "check its disk and memory" in report


async def test_a_full_disk(tmp_path):
    # A limit on file size gives the real server the failed write that a full disk does.
    full, cramped = tmp_path / "full", tmp_path / "redis-server"
    cramped.write_text(
        f'#!/bin/sh\ntrap "" XFSZ; [ -e {shlex.quote(str(full))} ] && ulimit -f 1\n'
        f'exec {shlex.quote(_find_server())} "$@"'
    )
    cramped.chmod(0o700)
    async with rigged(embedded=True) as rig:
        await rig.start(metrics_port=(port := free_port()), path=f"{tmp_path}:{os.environ['PATH']}")

        async def fill():
            full.touch()
            await rig.kill_redis()

        async def clear():
            full.unlink()

        await told_and_then_made(rig, port, fill, clear)
        assert any("disk under DATA_DIR is full" in error for error in rig.bot.logged("ERROR"))


async def test_a_frozen_redis_is_announced_like_a_dead_one(bare):
    async def tell(how):
        bare.server.send_signal(how)

    await bare.start(metrics_port=(port := free_port()))
    await told_and_then_made(bare, port, lambda: tell(signal.SIGSTOP), lambda: tell(signal.SIGCONT))


async def test_every_tap_in_an_outage_is_told_and_kept_though_telegram_forgets_it(rig):
    tables = await parties(rig, 3)
    for party in tables:
        party.roll()
    await rig.settle()
    await rig.kill_redis()
    for party in tables:
        party.roll_again(party.gm)
        assert (await rig.telegram.toast(party.taps[0])).text == NOT_SAVED
    rig.telegram.updates.pending.clear()
    await rig.start_redis()
    for party in tables:
        await rig.telegram.wait_for(lambda party=party: len(party.shown()) == 2)
        assert await party.faults() == []


async def test_an_update_that_raises_gets_an_apology_and_blocks_nothing(rig):
    party, other = await Party(rig).open(), await Party(rig).open()
    party.roll()
    await rig.settle()
    card, table = rig.last(party.group), await rig.table(party.group)
    key, sorry = f"{PREFIX}table:{table.id}", texts("ru").plain("refusal.sorry")
    sound = await rig.redis.hget(key, "data")
    await rig.redis.hset(key, "data", sound[:20])
    assert (await rig.say(party.gm, "/roll", party.group)).text == sorry
    assert await rig.tap(party.gm, card.buttons[0].text, on=card) == sorry
    assert rig.bot.logged("ERROR") == ["An update failed and changed nothing"] * 2

    await rig.redis.zadd(PREFIX + "reminders", {table.id: 1})
    await rig.bot.says("A reminder failed")

    async def dropped():
        return not await rig.redis.exists(PREFIX + "reminders")

    await until(dropped)
    await rig.redis.hset(key, "data", sound)
    rig.telegram.push("message", {"text": "/roll"}, party.group.id)
    rig.telegram.push("message", {"text": "/roll", "chat": {"id": party.group.id}}, party.group.id)
    party.roll()
    other.roll()
    await rig.settle()
    assert await party.faults() == await other.faults() == []


async def test_a_result_that_telegram_refuses_is_sent_in_a_simpler_form(rig):
    party, telegram = await Party(rig).open(), rig.telegram
    for refusals, has_button in ((1, True), (2, False)):
        refuse(telegram, "can't parse entities: near «тайна»", method="sendMessage", times=refusals)
        party.roll()
        await rig.settle()
        card = rig.last(party.group)
        assert "<b>" not in card.html and bool(card.buttons) == has_button
    assert await party.faults() == []

    refuse(telegram, "not enough rights to send documents to the chat", method="sendDocument")
    await rig.whisper(party.gm, "/export")
    assert rig.last(party.private).text.startswith("⚠️")

    forum = telegram.group("Форум", rig.gm, forum=True)
    topic = telegram.topic(rig.gm, forum, "Игра")
    telegram.close_topic(rig.gm, forum, topic)
    card = await rig.say(rig.gm, "/roll 4d1000 topic", forum, topic=topic)
    assert roll_in(card.text) and not card.topic
    assert not rig.bot.logged("ERROR")

    refuse(telegram, "something new", method="sendMessage", times=4)
    assert await rig.say(party.gm, "/roll", party.group) is None
    assert rig.bot.logged("ERROR") == ["Telegram refused a message in every form; dropped"]
    assert await rig.say(party.gm, "/roll", party.group)
    assert "тайна" not in rig.bot.output


async def test_a_start_pressed_while_a_secret_is_being_refused_still_opens_the_chat(rig):
    party, telegram = await Party(rig).open(start=False), rig.telegram
    first, second = telegram.hang(chat=party.private), telegram.hang(chat=party.private)
    party.roll(hidden=True)
    await telegram.wait_for(lambda: first.hits)
    telegram.press_start(party.gm)
    await rig.handled()
    # The call that was made before Start gets its 403 only now.
    party.gm.started = False
    first.clear()
    await telegram.wait_for(lambda: second.hits)
    party.gm.started = True
    second.clear()
    await rig.settle()
    assert await party.faults() == []


@pytest.mark.parametrize("method", ["getUpdates", "sendMessage"])
async def test_a_revoked_token_stops_the_bot_and_loses_nothing(rig, method):
    party = await Party(rig).open()
    rig.telegram.fail(401, method=method)
    party.roll()
    assert await rig.bot.ended() == 1
    assert "BOT_TOKEN" in rig.bot.output.splitlines()[-1]
    await rig.start()
    await rig.settle()
    assert await party.faults() == []
