"""Plays one long campaign, and seats copies of its positions so that thousands of tables need no playing."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec

from benchmarks.party import CARDS_IN_SIGHT, NAMES, Party, Tally
from benchmarks.stand import Stand
from benchmarks.traffic import SCENE_MOVES, is_board_refresh, writes_in
from bot.app import REGISTRY
from bot.features.tables.opening import new_table_id
from bot.practice import Message
from bot.storage import formats
from bot.storage.connection import PREFIX
from rules.core.table import AnyTable

_COPIES_AT_ONCE = 100
_WEIGHED_MOVES = 50


@dataclass(frozen=True)
class Position:
    """A table between two moves: what Redis holds, and what its people see."""

    table: AnyTable
    users: list[int]
    record: dict[bytes, bytes]
    journal: list[bytes]
    journal_pages: list[bytes]
    undo: dict[bytes, bytes]
    messages: list[Message]


@dataclass(frozen=True)
class Campaign:
    tally: Tally
    # Each late position has ten times the moves of its early one.
    early: list[Position]
    late: list[Position]
    # After each of the last moves, as it rises and falls between packings.
    redis_bytes: list[int]
    fight_rolls: int
    fight_writes: Counter[str]


async def play_campaign(stand: Stand, game: str, moves: int) -> Campaign:
    """Needs a Redis to itself, as all that it leaves there is charged to the table."""
    party, tally, calls = await Party.gather(stand, game), Tally(), stand.telegram.calls
    party.glance = 0.005
    early = range(moves // 10, moves // 50, -2)
    late = [10 * number for number in early]
    positions: dict[int, Position] = {}
    sizes = []
    rolls, writes = 0, Counter[str]()
    for number in range(1, moves + 1):
        was = party.table
        calls.clear()
        await party.move(tally, end_scene=number % SCENE_MOVES == 0)
        if was.state.fight and party.table.state.scene == was.state.scene:
            rolls += _dice_used(party.table) > _dice_used(was)
            in_group = (call for call in writes_in(calls) if call.chat_id == party.chat.id)
            writes.update(call.method for call in in_group if not (call.ephemeral or is_board_refresh(call)))
        if number in early or number in late:
            positions[number] = await _position(party)
        if number > moves - _WEIGHED_MOVES:
            keys = await stand.redis.keys()
            sizes.append(sum([await stand.redis.memory_usage(key, samples=0) or 0 for key in keys]))
    return Campaign(tally, [positions[n] for n in early], [positions[n] for n in late], sizes, rolls, writes)


async def seat_copies(stand: Stand, positions: list[Position], count: int) -> list[Party]:
    parties, writes = [], stand.redis.pipeline(transaction=False)
    for number in range(count):
        parties.append(_seat_copy(stand, positions[number % len(positions)], writes))
        if number % _COPIES_AT_ONCE == 0:
            await writes.execute()
    await writes.execute()
    return parties


def _dice_used(table: AnyTable) -> int:
    return table.seal.used + table.hidden_seal.used


async def _position(party: Party) -> Position:
    redis, table = party.stand.redis, party.table
    undo = await redis.hgetall(f"{PREFIX}undo:{table.id}")
    return Position(
        table,
        [user.id for user in party.people],
        await redis.hgetall(f"{PREFIX}table:{table.id}"),
        await redis.lrange(f"{PREFIX}journal:{table.id}", 0, -1),
        await redis.lrange(f"{PREFIX}journal_pages:{table.id}", 0, -1),
        undo,
        [dataclasses.replace(message) for message in party.in_sight(CARDS_IN_SIGHT)],
    )


def _seat_copy(stand: Stand, position: Position, writes: Any) -> Party:
    """The copy has its own id, chat and people. Its past, which is never undone, names the original's."""
    telegram, table_id = stand.telegram, new_table_id()
    people = [telegram.user(name) for name in NAMES]
    chat = telegram.group(position.table.title, *people)
    old_id, new_id = position.table.id.encode(), table_id.encode()
    data = position.record[b"data"].replace(
        msgspec.msgpack.encode(position.table.id), msgspec.msgpack.encode(table_id)
    )
    # Through stand-ins, as one person's new id may be another's old one.
    swaps = [
        *((old, -old) for old in position.users),
        *((-old, user.id) for old, user in zip(position.users, people, strict=True)),
    ]
    for old, new in swaps:
        data = data.replace(msgspec.msgpack.encode(old), msgspec.msgpack.encode(new))
    for user in people:
        user.started = True
        writes.sadd(f"{PREFIX}seats:{user.id}", table_id)
        writes.hset(f"{PREFIX}chat:{user.id}", "0", table_id)
    writes.hset(f"{PREFIX}chat:{chat.id}", "0", table_id)
    writes.hset(f"{PREFIX}table:{table_id}", mapping=position.record | {b"data": data, b"chat": chat.id})
    writes.rpush(f"{PREFIX}journal:{table_id}", *position.journal)
    if position.journal_pages:
        writes.rpush(f"{PREFIX}journal_pages:{table_id}", *position.journal_pages)
    writes.hset(f"{PREFIX}undo:{table_id}", mapping=position.undo)
    for message in sorted(position.messages, key=lambda message: message.id):
        markup = msgspec.json.decode(msgspec.json.encode(message.markup).replace(old_id, new_id))
        chat.by_id[message.id] = dataclasses.replace(message, chat_id=chat.id, markup=markup)
        chat.last_id = message.id
    table = formats.load(REGISTRY.games[position.table.game], "table", data)
    return Party(stand, chat, people, table, int(position.record[b"board"]))
