"""A file of rules or of random tables: its preview, adding it to the table, and taking it away."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.features.files.kinds import FILE_KIND, FileKind, Sent, text_of
from bot.features.files.sorting import something_else
from bot.features.papers.keeping import keep
from bot.features.papers.lots import tables_of
from bot.features.papers.sections import sections_of, title_of
from bot.features.settings.menu import SETTINGS
from bot.language.markdown import Row, rows_of, with_headings
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined, short
from bot.ui.texts import escape
from rules.core import Frozen, changed, refuse
from rules.core.papers import (
    Contents,
    PaperAdded,
    PaperRemoved,
    RemovePaper,
    add_paper,
    keeper_only,
    replaced_by,
)
from rules.core.refusal import Refused
from rules.core.things import PaperKind

flow = Flow()

_MOST_NAMED = 12
_TERSE = 150
# The most that one word says of a file, however often it stands there.
_ONE_WORD = 0.012
# No guess is as sure as a file's own word.
SUREST_GUESS = 0.9


class Found(Frozen):
    title: str
    sections: int
    tables: int
    # Worded: the first few of them.
    named: tuple[str, ...]
    secrets: int
    # A table has several columns.
    wide: bool
    pictures: int


def share_of(rows: Sequence[Row], key: str) -> float:
    """Of its words, those that a message lists."""
    typed = re.findall(r"[^\W\d_]+", " ".join(row.text[:2000] for row in rows[:3000]).lower())
    counts, total = Counter(typed), max(len(typed), 100)
    return sum(min(counts[word] / total, _ONE_WORD) for word in words(key))


def _like_rules(rows: Sequence[Row]) -> float:
    headings = sum(bool(row.level) for row in with_headings(rows))
    return min(SUREST_GUESS, 0.05 + 12 * share_of(rows, "words.file_has.rules") + headings / 600)


def like_tables(rows: Sequence[Row]) -> float:
    """Notes are full of lists too, but of few items or of long ones."""
    try:
        tables = [table for table in tables_of(rows, "", all_columns=True) if not table.column]
    except Refused:
        return 0.5 * sum(bool(row.depth or row.cells) for row in rows) / len(rows)
    drawn, in_doubt = 0.0, _may_be_notes(rows)
    for table in tables:
        size = sum(len(lot.text) for lot in table.lots)
        terse = (len(table.lots) > 5 or len(tables) == 1) and size < _TERSE * len(table.lots)
        drawn += size * (1 if table.dice else 0 if in_doubt else 1 if terse else 0.5)
    whole = sum(len(row.text) for row in rows if not row.level) or 1
    return SUREST_GUESS * min(1, (1 if in_doubt else 1.4) * drawn / whole) ** 2 or 0.1 * bool(tables)


def _may_be_notes(rows: Sequence[Row]) -> bool:
    """A draw would read them out, so an outline, callouts or paragraphs count only with their dice."""
    body = [row for row in rows if row.text and not (row.level or row.inset)]
    outlined = sum(row.depth > 1 or row.quote == "aside" for row in body)
    sentences = sum(not (row.depth or row.cells) and row.text[-1] in ".!?…»" for row in body)
    return 5 * outlined > len(body) or 2 * sentences > len(body)


def read_paper(kind: PaperKind, text: str, name: str, all_columns: bool = False) -> tuple[str, Contents, int]:
    """Its title, what it says, and how many pictures are left out."""
    rows = rows_of(text)
    title = title_of(rows, name)
    book = sections_of(rows, title) if kind == "rules" else Contents()
    tables = tables_of(rows, title, rolled_only=kind == "rules", all_columns=all_columns)
    if not (book.sections or book.secrets if kind == "rules" else tables):
        refuse("file.empty" if kind == "rules" else "file.no_lists")
    return title, changed(book, tables=tables), sum(row.pictures for row in rows)


async def _take(kind: PaperKind, req: Request, sent: Sent) -> Next:
    return preview_paper(sent, kind)


@flow.action
async def preview_paper(req: Request, sent: Sent, kind: PaperKind, all_columns: bool = False) -> Next:
    if req.table:
        keeper_only(req.view.peek)
    title, contents, pictures = await _read(req, sent, kind, all_columns)
    tables = [table for table in contents.tables if not table.column]
    named = [section.title for section in contents.sections[: _MOST_NAMED + 1]]
    for table in tables[: _MOST_NAMED + 1] if kind == "tables" else ():
        first = table.lots[0]
        example = f"{short(first.text, 80)} {first.secret and '🔒 '}{short(first.secret, 40)}"
        named.append(req.t.plain("paper.table", title=table.title, n=len(table.lots), first=example))
    found = Found(
        title=title,
        sections=len(contents.sections),
        tables=len(tables),
        named=tuple(named),
        secrets=len(contents.secrets)
        if kind == "rules"
        else sum(bool(lot.secret) for one in tables for lot in one.lots),
        wide=kind == "tables" and len(tables) < len(contents.tables),
        pictures=pictures,
    )
    return offer_paper(sent, kind, all_columns, found)


flow.add(FILE_KIND, FileKind("rules", _like_rules, partial(_take, "rules")), 20)
flow.add(FILE_KIND, FileKind("tables", like_tables, partial(_take, "tables")), 30)


@flow.step
def offer_paper(view: AnyView, sent: Sent, kind: PaperKind, all_columns: bool, found: Found) -> Page:
    named = [*map(escape, found.named[:_MOST_NAMED]), *[Html("…")] * (len(found.named) > _MOST_NAMED)]
    if kind == "rules":
        lines = [view.t("paper.rules", title=found.title, n=found.sections, first=joined(named) or "…")]
        lines += [view.t("paper.gms_sections", n=found.secrets)] * bool(found.secrets)
        lines += [view.t("paper.also_tables", n=found.tables)] * bool(found.tables)
    else:
        lines = [view.t("paper.tables", title=found.title, n=found.tables, first=joined(named, "\n"))]
        lines += [view.t("paper.secrets")] * bool(found.secrets)
        lines += [view.t("paper.all_columns" if all_columns else "paper.first_column")] * found.wide
    lines += [view.t("paper.pictures", n=found.pictures)] * bool(found.pictures)
    if not view.table_if_any:
        return Page([*lines, view.t("paper.no_table")], [something_else(view, sent)])
    replaces = replaced_by(view.peek, kind, found.title) and view.t("paper.replaces")
    add = view.to("button.add_paper", take_paper(sent, kind, all_columns))._replace(style="primary")
    label = "button.first_column" if all_columns else "button.all_columns"
    switch = view.to(label, preview_paper(sent, kind, not all_columns)) if found.wide else None
    return Page([*lines, replaces or None], [add, switch, something_else(view, sent)])


@flow.action
async def take_paper(req: Request, sent: Sent, kind: PaperKind, all_columns: bool) -> Next:
    if not req.panel.in_hand or kind == "game":
        refuse("settled")
    keeper_only(req.view.peek)
    title, contents, _ = await _read(req, sent, kind, all_columns)
    return partial(add_paper, await keep(req, kind, title, contents))


async def _read(req: Request, sent: Sent, kind: PaperKind, all_columns: bool) -> tuple[str, Contents, int]:
    return await asyncio.to_thread(read_paper, kind, await text_of(req, sent), sent.name, all_columns)


@flow.step
def all_papers(view: AnyView) -> Page:
    """The names of a GM's tables may give the plot away."""
    keeper_only(view.peek)
    papers = [paper for paper in view.story.papers.all if paper.kind != "game"]
    if not view.table.narrated:
        view.secret()
    lines = [
        view.t(f"paper.listed.{one.kind}", title=one.title, n=one.sections or one.tables) for one in papers
    ]
    remove = [
        view.do("button.remove_paper", RemovePaper(one.id), "stay", title=short(one.title, 24))
        for one in papers
    ]
    return Page([view.t("papers.title"), *lines, view.t("papers.how")], remove)


flow.offers(SETTINGS, 59, "button.papers", all_papers())
flow.events(PaperAdded, PaperRemoved, role="aside")
flow.variant(PaperAdded, lambda event: "tables" if event.kind == "tables" else "")
