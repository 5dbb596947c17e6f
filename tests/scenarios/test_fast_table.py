"""Moves that come faster than their group can be written to."""

import asyncio
import contextlib

from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget
from tests.evening import labels

# After one write, a budget this small has only the promised ones left.
SHORT = Budget(window_ms=6100, writes=7, burst_window_ms=310, per_second=0)


@contextlib.asynccontextmanager
async def held_up(e):
    """What is typed meanwhile is played, and its cards wait together. Gives those that are then sent."""
    await e.restart(SHORT)
    held, sent = e.telegram.hang(method="sendMessage"), []
    e.telegram.say(e.gm, e.group, "/roll к6")
    await e.telegram.wait_for(lambda: held.hits)
    before = len(e.cards()) + 1
    yield sent
    await e.telegram.all_confirmed()
    while await e.redis.exists(f"{PREFIX}inbox:{e.group.id}"):
        await asyncio.sleep(0.01)
    held.clear()
    async with asyncio.timeout(20):
        while await e.redis.exists(f"{PREFIX}outbox:{e.group.id}"):
            await asyncio.sleep(0.01)
    await e.restart()
    await e.settle()
    sent += e.cards()[before:]


async def test_every_result_comes_first_and_each_question_can_be_answered_on_its_own_card(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    async with held_up(e) as sent:
        for typed in ("/fight Барсук", "/check Кира вскрыть щиток", "/roll к6 на удачу"):
            e.telegram.say(e.gm, e.group, typed)
    results, turn = sent
    assert results.text.index("Бой!") < results.text.index("на удачу") < results.text.index("вскрыть щиток")
    assert turn.text.startswith("⚔️ Ход героев. Кира, Борис") and "Бой!" not in turn.text
    await e.tap(e.kira, labels(results)[0], on=results)
    assert "вскрыть щиток" in e.kira.panel().text
    assert "Барсук" in await e.boris.presses("eden.button.attack", 6, on=turn)


async def test_a_question_that_is_left_out_still_rings_a_player_whose_hero_has_another_name(evening):
    e = evening
    await e.open("eden", e.boris)
    await e.kira.says("/join Искра")
    async with held_up(e) as sent:
        for typed in ("/check Искра вскрыть щиток", "/undo"):
            e.telegram.say(e.gm, e.group, typed)
    assert f"tg://user?id={e.kira.id}" in str(sent[0].entities)
