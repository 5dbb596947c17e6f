from aiogram.fsm.context import FSMContext
from aiogram.fsm.storage.base import StorageKey

from bot.storage.commit import Commit
from bot.storage.fsm import TransactionalStorage
from bot.storage.outbox import UNLIMITED
from bot.storage.store import Store


def context(evening):
    return FSMContext(TransactionalStorage(Store(evening.redis)), StorageKey(1, -1, 7, destiny="table"))


async def committed(evening, state):
    commit = Commit()
    state.storage.write_into(commit)
    return (await commit.make(Store(evening.redis), UNLIMITED)).verdict


async def test_an_update_reads_its_own_writes_and_others_only_after_its_commit(evening):
    state = context(evening)
    await state.set_state("Calling:who")
    await state.update_data(who=1)
    await state.update_data(difficulty=5)
    written = ("Calling:who", {"who": 1, "difficulty": 5})
    assert (await state.get_state(), await state.get_data()) == written
    assert await context(evening).get_state() is None
    assert await committed(evening, state) == "done"
    later = context(evening)
    assert (await later.get_state(), await later.get_data()) == written


async def test_of_two_updates_that_read_the_same_draft_only_the_first_is_stored(evening):
    first, second = context(evening), context(evening)
    await first.update_data(who=1)
    await second.update_data(who=2)
    assert [await committed(evening, state) for state in (first, second)] == ["done", "conflict"]
    assert await context(evening).get_data() == {"who": 1}
