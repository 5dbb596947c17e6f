import asyncio

from bot.delivery.priority import UpdatesFirst


async def test_a_message_waits_for_the_last_update_in_hand():
    updates = UpdatesFirst()
    with updates:
        with updates:
            message = asyncio.create_task(updates.give_way(0.1))
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        assert not message.done()
    await asyncio.sleep(0)
    assert message.done()


async def test_an_update_that_hangs_does_not_keep_messages_for_ever():
    updates = UpdatesFirst()
    with updates:
        sent, _ = await asyncio.wait([asyncio.create_task(updates.give_way(0.1))], timeout=30)
    assert sent
