"""Slow games: one nudge for whoever the table is waiting for."""

import time

from bot.games import group_view
from bot.services import Services
from bot.storage.commit import Commit
from bot.storage.formats import NewerFormat
from bot.storage.outbox import OutgoingMessage
from bot.ui.menu import Menu
from bot.ui.page import Page
from bot.ui.texts import mention
from rules.core.engine import awaited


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
        view = group_view(table)
        if names := [mention(user, table.members[user]) for user in awaited(view.presenter.game, table)]:
            page = Page([view.t("reminder", names=names)], [[view.to("button.menu", Menu())]])
            commit.post(OutgoingMessage("sendMessage", place.chat, place.thread, page.text(), page.markup()))
    services.sender.deliver((await commit.make(services.script, services.budget)).mail)
