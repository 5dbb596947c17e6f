"""How much one person may keep on the server. Past it nothing is deleted, and nothing more is taken."""

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.store import Store
from rules.core import refuse

TABLES = 50
MEGABYTES = 256
# Of files that still wait to be sent to one chat.
_WAITING_BYTES = 5 * 2**20


async def open_table(store: Store, commit: Commit, user: int, table_id: str) -> None:
    if await store.command("HLEN", f"{PREFIX}opened:{user}") - commit.freed.count(user) >= TABLES:
        refuse("too_many_tables", limit=TABLES)
    commit.write("HSET", f"table:{table_id}", "owner", user)
    commit.write("HINCRBY", f"opened:{user}", table_id, 0)


async def charge(
    store: Store, commit: Commit, user: int, table_id: str, size: int, replacing: str = ""
) -> None:
    """Counts so many more bytes against the table's owner, who is `user` if it has none yet."""
    owner = int(await store.command("HGET", f"{PREFIX}table:{table_id}", "owner") or user)
    sizes = await store.command("HGETALL", f"{PREFIX}opened:{owner}")
    if sum(int(used) for id, used in sizes.items() if id != replacing.encode()) + size > MEGABYTES * 2**20:
        refuse("storage_full", limit=MEGABYTES)
    commit.write("HSET", f"table:{table_id}", "owner", owner)
    commit.write("HINCRBY", f"opened:{owner}", table_id, size)


async def free(store: Store, commit: Commit, table_id: str) -> None:
    if owner := await store.command("HGET", f"{PREFIX}table:{table_id}", "owner"):
        commit.write("HDEL", f"opened:{int(owner)}", table_id)
        commit.freed.append(int(owner))


async def room_for_a_file(store: Store, chat: int) -> None:
    if sum(map(len, await store.command("LRANGE", f"{PREFIX}outbox:{chat}", 0, -1))) > _WAITING_BYTES:
        refuse("file_on_its_way")
