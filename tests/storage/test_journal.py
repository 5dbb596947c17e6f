from bot.storage.backup import backup, restore
from bot.storage.connection import PREFIX
from bot.storage.script import Script
from bot.storage.tables import Tables


async def test_full_pages_are_packed_and_read_as_before(evening, tmp_path):
    await evening.open("eden", evening.kira)
    tables = Tables(Script(evening.redis), evening.catalog.rules)

    async def play_to(moves):
        for number in range((await evening.table()).moves, moves):
            evening.telegram.say(evening.gm, evening.group, f"/roll 4d1000 n{number}")
        await evening.settle()
        return await evening.table()

    table = await play_to(100)
    plain = [pair async for pair in tables.journal(table)]
    table = await play_to(205)
    stored = [await evening.redis.llen(f"{PREFIX}{kind}:{table.id}") for kind in ("journal_pages", "journal")]
    assert stored == [2, 5]
    whole = [pair async for pair in tables.journal(table)]
    assert whole[:100] == plain
    assert [(number, entry.events[0].label) for number, entry in whole[90:]] == [
        (n, f"n{n}") for n in range(90, 205)
    ]
    for first in (0, 99, 100, 199, 200, 204):
        assert await tables.entry(table, first) == whole[first][1]
        assert [pair async for pair in tables.journal(table, first)] == whole[first:]
    assert [pair async for pair in tables.journal(table, 205)] == []

    await evening.stop()
    await backup(evening.settings, tmp_path / "tables.gz")
    await restore(evening.settings, tmp_path / "tables.gz", replace=True)
    await evening.start()
    assert [
        pair async for pair in Tables(Script(evening.redis), evening.catalog.rules).journal(table)
    ] == whole
