import random
import signal

import pytest

from benchmarks.soak import soak
from bot.storage.connection import PREFIX
from bot.ui.texts import texts
from tests.guarantees.load import Party, Roll, faults, roll_in
from tests.guarantees.rig import rigged


@pytest.mark.parametrize("embedded", [True, False], ids=["embedded", "external"])
async def test_kills_under_load_lose_nothing_and_repeat_no_move(embedded):
    found, figures = await soak(3, random.Random(embedded), embedded=embedded)
    assert found == [] and figures["moves"]


async def test_the_check_catches_a_redis_that_forgets():
    found, _ = await soak(3, random.Random(1), embedded=False, durable=False)
    assert any("moves lost" in fault for fault in found)


A, B = Roll("Кира", "a", False, (1, 2)), Roll("Кира", "b", False, (3, 4))


@pytest.mark.parametrize(
    ("made", "shown", "fault"),
    [
        ([A], [A], "1 moves lost"),
        ([A, B, B._replace(faces=(5, 6))], [A, B, B._replace(faces=(5, 6))], "1 moves made twice"),
        ([B, A], [B, A], "moves made out of order"),
        ([A, B], [A], "1 results never shown"),
        ([A, B], [A, A._replace(faces=(5, 6)), B], "1 results shown that the journal does not hold"),
        ([A, B], [B, A, B], "results shown out of order"),
    ],
)
def test_the_check_names_each_kind_of_fault(made, shown, fault):
    asked = [A._replace(faces=()), B._replace(faces=())]
    assert faults(asked, [A, B], [A, A, B]) == []
    assert faults(asked, made, shown) == [fault]


async def test_a_message_in_flight_repeats_with_the_same_dice_and_its_button_outlives_the_bot():
    async with rigged(embedded=True) as rig:
        await rig.start()
        party = await Party(rig).open()
        unanswered = rig.telegram.hang(method="sendMessage", after=True)
        party.roll()
        await rig.telegram.wait_for(lambda: unanswered.hits)
        await rig.restart(signal.SIGKILL)
        await rig.settle()
        first, repeat = party.shown()
        assert first == repeat

        card = rig.last(party.group)
        await rig.restart(signal.SIGKILL)
        again = roll_in(await rig.tap(party.gm, card.buttons[0].text, on=card))
        await rig.restart(signal.SIGKILL)
        assert not roll_in(await rig.tap(party.gm, card.buttons[0].text, on=card))
        assert await party.made() == [first, again]


async def test_a_redelivered_update_counts_once_and_lower_ids_count_after_a_quiet_week(rig):
    party = await Party(rig).open()
    party.roll()
    update = rig.telegram.last_update
    await rig.settle()
    rig.telegram.redeliver(update)
    await rig.settle()
    await rig.restart(signal.SIGKILL)
    rig.telegram.redeliver(update)
    await rig.settle()
    party.roll()
    await rig.settle()

    rig.telegram.quiet_week()
    # A week ends many a long poll; a 502 ends this one.
    rig.telegram.outage(True)
    rig.telegram.outage(False)
    party.roll()
    assert rig.telegram.last_update["update_id"] < update["update_id"]
    await rig.settle()
    assert len(party.shown()) == 3
    assert await party.faults() == []


async def test_an_update_in_hand_at_four_deaths_is_set_aside_and_its_sender_told(rig):
    party, telegram = await Party(rig).open(), rig.telegram
    # The bot asks Telegram about the GM, so the test knows when this update is in hand.
    in_hand = telegram.hang(method="getChatMember", times=None)
    deadly = telegram.say(party.players[0], party.group, "/takeover")
    party.roll()
    for deaths in range(4):
        await telegram.wait_for(lambda deaths=deaths: in_hand.hits > deaths, timeout=30)
        assert not party.shown()
        await rig.restart(signal.SIGKILL)
    await rig.settle()
    [notice] = [message for message in party.group.bot_messages if message.reply_to == deadly.id]
    assert notice.text == texts("ru").plain("set_aside") and in_hand.hits == 4
    assert "set aside" in rig.bot.logged("ERROR")[0]
    assert b"/takeover" in await rig.redis.lindex(PREFIX + "set_aside", 0)
    assert await party.faults() == []


async def test_a_bot_that_keeps_dying_as_it_starts_blames_no_update(rig):
    party, telegram = await Party(rig).open(), rig.telegram
    in_hand = telegram.hang(method="getChatMember", times=None)
    telegram.say(party.players[0], party.group, "/takeover")
    for deaths in range(6):
        await telegram.wait_for(lambda deaths=deaths: in_hand.hits > min(deaths, 2))
        await rig.restart(signal.SIGKILL)
    in_hand.clear()
    await rig.settle()
    assert not await rig.redis.exists(PREFIX + "set_aside") and not rig.bot.logged("ERROR")
