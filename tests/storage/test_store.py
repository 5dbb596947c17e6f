from redis.asyncio import Redis

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import UNLIMITED, OutgoingMessage, unpack
from bot.storage.store import Store

LONGEST_ID = -(2**52) + 1


async def test_any_bytes_and_the_longest_id_pass_through_lua_even_after_redis_forgets_the_script(redis_url):
    message = OutgoingMessage("sendDocument", LONGEST_ID, file=bytes(range(256)) * 300)
    async with Redis.from_url(redis_url) as redis:
        store, commit = Store(redis), Commit()
        await commit.make(store, UNLIMITED)
        await redis.script_flush()
        commit.post(message)
        await commit.make(store, UNLIMITED)
        assert unpack(await redis.lpop(f"{PREFIX}outbox:{LONGEST_ID}")) == message
        assert await redis.hkeys(PREFIX + "lanes") == [b"o%d" % LONGEST_ID]
