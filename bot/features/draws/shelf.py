"""The random tables within a person's reach: the table's own, and `locales/<language>/tables/<game>.md`."""

from functools import cache
from typing import NamedTuple

from bot.features.papers.lots import tables_of
from bot.language.locales import LOCALES
from bot.language.markdown import rows_of
from bot.play.request import Request
from rules.core import changed
from rules.core.papers import RandomTable

# In the order of each game's file.
_STOCK = ("names", "jobs", "places", "complications")


class Shelved(NamedTuple):
    # 0 for a stock one.
    paper: int
    number: int
    table: RandomTable


@cache
def stock_tables(language: str, game: str) -> dict[str, RandomTable]:
    path = LOCALES / language / "tables" / f"{game}.md"
    if not path.exists():
        return {}
    tables = tables_of(rows_of(path.read_text(encoding="utf-8")), game)
    return {key: changed(table, key=key) for key, table in zip(_STOCK, tables, strict=True)}


async def within_reach(req: Request) -> list[Shelved]:
    """A table's own are its GM's, and come first, so that one takes the place of its stock namesake."""
    view, found = req.view, []
    for paper in view.story.papers.all if view.by_gm or view.table.narrated else ():
        tables = (await req.tables.papers.get(view.table.id, paper.key)).tables if paper.tables else ()
        found += [Shelved(paper.id, n, changed(one, key=f"{paper.id}.{n}")) for n, one in enumerate(tables)]
    stock = stock_tables(view.table.language, view.table.game).values()
    return found + [Shelved(0, n, one) for n, one in enumerate(stock)]
