"""Making a move, and storing all that follows from it."""

import time
import zlib

from bot.exchange import Exchange
from bot.games import GAMES, group_view
from bot.play.recap import post_recap
from bot.play.telling import tell
from bot.storage import formats, tables
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui.actions import RollAgain
from bot.ui.menu import board
from bot.ui.view import Screen
from rules.core.engine import Outcome, Play, apply, awaited
from rules.core.refusal import Refusal, Refused
from rules.core.scenes import SceneClosed, SceneOpened
from rules.core.table import AnyTable, Entry


async def play(
    exchange: Exchange, move: Play, *, then: Screen | None = None, again: RollAgain | None = None
) -> Outcome:
    table = exchange.seat().table
    outcome = apply(GAMES[table.game].game, table, exchange.actor, move, exchange.services.dice)
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    await publish(exchange, outcome, then=then, again=again)
    return outcome


async def publish(
    exchange: Exchange, outcome: Outcome, *, then: Screen | None = None, again: RollAgain | None = None
) -> None:
    was, table, commit, now = exchange.seat(), outcome.table, exchange.commit, int(time.time())
    if not exchange.private:
        exchange.language = table.language
    fields = {"gm_seen": now} if exchange.actor.id in table.gms else {}
    entry = Entry(now, outcome.events, outcome.throws)
    for event in outcome.events:
        if isinstance(event, SceneClosed):
            await post_recap(exchange, event.scene, entry)
    await tell(exchange, outcome, then, again)
    if outcome.events:
        tables.record(commit, table.id, [formats.dump(entry)])
        _set_reminder(exchange, was, table, now)
        fields |= _refresh_board(exchange, was, outcome)
    tables.save(commit, was, table, **fields)
    await _point_private_chats(exchange, was, table)


def _refresh_board(exchange: Exchange, was: TableRecord, outcome: Outcome) -> dict[str, int]:
    table, place = outcome.table, was.place
    new_scene = bool(was.board) and any(isinstance(event, SceneOpened) for event in outcome.events)
    if table.state is was.table.state and table.language == was.table.language and was.board_sum:
        return {}
    page = board(group_view(table))
    letter = OutgoingMessage("sendMessage", place.chat, place.thread, page.text(), page.markup())
    checksum = zlib.crc32((letter.text + letter.markup).encode())
    if checksum == was.board_sum and not new_scene:
        return {}
    exchange.commit.merge("later", letter, f"board:{table.id}")
    if not new_scene:
        return {"board_sum": checksum}
    exchange.commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=was.board))
    return {"board_sum": checksum, "board": 0}


def _set_reminder(exchange: Exchange, was: TableRecord, table: AnyTable, now: int) -> None:
    """A note or a stray /roll leaves the wait as it was: it neither puts a reminder off nor repeats it."""
    before = was.table
    if (
        was.version
        and table.state == before.state
        and table.remind_after_minutes == before.remind_after_minutes
    ):
        return
    if table.remind_after_minutes and awaited(GAMES[table.game].game, table):
        exchange.commit.write("ZADD", "reminders", now + 60 * table.remind_after_minutes, table.id)
    elif before.remind_after_minutes:
        exchange.commit.write("ZREM", "reminders", table.id)


async def _point_private_chats(exchange: Exchange, was: TableRecord, table: AnyTable) -> None:
    """A new seat turns a private chat to this table, but never away from one that its owner runs."""
    actor = exchange.actor.id
    if not was.version or (actor in table.gms and actor not in was.table.gms):
        tables.act_on(exchange.commit, actor, table.id)
        return
    for user in (table.members.keys() - was.table.members.keys()) | (set(table.gms) - set(was.table.gms)):
        current = (await exchange.services.tables.find(Place(user))).record
        if not current or user not in current.table.gms:
            tables.act_on(exchange.commit, user, table.id)
