"""Everything the bot has stored, as a file that any Redis or Valkey can take.

The file is gzipped JSON lines: a header, then one line a key, with keys and values in base64.
"""

import gzip
import math
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from redis import exceptions

from bot.errors import OperatorError
from bot.settings import Settings
from bot.storage.connection import PREFIX, is_in_use, open_redis

_FORMAT = "uchast-backup"
_VERSION = 1
_WORKERS = f"{PREFIX}workers".encode()
_WRITE = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}

# One script is one instant, so no move is caught half made.
_SNAPSHOT = """
local prefix, left_out = unpack(ARGV)
local read = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key)
    local items = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for i = 1, #items, 2 do items[i], items[i + 1] = items[i + 1], items[i] end
    return items
  end,
}
local found, seen, cursor = {}, {[left_out] = true}, '0'
repeat
  local page = redis.call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 1000)
  cursor = page[1]
  for _, key in ipairs(page[2]) do
    if not seen[key] then
      seen[key] = true
      local kind = redis.call('TYPE', key).ok
      found[#found + 1] = {key, kind, read[kind] and read[kind](key) or {}, redis.call('PEXPIRETIME', key)}
    end
  end
until cursor == '0'
return found
"""


class _Stamp(msgspec.Struct):
    """The part of the header that every version keeps."""

    format: str
    version: int


class _Header(_Stamp):
    keys: int


class _Entry(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    key: bytes
    type: Literal["string", "hash", "list", "set", "zset"]
    items: list[bytes]  # as the type's write command takes them
    expires_at_ms: Annotated[int, msgspec.Meta(gt=0, lt=2**53)] | None = None


async def backup(settings: Settings, file: Path) -> str:
    with _file_errors(f"write {file}"):
        target = Path(os.path.realpath(file))
        replacing = target.exists() and not (target.is_file() and target.stat().st_size == 0)
        if replacing and not _is_backup(target):
            raise OperatorError(f"{file} exists and is not an Uchast backup. Name a new file.")
    async with open_redis(settings, share=True) as redis:
        with _redis_errors("No backup was made"):
            rows = await redis.register_script(_SNAPSHOT)(args=(PREFIX, _WORKERS))
    if replacing and not rows:
        raise OperatorError(
            f"Redis holds no Uchast data, so {file} was left as it is. Check DATA_DIR and REDIS_URL."
        )
    with _file_errors(f"write {file}"):
        _write(target, [_entry(*row) for row in rows])
    return f"Saved {len(rows)} keys to {file}." + ("" if rows else " Redis holds no Uchast data yet.")


async def restore(settings: Settings, file: Path, *, replace: bool = False) -> str:
    with _file_errors(f"read {file}"):
        entries = _read(file)
    async with open_redis(settings) as redis, redis.pipeline() as change:
        with _redis_errors("The restore was not confirmed"):
            await change.watch(_WORKERS)
            if await is_in_use(redis):
                raise OperatorError("A bot is running on this Redis. Stop it, wait 5 seconds and try again.")
            held = {key async for key in redis.scan_iter(f"{PREFIX}*", count=1000)} - {_WORKERS}
            if held and not replace:
                raise OperatorError(
                    "Redis already holds Uchast data. Back it up, then add --replace to overwrite it."
                )
            change.multi()  # type: ignore[no-untyped-call]
            for key in held:
                change.delete(key)
            for entry in entries:
                change.execute_command(_WRITE[entry.type], entry.key, *entry.items)
                if entry.expires_at_ms:
                    change.pexpireat(entry.key, entry.expires_at_ms)
            await change.execute()
    return f"Restored {len(entries)} keys from {file}."


def _entry(key: bytes, kind: bytes, items: list[bytes], expires_at_ms: int) -> _Entry:
    name: Any = kind.decode()
    if name not in _WRITE:
        raise OperatorError(f"The key {key!r} is a {name}, which Uchast never stores. Move it, then back up.")
    return _Entry(key, name, items, expires_at_ms if expires_at_ms > 0 else None)


def _write(file: Path, entries: list[_Entry]) -> None:
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".uchast-backup-")  # readable by its owner alone
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.GzipFile("", "wb", 6, raw) as packed:
                for line in _Header(_FORMAT, _VERSION, len(entries)), *entries:
                    packed.write(msgspec.json.encode(line) + b"\n")
            raw.flush()
            os.fsync(handle)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, ValueError)


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    with suppress(*_DAMAGE), gzip.open(file) as lines:
        return msgspec.json.decode(lines.readline(1024), type=_Stamp).format == _FORMAT
    return False


def _read(file: Path) -> list[_Entry]:
    damaged = OperatorError(f"{file} is damaged or is not an Uchast backup. Nothing was changed.")
    try:
        with gzip.open(file) as lines:
            first = lines.readline(1024)
            stamp = msgspec.json.decode(first, type=_Stamp)
            if stamp.format != _FORMAT or stamp.version < 1:
                raise damaged
            if stamp.version > _VERSION:
                raise OperatorError(f"{file} was made by a newer Uchast. Upgrade, then restore it.")
            header = msgspec.json.decode(first, type=_Header)
            entries = [msgspec.json.decode(line, type=_Entry) for line in lines]
        distinct = len({entry.key for entry in entries})
        if not (header.keys == len(entries) == distinct and all(map(_is_sound, entries))):
            raise damaged
    except _DAMAGE:
        raise damaged from None
    return entries


def _is_sound(entry: _Entry) -> bool:
    """Redis does not undo a transaction when one of its commands fails, so none may."""
    count = len(entry.items)
    if not entry.key.startswith(PREFIX.encode()) or entry.key == _WORKERS or count == 0:
        return False
    if entry.type == "zset":
        scores = [float(score) for score in entry.items[::2]]
        entry.items[::2] = [repr(score).encode() for score in scores]
        return count % 2 == 0 and not any(map(math.isnan, scores))
    return {"string": count == 1, "hash": count % 2 == 0}.get(entry.type, True)


@contextmanager
def _file_errors(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OperatorError(f"Cannot {action}: {error.strerror}. Nothing was changed.") from None


@contextmanager
def _redis_errors(outcome: str) -> Iterator[None]:
    try:
        yield
    except exceptions.RedisError as error:
        # Only the type: redis-py quotes the command, and with it the data.
        raise OperatorError(
            f"{outcome}: Redis gave {type(error).__name__}. Run `uchast doctor`, then try again."
        ) from None
