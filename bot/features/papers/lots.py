"""Every list and table of a file as a random table, named by what stands above it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.features.papers.labels import after_label, parted
from bot.features.papers.ranges import DIE, Span, dice_for, leading_span, rises, span_in
from bot.language.markdown import Row, with_headings
from bot.language.words import words
from bot.ui import short
from rules.core import changed, limits, refuse
from rules.core.limits import fold, look
from rules.core.papers import LONGEST_LOT, LOTS, TABLES, Lot, RandomTable

_MOST_COLUMNS = 12
# So many short sections in a row are the entries of one table: relics, say.
_SECTIONS_AS_ENTRIES, _SHORT_SECTION = 8, 4
_TITLE = limits.NAME - 4
_VERDICT = re.compile(r"[(\[]([^()\[\]]{1,24})[)\]]")


class _Entry(NamedTuple):
    line: int
    text: str
    span: Span | None = None
    secret: str = ""
    links: tuple[str, ...] = ()


class _Draft(NamedTuple):
    # The best first. A later one tells it from a namesake.
    names: tuple[str, ...]
    entries: list[_Entry]
    # The words that may name its dice.
    stated: str = ""
    column: bool = False


class _Part(NamedTuple):
    heading: Row
    parent: str
    rows: list[Row]


def tables_of(rows: Sequence[Row], title: str, *, rolled_only: bool = False) -> tuple[RandomTable, ...]:
    """With `rolled_only`, for a file of another kind: those that name their dice, as far as the limits go."""
    drafts = [draft for draft in _drafts(_parts(rows, title), rolled_only) if len(draft.entries) > 1]
    if rolled_only:
        named = (one for one in drafts if DIE.search(one.stated) and one.entries[0].span)
        drafts = [one for one in named if not _fault(one)][:TABLES]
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
    return tuple(
        _table(n, name, draft, titles)
        for n, (name, draft) in enumerate(zip(titles.values(), drafts, strict=True))
    )


def _fault(draft: _Draft) -> tuple[str, int, int] | None:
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


def _drafts(parts: Sequence[_Part], rolled_only: bool) -> Iterator[_Draft]:
    for parent, group in groupby(parts, lambda part: part.parent):
        run = list(group)
        brief = [one for one in run if len(one.rows) <= _SHORT_SECTION and not any(r.cells for r in one.rows)]
        alike = len(brief) >= _SECTIONS_AS_ENTRIES and len(brief) >= 0.8 * len(run)
        if alike and not rolled_only and not any(DIE.match(one.heading.text) for one in run):
            # The first may be the introduction, under the parent's own heading.
            own = (one for one in run if one.heading.text != parent)
            entries = [
                _entry([one.heading._replace(text=_ended(one.heading.text)), *one.rows]) for one in own
            ]
            yield _Draft((parent,), _numbered(entries), parent)
        else:
            for part in run:
                yield from _in_part(part, len(parts) == 1)


def _in_part(part: _Part, alone: bool) -> Iterator[_Draft]:
    runs: list[tuple[str, list[Row]]] = []
    for row in part.rows:
        kind = "table" if row.cells else "list" if row.depth else "prose"
        goes_on = runs and runs[-1][0] == kind and not (row.apart and kind != "list")
        if runs and (row.inset or goes_on):
            runs[-1][1].append(row)
        else:
            runs.append((kind, [row]))
    if all(kind == "prose" for kind, _ in runs):
        # Lines with no bullets, one after another or each apart.
        body = max((rows for _, rows in runs), key=len)
        runs = [("lines", body if len(body) > 2 else part.rows)]
        plain = _numbered([_entry(item) for item in _items(runs[0][1], "lines")])
        if len(plain) == 1 and len(names := re.split("[,;] ", plain[0].text.rstrip("."))) > 4:
            if all(len(name.split()) < 4 for name in names):
                yield _Draft((part.heading.text, part.parent), [plain[0]._replace(text=one) for one in names])
            return
        if not (plain[0].span or len(body) > 2 or (alone and len(plain) > 2)):
            return
    several, lead = sum(kind != "prose" for kind, _ in runs) > 1, ""
    for kind, rows in runs:
        if kind == "prose":
            lead = rows[-1].text
            if len(rows) < 3 or not _numbered([_entry([row]) for row in rows])[0].span:
                continue
        own = (several or not part.heading.level) and len(lead) <= limits.NAME and not lead.endswith(".")
        above = (*[lead] * own, part.heading.text, part.parent)
        stated = f"{lead[:200]} {part.heading.text}"
        if kind == "table":
            yield from _in_table(rows, above, stated, several and not (own and lead))
        else:
            yield from _in_list(rows, kind, above, stated)
        lead = ""


def _items(rows: Sequence[Row], kind: str) -> list[list[Row]]:
    items: list[list[Row]] = []
    for row in rows:
        starts = not row.inset and (kind != "list" or (row.bullet and row.depth <= rows[0].depth))
        items.append([row]) if starts or not items else items[-1].append(row)
    return items


def _in_list(rows: Sequence[Row], kind: str, above: tuple[str, ...], stated: str) -> Iterator[_Draft]:
    items = _items(rows, kind)
    heads = [item for item in items if len(item) > 2 and item[1].depth > item[0].depth and item[1].bullet]
    if kind == "list" and len(heads) == len(items) and not rows[0].bullet[:1].isdigit():
        # A list of lists: each item names its own.
        for item in items:
            entries = [_entry(one) for one in _items(item[1:], kind)]
            yield _Draft((item[0].text, *above), _numbered(entries), item[0].text)
    else:
        yield _Draft(above, _numbered([_entry(item) for item in items]), stated)


def _entry(rows: Sequence[Row]) -> _Entry:
    """Whatever follows a secret's label is the secret, as is a quote under the entry."""
    first, public, secret = rows[0], list[str](), list[str]()
    labelled = False
    for row in rows:
        said, hidden = ("", row.text) if labelled or row.quote not in ("", first.quote) else parted(row.text)
        labelled |= hidden is not None and not row.quote
        public.append(_ended(said) if said and row is not rows[-1] and row.bullet else said)
        secret.append(hidden or "")
    number = span_in(first.bullet.strip()) if first.bullet[:1].isdigit() else None
    text, links = " ".join(filter(None, public)), tuple(link for row in rows for link in row.links)
    return _Entry(first.number, text, number, " ".join(filter(None, secret)), links)


