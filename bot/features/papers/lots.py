"""Every list and table of a file as a random table, named by what stands above it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.features.papers.grids import in_table
from bot.features.papers.labels import without_verdict
from bot.features.papers.lists import Draft, Entry, ended, entry_of, in_list, items_of, numbered
from bot.features.papers.ranges import DIE, dice_for, span_in
from bot.language.markdown import Row, with_headings
from bot.language.words import words
from bot.ui import short
from rules.core import limits, refuse
from rules.core.limits import fold, look
from rules.core.papers import LONGEST_LOT, LOTS, TABLES, Lot, RandomTable

# So many short sections in a row are the entries of one table: relics, say.
_SECTIONS_AS_ENTRIES, _SHORT_SECTION = 8, 4
_WORDS_OF_A_NAME = 6
_TITLE = limits.NAME - 4
# How generators mark what is to be filled in: `{2d6}`, `{{gem}}`.
_BRACED = re.compile(r"\{\{?([^{}]{1,80})\}\}?")


class _Part(NamedTuple):
    heading: Row
    parent: str
    rows: list[Row]


def tables_of(
    rows: Sequence[Row], title: str, *, rolled_only: bool = False, all_columns: bool = False
) -> tuple[RandomTable, ...]:
    """`rolled_only` is for a file of another kind: those that say that they are rolled, as far as limits go.

    Without `all_columns`, only an entry's first column is for the table to see.
    """
    drafts = [
        draft for draft in _drafts(_parts(rows, title), rolled_only, all_columns) if len(draft.entries) > 1
    ]
    if rolled_only:
        rolled = (one for one in drafts if _is_rolled(one))
        drafts = [one for one in rolled if not _fault(one)][:TABLES]
    if len(drafts) > TABLES:
        drafts = [one for one in drafts if not one.column]
    if len(drafts) > TABLES:
        refuse("file.many_tables", limit=TABLES)
    if fault := next(filter(None, map(_fault, drafts)), None):
        refuse(fault[0], line=fault[1], limit=fault[2])
    titles: dict[str, str] = {}
    for draft in drafts:
        first, *others = [name for text in (*draft.names, title) if (name := _name(text))] or ["1"]
        wanted = (
            short(name, _TITLE) for name in (first, *(f"{one}: {first}" for one in others if one != first))
        )
        name = next((one for one in wanted if look(one) not in titles), short(first, _TITLE))
        name = limits.distinct(name, titles.values()) if look(name) in titles else name
        titles[look(name)] = name
    named = list(zip(titles.values(), drafts, strict=True))
    known = {look(draft.alias): name for name, draft in named if draft.alias} | titles
    return tuple(_table(n, name, draft, known) for n, (name, draft) in enumerate(named))


def _is_rolled(draft: Draft) -> bool:
    named = words("words.draw.rolled") & set(re.findall(r"\w+", fold(draft.names[0][:200])))
    return bool((DIE.search(draft.stated) and draft.entries[0].span) or (named and not draft.column))


def _fault(draft: Draft) -> tuple[str, int, int] | None:
    if len(draft.entries) > LOTS:
        return "file.many_lots", draft.entries[LOTS].line, LOTS
    long = (one for one in draft.entries if len(one.text) + len(one.secret) > LONGEST_LOT)
    return next((("file.entry_too_long", one.line, LONGEST_LOT) for one in long), None)


def _parts(rows: Sequence[Row], title: str) -> list[_Part]:
    parts, above = [_Part(Row(0, title), title, [])], list[Row]()
    for row in with_headings(rows):
        if row.level:
            above = [one for one in above if one.level < row.level]
            parts.append(_Part(row, above[-1].text if above else title, []))
            above.append(row)
        elif row.text:
            parts[-1].rows.append(row)
    return [part for part in parts if part.rows]


def _drafts(parts: Sequence[_Part], rolled_only: bool, all_columns: bool) -> Iterator[Draft]:
    for parent, group in groupby(parts, lambda part: part.parent):
        run = list(group)
        brief = [one for one in run if len(one.rows) <= _SHORT_SECTION and not any(r.cells for r in one.rows)]
        lists = sum(sum(bool(row.bullet) for row in one.rows) > 2 for one in brief)
        alike = 2 * lists < len(brief) and len(brief) >= _SECTIONS_AS_ENTRIES and len(brief) >= 0.8 * len(run)
        if alike and not rolled_only and not any(DIE.match(one.heading.text) for one in run):
            # The first may be the introduction, under the parent's own heading.
            own = (one for one in run if one.heading.text != parent)
            entries = [
                entry_of([one.heading._replace(text=ended(one.heading.text)), *one.rows]) for one in own
            ]
            yield Draft((parent,), numbered(entries), parent)
        else:
            for part in run:
                yield from _in_part(part, len(parts) == 1, all_columns)


def _in_part(part: _Part, alone: bool, all_columns: bool) -> Iterator[Draft]:
    runs: list[tuple[str, list[Row]]] = []
    for row in part.rows:
        kind = "table" if row.cells else "list" if row.depth else "prose"
        goes_on = runs and runs[-1][0] == kind and not (row.apart and kind != "list")
        if len(runs) > 1 and runs[-1][0] == "prose" and _continues(runs[-2][1], row):
            # An item's description, which its author has not indented.
            between = runs.pop()[1]
            runs[-1][1].extend((*between, row))
        elif runs and (row.inset or goes_on):
            runs[-1][1].append(row)
        else:
            runs.append((kind, [row]))
    if (
        len(runs) > 1
        and [kind for kind, _ in runs[-2:]] == ["list", "prose"]
        and not all(row.depth or row.inset for row in runs[-2][1])
    ):
        between = runs.pop()[1]
        runs[-1][1].extend(between)
    if all(kind == "prose" for kind, _ in runs):
        # Lines with no bullets, one after another or each apart.
        body = max((rows for _, rows in runs), key=len)
        runs = [("lines", body if len(body) > 2 else part.rows)]
        plain = numbered([entry_of(item) for item in items_of(runs[0][1], "lines")])
        if len(plain) == 1 and len(names := re.split("[,;] ", plain[0].text.rstrip("."))) > 4:
            if all(len(name.split()) < 4 for name in names):
                yield Draft((part.heading.text, part.parent), [plain[0]._replace(text=one) for one in names])
            return
        if not (plain[0].span or len(body) > 2 or (alone and len(plain) > 2)):
            return
    several, lead = sum(kind != "prose" for kind, _ in runs) > 1, ""
    for kind, rows in runs:
        if kind == "prose":
            lead = rows[-1].text
            if len(rows) < 3 or not numbered([entry_of([row]) for row in rows])[0].span:
                continue
        alias, shared = rows[-1].ends.replace("-", " "), several or not part.heading.level
        titled = len(lead.split()) <= _WORDS_OF_A_NAME and not re.search(r": |\.$", lead)
        own = (alias or lead * titled) * shared
        above, stated = (
            (*filter(None, [own]), part.heading.text, part.parent),
            f"{lead[:200]} {part.heading.text}",
        )
        if kind == "table":
            found = in_table(rows, above, stated, several and not own, all_columns)
        else:
            found = in_list(rows, kind, above, stated)
        yield from (one._replace(alias=alias * (not one.column)) for one in found)
        lead = ""


def _continues(items: Sequence[Row], row: Row) -> bool:
    last = next((one.bullet for one in reversed(items) if one.bullet and one.depth == 1), "")
    before, number = span_in(last.strip()), span_in(row.bullet.strip())
    return bool(before and number and row.depth == 1 and number[0] == before[0] + 1)


def _table(number: int, title: str, draft: Draft, titles: dict[str, str]) -> RandomTable:
    spans = [one.span for one in draft.entries if one.span]
    dice, tops = dice_for(spans, draft.stated) if spans else ("", [0] * len(draft.entries))
    lots = tuple(_lot(one, top, title, titles) for one, top in zip(draft.entries, tops, strict=True))
    return RandomTable(str(number), title, lots, dice, draft.column, short(draft.header, _TITLE))


def _lot(entry: Entry, up_to: int, own: str, titles: dict[str, str]) -> Lot:
    text, verdict = without_verdict(_unbraced(entry.text, titles))
    named = {link: title for link in entry.links if (title := titles.get(look(_name(link[:200]))))}
    if not named and words("words.draw.table") & set(re.findall(r"\w+", fold(text))):
        # «Бросьте по таблице Слухи».
        spaced = f" {look(text)} "
        spoken = [title for key, title in titles.items() if f" {key} " in spaced and title != own]
        named = {"": max(spoken, key=len)} if spoken else {}
    for link, title in named.items():
        if f"[{title}]" not in text:
            written = next((one for one in (title, link) if link and one in text), "")
            text = text.replace(written, f"[{title}]") if written else f"{text} → [{title}]"
    return Lot(
        text[:LONGEST_LOT] or "…", up_to, f"{verdict} {_unbraced(entry.secret, titles)}".strip()[:LONGEST_LOT]
    )


def _unbraced(text: str, titles: dict[str, str]) -> str:
    def bare(part: re.Match[str]) -> str:
        title = titles.get(look(part[1]))
        return f"[{title}]" if title else part[1].strip()

    return _BRACED.sub(bare, text)


def _name(text: str) -> str:
    """Without its dice, and without the word «Таблица:»."""
    bare = re.sub(r"\(\W*\)|\[\W*\]", "", DIE.sub("", text[:200]))
    word, colon, rest = bare.partition(":")
    bare = rest if colon and rest.strip() and fold(word) in words("words.draw.table") else bare
    bare = limits.tidy(bare).strip(" :.,-–—")
    return bare if look(bare) else ""
