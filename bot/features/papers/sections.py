"""A rulebook's rows as sections, each of a few pages."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from bot.language.markdown import Row, with_headings
from bot.ui import short
from rules.core import limits, refuse
from rules.core.papers import PAGE, SECTIONS, Section


def title_of(rows: Sequence[Row], name: str) -> str:
    """Its first heading, if that stands alone above all the others, or else the file's name."""
    headings = [row for row in rows if row.level and row.text and not row.quote]
    above = headings and all(row.level > headings[0].level for row in headings[1:])
    return short((headings[0].text if above or (headings and not name) else name) or "…", limits.NAME)


def sections_of(rows: Sequence[Row], title: str) -> tuple[Section, ...]:
    """Anyone at the table may read them, so what is under a spoiler or struck out is left out."""
    above: list[Row] = []
    drafts: list[tuple[str, tuple[str, ...], list[Row]]] = [(title, (), [])]
    for row in with_headings(rows):
        if row.level and row.text:
            above = [one for one in above if one.level < row.level]
            path = tuple(short(one.text, limits.NAME) for one in above if one.text != title)
            drafts.append((short(row.text.rstrip(":") or "…", limits.NAME), path, []))
            above.append(row)
        elif row.text and row.inset != "spoiler":
            drafts[-1][2].append(row)
    found = tuple(Section(name, path, tuple(pages(lines(body)))) for name, path, body in drafts if body)
    if len(found) > SECTIONS:
        refuse("file.many_sections", limit=SECTIONS)
    return found


def lines(rows: Iterable[Row]) -> Iterator[str]:
    """Each with the line ends before it. A sentence that an editor has wrapped is one line again."""
    parts: list[str] = []
    last: Row | None = None
    for row in rows:
        wrapped = last and row.block == last.block >= 0 and not (row.bullet or row.cells)
        if last and wrapped and (row.text[:1].islower() or last.text.endswith(",")):
            parts.append(f" {row.text}")
        else:
            yield from ["".join(parts)] * bool(parts)
            indent = "  " * min(max(row.depth - 1, 0), 3)
            parts = ["\n\n" if row.apart else "\n", indent, row.bullet, row.text]
        last = row
    yield from ["".join(parts)] * bool(parts)


def pages(lines: Iterable[str], size: int = PAGE) -> Iterator[str]:
    page = ""
    for line in lines:
        for piece in pieces(line, size):
            if page and len(page) + len(piece) > size:
                yield page.strip()
                page = ""
            page += piece
    yield from [page.strip()] * bool(page.strip())


def pieces(line: str, size: int) -> Iterator[str]:
    """A line that is too long is cut between sentences, if it has any."""
    for sentence in [line] if len(line) <= size else re.split(r"(?<=[.!?…])(?= )", line):
        if len(sentence) <= size:
            yield sentence
        else:
            yield from (f" {part}" for part in textwrap.wrap(sentence, size - 1, break_on_hyphens=False))
