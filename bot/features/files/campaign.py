"""A whole campaign as versioned JSON, less its live seeds."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from bot.features.files.campaign_check import check_entry, check_table
from bot.games import GAMES
from bot.operations.decoding import decode
from bot.storage import formats
from rules.core.data import Frozen, changed
from rules.core.dice import Seal
from rules.core.events import Event
from rules.core.refusal import Refused, refuse
from rules.core.table import AnyTable, Entry, readable

# The most that a bot may download from Telegram.
LARGEST_FILE = 20 * 1024 * 1024
DEEPEST = 20
_KIND = "uchast campaign"
_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")


class _Head(Frozen):
    kind: str = ""
    format: int = 0


class _File(Frozen):
    table: dict[str, Any]
    journal: list[msgspec.Raw]


class Campaign(Frozen):
    table: AnyTable
    # In their stored form.
    entries: list[bytes]


async def write_campaign(table: AnyTable, journal: AsyncIterator[tuple[int, Entry[Event]]]) -> bytes:
    public = changed(table, seal=Seal(""), hidden_seal=Seal(""), undoable=())
    entries = [
        msgspec.json.encode(changed(entry, events=readable(table, number, entry)))
        async for number, entry in journal
    ]
    return b'{"kind": "%s", "format": %d,\n"table": %s,\n"journal": [\n%s\n]}\n' % (
        _KIND.encode(),
        formats.FORMAT,
        msgspec.json.format(msgspec.json.encode(public), indent=1),
        b",\n".join(entries),
    )


async def read_campaign(data: bytes) -> Campaign:
    """Checks all of it, and refuses with the place and the cause."""
    data = decode(data).encode(errors="replace")
    if await asyncio.to_thread(_too_deep, data):
        refuse("file.too_deep", limit=DEEPEST)
    with _reading("$", data):
        head = msgspec.json.decode(data, type=_Head)
        if head.kind != _KIND or head.format < 1:
            refuse("file.not_a_campaign")
        if head.format > formats.FORMAT:
            refuse("newer_format")
        file = msgspec.json.decode(data, type=_File)
    with _reading("$.table"):
        if (game := str(file.table.get("game"))) not in GAMES:
            refuse("file.unknown_game", game=game[:40])
        table = formats.upgrade(GAMES[game].game, "table", head.format, file.table)
        # JSON has numbers too large to store.
        formats.dump(table)
        check_table(table, len(file.journal))
    entries = []
    for number, raw in enumerate(file.journal):
        with _reading(f"$.journal[{number}]"):
            entry = formats.upgrade(GAMES[table.game].game, "entry", head.format, msgspec.json.decode(raw))
            check_entry(table, entry)
            entries.append(formats.dump(entry))
        if number % 20 == 0:
            await asyncio.sleep(0)
    return Campaign(table, entries)


def _too_deep(data: bytes) -> bool:
    # A line at a time, as one pass over a large file would hold up every other table.
    bare = b"".join(_STRING.sub(b"", line) for line in data.splitlines())
    brackets = bare.translate(_ONE_KIND, _NOT_BRACKETS)
    depth = 0
    for bracket in brackets:
        depth += 1 if bracket == ord("[") else -1
        if depth > DEEPEST:
            return True
    return False


@contextmanager
def _reading(place: str, source: bytes = b"") -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        refuse("file.bad_value", place=place + path.rstrip("`")[:80], cause=cause[:120])
    except msgspec.DecodeError as error:
        byte = re.search(r"byte (\d+)", str(error))
        refuse("file.bad_json", line=source.count(b"\n", 0, int(byte[1]) if byte else len(source)) + 1)
    except Refused:
        raise
    except (LookupError, ValueError, TypeError, ArithmeticError, OSError):
        refuse("file.inconsistent", place=place)
