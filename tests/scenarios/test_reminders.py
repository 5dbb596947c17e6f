import time

import pytest

from bot.storage.connection import PREFIX, open_redis

DUE = PREFIX + "reminders"


@pytest.fixture
async def slow(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.goes_as_gm("button.settings", "button.reminders")
    await evening.gm.picks("3 часа")
    return evening


async def waiting(evening):
    return dict(await evening.redis.zrange(DUE, 0, -1, withscores=True))


async def let_time_pass(evening):
    """The bot is down when the reminder falls due."""
    overdue = dict.fromkeys(await waiting(evening), 1)
    await evening.stop()
    async with open_redis(evening.settings) as redis:
        await redis.zadd(DUE, overdue)
    await evening.start()
    await evening.settle()


async def test_nobody_is_reminded_unless_the_gm_turns_it_on(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/check 4")
    assert not await waiting(evening)


async def test_only_those_awaited_are_reminded_once_even_across_a_restart(slow):
    await slow.say(slow.gm, "/check 4")
    await slow.boris.rolls(6)
    assert list((await waiting(slow)).values()) == [pytest.approx(time.time() + 3 * 3600, abs=600)]
    await let_time_pass(slow)
    assert slow.last().text == "⏰ Кира, стол ждёт вашего хода."
    assert f"tg://user?id={slow.kira.id}" in slow.last().html
    await slow.say(slow.boris, "/roll")
    await slow.whisper(slow.gm, "/note подождём")
    assert not await waiting(slow)


async def test_the_gm_is_reminded_of_the_gms_own_decisions(slow):
    await slow.gm.removes("Борис")
    await slow.say(slow.gm, "/stress Кира 9")
    await let_time_pass(slow)
    assert slow.last().text.startswith("⏰ Марк")


async def test_an_answer_or_switching_off_ends_the_wait(slow):
    await slow.say(slow.gm, "/check Кира 4")
    await slow.kira.rolls(6)
    assert not await waiting(slow)
    await slow.say(slow.gm, "/check Кира 4")
    assert await waiting(slow)
    await slow.gm.goes_as_gm("button.settings", "button.reminders", "button.no_reminders")
    assert not await waiting(slow)
