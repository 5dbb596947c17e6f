from bot.storage import past
from bot.storage.backup import backup, restore
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import UNLIMITED
from bot.storage.store import Store
from bot.storage.tables import Tables


async def test_a_journal_is_packed_as_it_grows_and_read_as_before(evening, tmp_path):
    await evening.open("eden", evening.kira)
    tables = Tables(Store(evening.redis), evening.registry.games)

    async def play_to(moves):
        for number in range((await evening.table()).moves, moves):
            evening.telegram.say(evening.gm, evening.group, f"/roll 4d1000 # n{number}")
        await evening.settle()
        return await evening.table()

    plain = []
    for moves in (20, 21, 99, 100, 101, 121, 200, 225):
        table = await play_to(moves)
        read = [pair async for pair in tables.journal(table)]
        assert len(read) == moves and read[: len(plain)] == plain
        plain = read
    stored = [await evening.redis.llen(f"{PREFIX}{kind}:{table.id}") for kind in ("journal_pages", "journal")]
    assert stored == [3, 5]
    whole = [pair async for pair in tables.journal(table)]
    assert [(number, entry.events[0].label) for number, entry in whole[90:]] == [
        (n, f"n{n}") for n in range(90, 225)
    ]
    for first in (0, 99, 100, 199, 200, 219, 220, 224):
        assert await tables.entry(table, first) == whole[first][1]
        assert [pair async for pair in tables.journal(table, first)] == whole[first:]
    assert [pair async for pair in tables.journal(table, 225)] == []

    await evening.stop()
    await backup(evening.settings, tmp_path / "tables.gz")
    await restore(evening.settings, tmp_path / "tables.gz", replace=True)
    await evening.start()
    assert [
        pair async for pair in Tables(Store(evening.redis), evening.registry.games).journal(table)
    ] == whole


async def test_a_long_unpacked_journal_is_read_whole_before_and_after_it_is_packed(evening):
    """As the first release and an import leave one."""
    store, table_id = Store(evening.redis), "old"
    written = [b"%d" % number for number in range(10_275)]

    async def read():
        pages = [await past.entries(store, table_id, n, n + past.PAGE) for n in range(0, 10_300, past.PAGE)]
        return [entry for page in pages for entry in page]

    await evening.redis.rpush(f"{PREFIX}journal:{table_id}", *written)
    assert await read() == written
    for left in (275, 0):
        await past.pack(store, commit := Commit(), table_id, ())
        await commit.make(store, UNLIMITED)
        assert await evening.redis.llen(f"{PREFIX}journal:{table_id}") == left
        assert await read() == written


async def test_undo_goes_back_thirty_moves_through_packed_states(evening):
    await evening.open("eden", evening.kira)
    tables, states = Tables(Store(evening.redis), evening.registry.games), {}
    for _ in range(60):
        table = await evening.table()
        states[table.moves] = table.state
        await evening.gm.says("/give Кира 1 патрон")
    table = await evening.table()
    assert len(table.undoable) == 30 > await evening.redis.hlen(f"{PREFIX}undo:{table.id}")
    for move in table.undoable:
        assert await tables.before_move(table, move) == states[move]
