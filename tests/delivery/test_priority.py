import asyncio

from bot.delivery.priority import UpdatesFirst


async def test_a_letter_waits_for_the_last_update_in_hand():
    rush = UpdatesFirst()
    with rush:
        with rush:
            letter = asyncio.create_task(rush.give_way())
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        assert not letter.done()
    await asyncio.sleep(0)
    assert letter.done()


async def test_an_update_that_hangs_does_not_keep_letters_for_ever():
    rush = UpdatesFirst()
    with rush:
        sent, _ = await asyncio.wait([asyncio.create_task(rush.give_way())], timeout=30)
    assert sent
