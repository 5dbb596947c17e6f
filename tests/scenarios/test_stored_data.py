import pytest

from bot.errors import OperatorError
from bot.storage.connection import PREFIX
from bot.storage.formats import FORMAT
from tests.operating.helpers import contents


async def everything(evening):
    return str(await contents(evening.redis))


@pytest.mark.parametrize("in_private", [False, True])
async def test_a_deleted_table_leaves_nothing_in_redis(evening, in_private):
    await evening.open("eden", evening.kira)
    await evening.gm.goes_as_gm("button.settings", "button.reminders")
    await evening.gm.picks("10 минут")
    card = await evening.say(evening.gm, "/check Кира 4")
    await evening.whisper(evening.gm, "/note traitor")
    await evening.whisper(evening.gm, "/whisper Кира traitor")
    table, chat = await evening.table(), evening.private(evening.gm) if in_private else evening.group
    assert "traitor" in await everything(evening)
    await evening.gm.goes_as_gm("button.settings", "button.delete_table", "button.delete_for_good", chat=chat)
    assert "удаляет стол" in evening.last().text
    assert not await evening.snapshot()
    assert table.id not in await everything(evening)
    assert "traitor" not in await everything(evening)
    assert "больше нет" in await evening.tap(evening.kira, card.buttons[0].text)


async def test_deleting_one_table_spares_another_and_its_waiting_secrets(evening):
    saturday = evening.telegram.group("Суббота", evening.gm)
    for chat in (saturday, evening.group):
        await evening.say(evening.gm, "/newgame eden", chat)
        await evening.say(evening.gm, f"/gmroll 1d6 {chat.title}", chat)
    await evening.gm.goes_as_gm("button.settings", "button.delete_table", "button.delete_for_good")
    await evening.whisper(evening.gm, "/start")
    heard = evening.heard(evening.private(evening.gm))
    assert ("«Суббота»" in heard, "Пятница" in heard) == (True, False)


async def test_a_table_from_a_newer_version_is_refused_untouched(evening):
    await evening.open("eden", evening.kira)
    key = f"{PREFIX}table:{(await evening.table()).id}"
    await evening.redis.hset(key, "data", bytes([FORMAT + 1]) + b"\xc1 in a form that we do not know")
    before = await evening.snapshot()
    for command in ("/menu", "/roll", "/newgame western", "/import"):
        assert "более новой версией" in (await evening.say(evening.gm, command)).text
    assert "более новой версией" in await evening.tap(evening.boris, "Вступить")
    assert await evening.snapshot() == before


async def test_the_bot_does_not_start_on_a_redis_from_a_newer_version(evening):
    await evening.open("eden")
    await evening.redis.set(PREFIX + "format", FORMAT + 1)
    before = await evening.snapshot()
    with pytest.raises(OperatorError, match="Nothing was changed"):
        await evening.restart()
    assert await evening.snapshot() == before
    assert int(await evening.redis.get(PREFIX + "format")) == FORMAT + 1
