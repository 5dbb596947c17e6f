"""The stored form of tables and journals, its version, and the way up from older ones."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, Literal, Union

import msgspec
from msgspec import Raw, structs

from bot.errors import OperatorError
from bot.storage.connection import PREFIX
from bot.storage.store import Store
from rules.core import Event, changed
from rules.core.engine import AnyGame
from rules.core.mechanics import kinds
from rules.core.table import Entry, Table
from rules.custom.state import Custom
from rules.custom.system import System

FORMAT = 3
_SYSTEMS_KEPT = 64

Part = Literal["table", "state", "entry"]


def _games_own(version: int, game: AnyGame, part: Part, plain: Any) -> None:
    state = plain["state"] if part == "table" else plain if part == "state" else None
    game.upgrade(version, state, plain["events"] if part == "entry" else [])


def _without_rulings(_: AnyGame, part: Part, plain: Any) -> None:
    """Format 2 told a table of format 1, once, that there were new house rules."""
    plain.pop("behind_the_times", None)
    if part == "entry":
        plain["events"] = [event for event in plain["events"] if event["is"] != "RulingsOffered"]


def _without_passages(_: AnyGame, part: Part, plain: Any) -> None:
    """Format 2 counted the GM's narration, to make it a step for undo."""
    state = plain["state"] if part == "table" else plain
    state.get("story", {}).get("declarations", {}).pop("passages", None)


# UPGRADES[n] brings one part of a game's data from format n to n + 1, in place, as plain dicts and lists.
# Stored values and exported files each carry their format, and pass through here when they are read.
# The wiring adds the steps that need more than storage knows.
UPGRADES: dict[int, list[Callable[[AnyGame, Part, Any], None]]] = {
    1: [],
    2: [_without_rulings, _without_passages, partial(_games_own, 2)],
}

_encode = msgspec.msgpack.Encoder().encode


class NewerFormat(Exception):
    pass


class _Unread(Custom, kw_only=True):
    """A game's rules are long and seldom changed, so a move takes them from a cache and puts back bytes."""

    system: Raw = Raw(System().packed)  # type: ignore[assignment]


@cache
def shape(game: AnyGame, part: Part) -> Any:
    state = type(game.start)
    if part == "entry":
        return Entry[Union[kinds(Event, game)]]  # type: ignore[misc]  # noqa: UP007
    return Table[state] if part == "table" else state  # type: ignore[valid-type]


def dump(value: object) -> bytes:
    if isinstance(value, Table):
        value = changed(value, state=_packed(value.state))
    return bytes([FORMAT]) + _encode(_packed(value))


def load(game: AnyGame, part: Part, stored: bytes) -> Any:
    if stored[0] > FORMAT:
        raise NewerFormat
    if stored[0] == FORMAT:
        value = _decoder(game, part).decode(memoryview(stored)[1:])
        return changed(value, state=_unpacked(value.state)) if part == "table" else _unpacked(value)
    return upgrade(game, part, stored[0], msgspec.msgpack.decode(stored[1:]))


def upgrade(game: AnyGame, part: Part, version: int, plain: Any) -> Any:
    for older in range(version, FORMAT):
        for step in UPGRADES[older]:
            step(game, part, plain)
    return msgspec.convert(plain, shape(game, part), str_keys=True)


async def check_format(store: Store) -> None:
    """Keeps an older bot off a Redis that a newer one has written to."""
    stored = int(await store.command("GET", PREFIX + "format") or 0)
    if stored > FORMAT:
        raise OperatorError(
            f"The stored data is in format {stored}, and this version reads up to {FORMAT}. "
            "Nothing was changed. Upgrade Uchast, or restore a backup made by this version."
        )
    if stored < FORMAT:
        await store.command("SET", PREFIX + "format", FORMAT)


@cache
def _decoder(game: AnyGame, part: Part) -> msgspec.msgpack.Decoder[Any]:
    unread = {"table": Table[_Unread], "state": _Unread} if isinstance(game.start, Custom) else {}
    return msgspec.msgpack.Decoder(unread.get(part) or shape(game, part))


def _packed(value: object) -> object:
    return changed(value, system=Raw(value.system.packed)) if isinstance(value, Custom) else value


def _unpacked(value: object) -> object:
    if not isinstance(value, _Unread):
        return value
    fields = structs.asdict(value)
    fields["system"] = _read(bytes(value.system))
    return Custom(**fields)


@lru_cache(_SYSTEMS_KEPT)
def _read(packed: bytes) -> System:
    return msgspec.msgpack.decode(packed, type=System)
