"""A rulebook's rows as sections, each of a few pages."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from bot.features.papers.labels import is_for_gm, is_label, parted
from bot.features.story.introductions import LOCKS
from bot.language.markdown import Row, with_headings
from bot.language.words import words
from bot.ui import short
from rules.core import limits, refuse
from rules.core.limits import fold
from rules.core.papers import PAGE, SECTIONS, Contents, Section

_FIELD = re.compile(r"\w+:")


def title_of(rows: Sequence[Row], name: str) -> str:
    """Its first heading, if that stands alone above all the others, or else the file's name."""
    headings = [row for row in with_headings(rows) if row.level and row.text and not row.quote]
    above = headings and all(row.level > headings[0].level for row in headings[1:])
    # A bold line far down the page is no title.
    above = above and (headings[0] in rows or headings[0].number <= rows[:3][-1].number)
    return short((headings[0].text if above or (headings and not name) else name) or "…", limits.NAME)


def sections_of(rows: Sequence[Row], title: str) -> Contents:
    """Anyone at the table may read them, so what is marked as the GM's makes sections apart."""
    above: list[Row] = []
    drafts: list[tuple[str, tuple[str, ...], list[Row], list[Row]]] = [(title, (), [], [])]
    for row, secret in _marked(with_headings(rows), title):
        if row.level and not row.quote:
            above = [one for one in above if one.level < row.level]
            path = tuple(short(one.text, limits.NAME) for one in above if one.text != title)
            drafts.append((short(row.text.rstrip(":") or "…", limits.NAME), path, [], []))
            above.append(row)
        else:
            (drafts[-1][3] if secret else drafts[-1][2]).append(row)
    shown = tuple(Section(name, path, tuple(pages(lines(body)))) for name, path, body, _ in drafts if body)
    kept = tuple(Section(name, path, tuple(pages(lines(body)))) for name, path, _, body in drafts if body)
    if len(shown) + len(kept) > SECTIONS:
        refuse("file.many_sections", limit=SECTIONS)
    return Contents(shown, secrets=kept)


def _marked(rows: Sequence[Row], title: str) -> Iterator[tuple[Row, bool]]:
    """A secret's label covers its paragraph or quote and a list under it, or alone, what comes next."""
    level, label, alone = 0, None, False
    for row in (row for row in rows if row.text):
        if row.level and not row.quote and not 0 < level < row.level:
            typed = re.findall(r"[^\W\d_]+", fold(row.text))
            says_so = row.text.startswith(LOCKS) or is_for_gm(fold(row.text))
            named = says_so or (typed and words("words.secret").issuperset(typed))
            level, label, alone = row.level if named and row.text != title else 0, None, False
        if label and not (row.inset or _stands_under(row, label)):
            label, alone = row if alone else None, False
        public, hidden = (row.text, None) if row.level and not row.quote else parted(row.text)
        if level or label or row.quote == "secret" or row.inset == "spoiler":
            yield row, True
        elif hidden is None and not is_label(row.text):
            yield row, False
        else:
            public = "" if hidden is None else public
            yield from [(row._replace(text=public), False)] * bool(public)
            yield row._replace(text=row.text[len(public) :].strip()), True
            label, alone = row, is_label(row.text)


def _stands_under(row: Row, label: Row) -> bool:
    quoted = bool(row.quote and label.quote and row.box == label.box)
    listed = row.depth > label.depth or (label.bullet == "" and row.depth == label.depth > 0)
    return quoted or row.block == label.block or listed


def lines(rows: Iterable[Row]) -> Iterator[str]:
    """Each with the line ends before it. A sentence that an editor has wrapped is one line again."""
    parts: list[str] = []
    last: Row | None = None
    for row in rows:
        wrapped = last and row.block == last.block >= 0 and not (row.bullet or row.cells)
        if (
            last
            and wrapped
            and (row.text[:1].islower() or last.text.endswith(","))
            and not _FIELD.match(row.text)
        ):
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
