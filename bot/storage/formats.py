"""The stored form of tables and journals, its version, and the way up from older ones."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, Union

import msgspec

from bot.errors import OperatorError
from bot.storage.connection import PREFIX
from bot.storage.script import Script
from rules.core.engine import AnyGame
from rules.core.events import Event
from rules.core.mechanics import kinds
from rules.core.table import Entry, Table

FORMAT = 2

Part = Literal["table", "state", "entry"]


def _to_format_2(part: Part, plain: Any) -> Any:
    """A house rule that is not stored is the one of format 1, so the table needs only to hear of the new."""
    return plain | {"behind_the_times": True} if part == "table" else plain


# UPGRADES[n] turns one part of a game's data from format n into n + 1, as plain dicts and lists.
# Stored values and exported files each carry their format, and pass through here when they are read.
UPGRADES: dict[int, Callable[[Part, Any], Any]] = {1: _to_format_2}

_encode = msgspec.msgpack.Encoder().encode


class NewerFormat(Exception):
    pass


@cache
def shape(game: AnyGame, part: Part) -> Any:
    state = type(game.start)
    if part == "entry":
        return Entry[Union[kinds(Event, game)]]  # type: ignore[misc]  # noqa: UP007
    return Table[state] if part == "table" else state  # type: ignore[valid-type]


def dump(value: object) -> bytes:
    return bytes([FORMAT]) + _encode(value)


def load(game: AnyGame, part: Part, stored: bytes) -> Any:
    if stored[0] > FORMAT:
        raise NewerFormat
    if stored[0] == FORMAT:
        return _decoder(game, part).decode(memoryview(stored)[1:])
    return upgrade(game, part, stored[0], msgspec.msgpack.decode(stored[1:]))


def upgrade(game: AnyGame, part: Part, version: int, plain: Any) -> Any:
    for step in range(version, FORMAT):
        plain = UPGRADES[step](part, plain)
    return msgspec.convert(plain, shape(game, part), str_keys=True)


async def check_format(script: Script) -> None:
    """Keeps an older bot off a Redis that a newer one has written to."""
    stored = int(await script.command("GET", PREFIX + "format") or 0)
    if stored > FORMAT:
        raise OperatorError(
            f"The stored data is in format {stored}, and this version reads up to {FORMAT}. "
            "Nothing was changed. Upgrade Uchast, or restore a backup made by this version."
        )
    if stored < FORMAT:
        await script.command("SET", PREFIX + "format", FORMAT)


@cache
def _decoder(game: AnyGame, part: Part) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(shape(game, part))
