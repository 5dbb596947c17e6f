"""The stored form of tables and journals, its version, and the way up from older ones."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, Literal, Union, get_args

import msgspec
from msgspec import Raw, structs

from bot.errors import OperatorError
from bot.storage.connection import PREFIX
from bot.storage.store import Store
from rules.core import Event, changed
from rules.core.data import Bulky
from rules.core.engine import AnyGame
from rules.core.mechanics import kinds
from rules.core.table import Entry, State, Table

FORMAT = 3
_BULKY_KEPT = 64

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


@cache
def shape(game: AnyGame, part: Part) -> Any:
    state = type(game.start)
    if part == "entry":
        return Entry[Union[kinds(Event, game)]]  # type: ignore[misc]  # noqa: UP007
    return Table[state] if part == "table" else state  # type: ignore[valid-type]


def dump(value: object) -> bytes:
    if isinstance(value, Table):
        value = changed(value, state=_packed(value.state))
    return bytes([FORMAT]) + _encode(_packed(value) if isinstance(value, State) else value)


def load(game: AnyGame, part: Part, stored: bytes) -> Any:
    if stored[0] > FORMAT:
        raise NewerFormat
    if stored[0] == FORMAT:
        value = _decoder(game, part).decode(memoryview(stored)[1:])
        if part == "table":
            return changed(value, state=_unpacked(type(game.start), value.state))
        return _unpacked(type(game.start), value) if part == "state" else value
    return upgrade(game, part, stored[0], msgspec.msgpack.decode(stored[1:]))


def upgrade(game: AnyGame, part: Part, version: int, plain: Any) -> Any:
    for older in range(version, FORMAT):
        for step in UPGRADES[older]:
            step(game, part, plain)
    return msgspec.convert(plain, shape(game, part), str_keys=True)


def prepare(game: AnyGame) -> None:
    for part in get_args(Part):
        _decoder(game, part)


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
def _bulky(kind: type) -> dict[str, Bulky]:
    """Those fields, with their defaults."""
    return {one.name: one.default for one in structs.fields(kind) if isinstance(one.default, Bulky)}


@cache
def _decoder(game: AnyGame, part: Part) -> msgspec.msgpack.Decoder[Any]:
    """It leaves a state's bulky fields as bytes."""
    state: type = type(game.start)
    unread = [(name, Raw, Raw(default.packed)) for name, default in _bulky(state).items()]
    if part == "entry" or not unread:
        return msgspec.msgpack.Decoder(shape(game, part))
    kind = msgspec.defstruct(state.__name__, unread, bases=(state,), kw_only=True)
    return msgspec.msgpack.Decoder(Table[kind] if part == "table" else kind)  # type: ignore[valid-type]


def _packed(state: State) -> State:
    return changed(state, **{name: Raw(getattr(state, name).packed) for name in _bulky(type(state))})


def _unpacked(kind: type[State], state: State) -> State:
    if type(state) is kind:
        return state
    fields = structs.asdict(state)
    for name, default in _bulky(kind).items():
        fields[name] = _read(type(default), bytes(fields[name]))
    return kind(**fields)


@lru_cache(_BULKY_KEPT)
def _read(kind: type[Bulky], packed: bytes) -> Bulky:
    return msgspec.msgpack.decode(packed, type=kind)
