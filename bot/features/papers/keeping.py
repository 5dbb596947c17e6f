"""Storing what a file says, for the move that will name it."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from bot.features.papers.lots import tables_of
from bot.features.papers.sections import sections_of
from bot.language.markdown import Row, rows_of
from bot.language.words import words
from bot.play.request import Request
from bot.storage.papers import pack
from bot.ui import short
from rules.core import AnyMove, changed, limits
from rules.core.papers import Contents, put_paper
from rules.core.things import Paper, PaperKind


async def keep(req: Request, kind: PaperKind, title: str, contents: Contents) -> Paper:
    """What neither the table nor its undo names any more makes way for it."""
    table, packed = req.require_table().table, await asyncio.to_thread(pack, contents)
    states = [table.state, *[await req.tables.before_move(table, number) for number in table.undoable]]
    needed = {paper.key for state in states if state for paper in state.story.papers.all}
    await req.records.keep_papers(table.id, {packed.key: packed.data}, needed)
    return contents.paper(kind, title, packed.key)


async def keep_game(req: Request, title: str, markdown: str) -> Callable[[AnyMove], None]:
    """A game's file is its rulebook, and its sections headed «Таблица: …» are its random tables."""
    title = short(title, limits.NAME)

    def read() -> Contents:
        rows = rows_of(markdown)
        tables = tables_of(list(_parted(rows, True)), title, all_columns=True)
        return changed(sections_of(list(_parted(rows, False)), title), tables=tables)

    paper = await keep(req, "game", title, await asyncio.to_thread(read))
    return lambda move: put_paper(move, paper)


def _parted(rows: Sequence[Row], tables: bool) -> Iterator[Row]:
    """The players search the rules, and must not find the GM's tables there."""
    level = 0
    for row in rows:
        if row.level and not 0 < level < row.level:
            word, colon, _ = row.text.partition(":")
            level = row.level if colon and limits.fold(word) in words("words.draw.table") else 0
        if bool(level) == tables:
            yield row