def _numbered(entries: list[_Entry]) -> list[_Entry]:
    """Numbers count only if every entry has one and they rise: «3 волка» is no range."""
    own = [leading_span(one.text) for one in entries]
    mixed = [(one.span, one.text) if one.span else found for one, found in zip(entries, own, strict=True)]
    for found in (own, mixed):
        spans = [span for span, _ in found if span]
        if len(spans) == len(entries) and rises(spans):
            return [
                one._replace(span=span, text=text) for one, (span, text) in zip(entries, found, strict=True)
            ]
    return [one._replace(span=None) for one in entries]


def _in_table(rows: Sequence[Row], above: tuple[str, ...], stated: str, by_header: bool) -> Iterator[_Draft]:
    items = _items(rows, "table")
    first, width = rows[0], max(len(row.cells) for row in rows)
    numbered = len(items) > 1 and span_in(items[1][0].cells[0])
    headed = not span_in(first.cells[0]) and bool(first.header or first.bold or numbered)
    heads = [*(first.cells if headed else ()), *[""] * width][:width]
    body = [(item, [*item[0].cells, *[""] * width][:width]) for item in items[headed:]]
    columns = [
        [span_in(cells[n]) for _, cells in body if cells[n]] for n in range(min(width, 4 * _MOST_COLUMNS))
    ]
    starts = [
        n for n, found in enumerate(columns) if found and all(found) and rises(list(filter(None, found)))
    ]
    # A long table may be set in several columns, each with numbers of its own.
    starts = (
        [0, *(n for n in starts[1:] if heads[n] == heads[0] and n + 1 < width)] if starts[:1] == [0] else []
    )
    stated = f"{heads[0]} {stated}"
    groups: list[tuple[int | None, range]] = [
        (n, range(n + 1, end)) for n, end in zip(starts, [*starts[1:], width], strict=False)
    ]

    def entries(number: int | None, shown: Sequence[int], kept: Sequence[int]) -> Iterator[_Entry]:
        for item, cells in body:
            said = [(n, *parted(cells[n])) for n in shown if cells[n]]
            labelled = len(shown) > 1
            text = " · ".join(
                f"{heads[n]}: {one}" if labelled and heads[n] and n != shown[0] else one
                for n, one, _ in said
                if one
            )
            secrets = [
                *(one or "" for _, _, one in said),
                *(f"{heads[n]}: {cells[n]}" for n in kept if cells[n]),
            ]
            secret = " ".join(filter(None, (*secrets, *(row.text for row in item[1:]))))
            span = None if number is None else span_in(cells[number])
            if text and (span or number is None):
                yield _Entry(item[0].number, text, span, secret, item[0].links)

    found: list[_Draft] = []
    for number, group in groups or [(None, range(width))]:
        kept = [n for n in group[1:] if _is_for_the_gm(heads[n])]
        shown = [n for n in group if n not in kept and any(cells[n] for _, cells in body)]
        name = " / ".join(filter(None, (heads[n] for n in shown)))
        whole = list(entries(number, shown, kept))
        if (
            found
            and whole
            and found[0].entries
            and rises([one.span or (0, 0) for one in (found[0].entries[-1], whole[0])])
        ):
            found[0].entries.extend(whole)
            continue
        own = (name, *above) if by_header or (len(groups) > 1 and found) else (above[0], name, *above[1:])
        found.append(_Draft(own, whole, stated))
        if 1 < len(shown) <= _MOST_COLUMNS and len(groups) < 2:
            named = (n for n in shown if heads[n])
            found += [
                _Draft((heads[n], *above), list(entries(number, [n], kept)), stated, True) for n in named
            ]
    yield from found


