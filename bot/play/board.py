"""Keeping a table's board up to date. A move only asks for it: it is drawn when there is a write to spare."""

from bot.storage import formats
from bot.storage.commit import Commit
from bot.storage.outbox import BOARD, OutgoingMessage
from bot.storage.tables import TableRecord
from bot.ui.board import board
from bot.ui.registry import Registry
from bot.ui.reply import card_keyboard
from bot.ui.view import group_view
from rules.core.engine import Outcome
from rules.core.scenes import SceneOpened


def refresh_board(commit: Commit, was: TableRecord, outcome: Outcome) -> dict[str, int]:
    """Returns the fields of the table's record that have changed."""
    table, place = outcome.table, was.place
    # Alone in a private chat it would only push the story off the screen, and the menu shows the same.
    if table.solo:
        return {}
    if table.state == was.table.state and table.language == was.table.language and was.board_sum:
        return {}
    commit.merge("later", OutgoingMessage(BOARD, place.chat, place.thread), f"board:{table.id}")
    if not was.board or table.narrated or not any(isinstance(e, SceneOpened) for e in outcome.events):
        return {}
    commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=was.board))
    return {"board": 0}


def draw_board(registry: Registry, game: str, stored: bytes) -> tuple[str, str]:
    """Its text and its keyboard."""
    table = formats.load(registry.games[game], "table", stored)
    page = board(group_view(registry, table))
    return page.text(), card_keyboard(registry, page.buttons, table)
