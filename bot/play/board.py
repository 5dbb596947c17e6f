"""Keeping a table's board up to date, with the writes that its results leave."""

import zlib

from bot.storage.commit import Commit
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import TableRecord
from bot.ui.board import board
from bot.ui.catalog import Catalog
from bot.ui.reply import card_keyboard
from rules.core.engine import Outcome
from rules.core.scenes import SceneOpened


def refresh_board(commit: Commit, catalog: Catalog, was: TableRecord, outcome: Outcome) -> dict[str, int]:
    """Returns the fields of the table's record that have changed."""
    table, place = outcome.table, was.place
    new_scene = (
        bool(was.board) and not table.narrated and any(isinstance(e, SceneOpened) for e in outcome.events)
    )
    if table.state is was.table.state and table.language == was.table.language and was.board_sum:
        return {}
    page = board(catalog.group_view(table))
    message = OutgoingMessage(
        "sendMessage", place.chat, place.thread, page.text(), card_keyboard(page.buttons, table)
    )
    checksum = zlib.crc32((message.text + message.markup).encode())
    if checksum == was.board_sum and not new_scene:
        return {}
    commit.merge("later", message, f"board:{table.id}")
    if not new_scene:
        return {"board_sum": checksum}
    commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=was.board))
    return {"board_sum": checksum, "board": 0}