def _is_for_the_gm(head: str) -> bool:
    typed = set(re.findall(r"[^\W\d_]+", fold(head)))
    return after_label(f"{head}:") is not None or (bool(typed & words("words.draw.truth")) and len(typed) < 4)


def _table(number: int, title: str, draft: _Draft, titles: dict[str, str]) -> RandomTable:
    spans = [one.span for one in draft.entries if one.span]
    dice, tops = dice_for(spans, draft.stated) if spans else ("", [0] * len(draft.entries))
    lots = tuple(_lot(one, top, title, titles) for one, top in zip(draft.entries, tops, strict=True))
    return RandomTable(str(number), title, lots, dice, draft.column)


def _lot(entry: _Entry, up_to: int, own: str, titles: dict[str, str]) -> Lot:
    lot = Lot(entry.text, up_to, entry.secret)
    for verdict in _VERDICT.finditer(entry.text):
        # A rumour's «(ложь)».
        if words("words.draw.truth").issuperset(fold(verdict[1]).replace("-", " ").split() or ["?"]):
            text = limits.tidy(lot.text.replace(verdict[0], "")).replace(" .", ".")
            lot = Lot(text, up_to, f"{verdict[1]} {lot.secret}".strip())
    named = [title for link in entry.links if (title := titles.get(look(_name(link[:200]))))]
    if not named and words("words.draw.table") & set(re.findall(r"\w+", fold(lot.text))):
        # «Бросьте по таблице Слухи».
        spaced = f" {look(lot.text)} "
        named = sorted(
            (title for key, title in titles.items() if f" {key} " in spaced and title != own), key=len
        )[-1:]
    text = lot.text
    for title in dict.fromkeys(named):
        if f"[{title}]" not in text:
            text = (
                text.replace(title, f"[{title}]") if entry.links and title in text else f"{text} → [{title}]"
            )
    return changed(lot, text=text[:LONGEST_LOT] or "…")


def _name(text: str) -> str:
    """Without its dice, and without the word «Таблица:»."""
    bare = re.sub(r"\(\W*\)|\[\W*\]", "", DIE.sub("", text[:200]))
    word, colon, rest = bare.partition(":")
    bare = rest if colon and rest.strip() and fold(word) in words("words.draw.table") else bare
    bare = limits.tidy(bare).strip(" :.,-–—")
    return bare if look(bare) else ""


def _ended(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text
