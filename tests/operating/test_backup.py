import asyncio
import gzip
import time
from base64 import b64encode
from pathlib import Path

import pytest

from bot.errors import OperatorError
from bot.settings import Settings
from bot.storage.backup import backup, restore
from bot.storage.connection import open_redis
from tests.operating.helpers import contents, own_redis

FILE = Path("tables.gz")
BINARY = bytes(range(256))


def packed(*entries, version=1, keys=None):
    header = f'{{"format":"uchast-backup","version":{version},"keys":{keys or len(entries)}}}'
    return gzip.compress("\n".join([header, *entries, ""]).encode())


def entry(key, kind, *items):
    listed = ",".join(f'"{b64encode(item).decode()}"' for item in items)
    return f'{{"key":"{b64encode(key).decode()}","type":"{kind}","items":[{listed}]}}'


NEW = entry(b"uchast:new", "string", b"1")


@pytest.fixture
async def external(tmp_path):
    async with own_redis(tmp_path) as url, open_redis(settings := Settings(redis_url=url)) as redis:
        yield settings, redis


async def test_everything_moves_from_a_running_embedded_server_to_an_external_one(settings, external):
    elsewhere, target = external
    async with open_redis(settings) as redis:
        await redis.set(b"uchast:" + BINARY, BINARY, ex=3600)
        await redis.set("uchast:empty", b"")
        await redis.hset("uchast:hash", mapping={BINARY: b"", "Кира": BINARY})
        await redis.rpush("uchast:list", *range(20_000), BINARY, 0)
        await redis.sadd("uchast:set", BINARY, 1)
        await redis.zadd("uchast:zset", {BINARY: 0.1 + 0.2, "ms": 1798166582123, "last": float("inf")})
        await redis.expire("uchast:zset", 3600)
        stored = await contents(redis)
        await redis.zadd("uchast:workers", {"one": time.time() * 1000})
        await redis.set("another:program", 1)
        assert "6 keys" in await backup(settings, FILE)
    assert FILE.stat().st_mode & 0o777 == 0o600
    assert "6 keys" in await restore(elsewhere, FILE)
    assert await contents(target) == stored


async def test_a_backup_never_catches_a_move_half_made(settings, external):
    elsewhere, target = external
    keys = [f"uchast:{number}" for number in range(2500)]

    async def play(redis):
        for move in range(10**9):
            await redis.mset(dict.fromkeys(keys, move))

    async with open_redis(settings) as redis:
        await redis.mset(dict.fromkeys(keys, -1))
        player = asyncio.create_task(play(redis))
        await backup(settings, FILE)
        player.cancel()
    await restore(elsewhere, FILE)
    values = set(await target.mget(keys))
    assert len(values) == 1
    assert None not in values


async def test_held_data_is_replaced_only_when_asked(external):
    settings, redis = external
    FILE.write_bytes(packed(NEW))
    await redis.mset({"uchast:old": 1, "another:program": 1})
    with pytest.raises(OperatorError, match="--replace"):
        await restore(settings, FILE)
    assert set(await redis.keys()) == {b"uchast:old", b"another:program"}
    await restore(settings, FILE, replace=True)
    assert set(await redis.keys()) == {b"uchast:new", b"another:program"}


async def test_only_a_fresh_heartbeat_stops_a_restore(external):
    settings, redis = external
    FILE.write_bytes(packed(NEW))
    await redis.zadd("uchast:workers", {"one": time.time() * 1000})
    with pytest.raises(OperatorError, match="running"):
        await restore(settings, FILE, replace=True)
    assert not await redis.exists("uchast:new")
    await redis.zadd("uchast:workers", {"one": time.time() * 1000 - 6000})
    await restore(settings, FILE)
    assert await redis.get("uchast:new") == b"1"


BAD_FILES = {
    "newer": (packed('{"unheard":"of"}', version=2), "newer"),
    "empty": (b"", "damaged"),
    "text": (b"BOT_TOKEN=1", "damaged"),
    "another archive": (gzip.compress(BINARY), "damaged"),
    "cut short": (packed(NEW)[:-5], "damaged"),
    "a wrong checksum": (packed(NEW)[:-8] + bytes(4) + packed(NEW)[-4:], "damaged"),
    "a line lost": (packed(NEW, keys=2), "damaged"),
    "a key twice": (packed(NEW, NEW), "damaged"),
    "a foreign key": (packed(NEW, entry(b"another:program", "string", b"1")), "damaged"),
    "half a pair": (packed(NEW, entry(b"uchast:h", "hash", b"field")), "damaged"),
    "a word for a score": (packed(NEW, entry(b"uchast:z", "zset", b"high", b"one")), "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), BAD_FILES.values(), ids=BAD_FILES)
async def test_a_bad_file_changes_nothing(external, content, cause):
    settings, redis = external
    FILE.write_bytes(content)
    await redis.set("uchast:old", 1)
    with pytest.raises(OperatorError, match=cause):
        await restore(settings, FILE, replace=True)
    assert await redis.keys() == [b"uchast:old"]


async def test_a_redis_too_small_for_the_backup_keeps_what_it_had(external):
    settings, redis = external
    FILE.write_bytes(packed(*(entry(b"uchast:%d" % n, "string", bytes(100_000)) for n in range(50))))
    await redis.set("uchast:old", 1)
    await redis.config_set("maxmemory", "3mb")
    with pytest.raises(OperatorError, match="OutOfMemory"):
        await restore(settings, FILE, replace=True)
    assert await redis.keys() == [b"uchast:old"]


async def test_a_backup_overwrites_only_an_older_backup_and_never_with_nothing(external):
    settings, redis = external
    FILE.write_bytes(older := packed(NEW))
    with pytest.raises(OperatorError, match="no Uchast data"):
        await backup(settings, FILE)
    assert FILE.read_bytes() == older
    await redis.mset({"uchast:a": 1, "uchast:b": 2})
    assert "2 keys" in await backup(settings, FILE)
    assert FILE.read_bytes() != older
    Path("notes").write_text("mine")
    with pytest.raises(OperatorError, match="not an Uchast backup"):
        await backup(settings, Path("notes"))
    assert Path("notes").read_text() == "mine"
