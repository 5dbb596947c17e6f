"""Slow games: one nudge for whoever the table is waiting for."""

import time

from bot.play.services import Services
from bot.storage.commit import Commit
from bot.storage.formats import NewerFormat
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import TableRecord
from bot.ui.reply import card_keyboard
from bot.ui.texts import mention
from bot.ui.view import group_view
from bot.ui.waiting import present_question
from rules.core import AnyTable
from rules.core.engine import AnyGame, awaited


def set_reminder(commit: Commit, game: AnyGame, was: TableRecord, table: AnyTable, now: int) -> None:
    """A note or a stray /roll leaves the wait as it was: it neither puts a reminder off nor repeats it."""
    before = was.table
    if not (table.remind_after_minutes or before.remind_after_minutes):
        return
    if was.version and (table.state, table.remind_after_minutes) == (
        before.state,
        before.remind_after_minutes,
    ):
        return
    if table.remind_after_minutes and awaited(game, table):
        commit.write("ZADD", "reminders", now + 60 * table.remind_after_minutes, table.id)
    else:
        commit.write("ZREM", "reminders", table.id)


async def remind(services: Services, table_id: str) -> None:
    try:
        stored = await services.tables.get(table_id)
    except NewerFormat:
        return
    # Read after the table: another process that got there first has changed one or the other.
    due = await services.tables.reminder_due(table_id)
    if due is None or due > time.time():
        return
    commit = Commit()
    commit.write("ZREM", "reminders", table_id)
    if stored:
        table, place = stored.table, stored.place
        commit.expect(f"table:{table_id}", "version", stored.version)
        commit.write("HINCRBY", f"table:{table_id}", "version", 1)
        view = group_view(services.registry, table)
        if names := [mention(user, table.members[user]) for user in awaited(view.game, table)]:
            text, markup = (
                view.t("reminder", names=names),
                card_keyboard(view.registry, [view.to("button.waiting", present_question())], table),
            )
            commit.post(OutgoingMessage("sendMessage", place.chat, place.thread, text, markup))
    services.sender.deliver((await commit.make(services.store, services.budget)).mail)
