"""A Markdown table's rows as the entries of a random table."""

import re
from collections.abc import Iterator, Sequence

from bot.features.papers.labels import after_label, parted
from bot.features.papers.lists import Draft, Entry, items_of
from bot.features.papers.ranges import DIE, rises, span_in
from bot.language.markdown import Row
from bot.language.words import words
from rules.core.limits import fold

_MOST_COLUMNS, _WIDEST = 12, 48


def in_table(
    rows: Sequence[Row], above: tuple[str, ...], stated: str, by_header: bool, all_columns: bool
) -> Iterator[Draft]:
    """`by_header` names it by its columns, as it shares its heading with others."""
    grid = _Grid(rows, all_columns)
    stated, starts = f"{grid.heads[0]} {stated}", grid.numbered_columns()
    ends = [*starts[1:], len(grid.heads)]
    groups = [(n, range(n + 1, end)) for n, end in zip(starts, ends, strict=False)]
    if len(groups) > 1:
        # A long table may be set in several columns, each with numbers of its own.
        whole = sorted(
            (one for n, group in groups for one in grid.entries(n, group)), key=lambda one: one.span or ()
        )
        if len({one.span for one in whole}) == len(whole):
            yield Draft(above, whole, stated)
        else:
            yield from (
                Draft((grid.name(group), *above), grid.entries(n, group), f"{grid.heads[n]} {stated}")
                for n, group in groups
            )
        return
    number, group = groups[0] if groups else (None, range(len(grid.heads)))
    name, shown = grid.name(group), grid.shown(group)
    names = (name, *above) if by_header else (above[0], name, *above[1:])
    yield Draft(names, grid.entries(number, group), stated, header=name * (len(shown) == 1))
    for n in shown if 1 < len(shown) <= _MOST_COLUMNS else ():
        if grid.heads[n]:
            alone = [one for one in group if one == n or one not in shown]
            yield Draft((grid.heads[n], *above), grid.entries(number, alone), stated, column=True)


class _Grid:
    def __init__(self, rows: Sequence[Row], all_columns: bool) -> None:
        self._all_columns = all_columns
        items, first, width = (
            items_of(rows, "table"),
            rows[0],
            min(max(len(row.cells) for row in rows), _WIDEST),
        )
        numbered = len(items) > 1 and span_in(items[1][0].cells[0])
        headed = not span_in(first.cells[0]) and bool(first.header or first.bold or numbered)
        self.heads = [*(first.cells if headed else ()), *[""] * width][:width]
        self._body = [(item, [*item[0].cells, *[""] * width][:width]) for item in items[headed:]]
        self._for_gm = [n > 0 and _is_for_the_gm(head) for n, head in enumerate(self.heads)]
        # Rolls that cannot be read, such as «DC+5», are still not what is drawn.
        figures = sum(any(map(str.isdigit, cells[0])) for _, cells in self._body)
        self._for_gm[0] = bool(DIE.fullmatch(self.heads[0])) and 2 * figures > len(self._body)

    def numbered_columns(self) -> list[int]:
        """The first, and those like it. None if the first has words, or counts of something."""
        found = []
        for n, head in enumerate(self.heads[:-1]):
            # A remark across the table is no entry.
            rows = (cells for _, cells in self._body if span_in(cells[n]) or any(cells[n + 1 :]))
            read = [span_in(cells[n]) for cells in rows if cells[n]]
            spans = list(filter(None, read))
            unnamed = not re.search(r"[^\W\d]", DIE.sub("", head))
            alike = head == self.heads[0] or DIE.fullmatch(head)
            if alike and len(spans) == len(read) and rises(spans, gaps=unnamed):
                found.append(n)
        return found if 0 in found else []

    def shown(self, group: Sequence[int]) -> list[int]:
        filled = [n for n in group if any(cells[n] for _, cells in self._body)]
        return [n for n in filled if not self._for_gm[n]] or filled[:1]

    def name(self, group: Sequence[int]) -> str:
        return " / ".join(filter(None, (self.heads[n] for n in self.shown(group))))

    def entries(self, number: int | None, group: Sequence[int]) -> list[Entry]:
        # No list of words knows every header of a column that is for the GM.
        shown, found = self.shown(group)[: None if self._all_columns else 1], []
        for item, cells in self._body:
            said = {n: parted(cells[n]) for n in shown}
            public = [
                self._labelled(n, text) if n != shown[0] else text for n, (text, _) in said.items() if text
            ]
            secrets = [secret for _, secret in said.values()] + [row.text for row in item[1:]]
            secrets += [self._labelled(n, cells[n]) for n in group if cells[n] and n not in shown]
            span = None if number is None else span_in(cells[number])
            if (public or any(secrets)) and (span or number is None):
                secret = " · ".join(filter(None, secrets))
                text = " · ".join(public)
                # A row's links may stand in any of its cells.
                links = tuple(one for one in item[0].links if len(self.heads) < 3 or one in text)
                found.append(Entry(item[0].number, text, span, secret, links))
        return found

    def _labelled(self, column: int, text: str) -> str:
        head = self.heads[column]
        return f"{head}{':' * (not head.endswith(('?', ':')))} {text}" if head else text


def _is_for_the_gm(head: str) -> bool:
    typed = re.findall(r"[^\W\d_]+", fold(head[:200]))
    verdict = len(typed) < 4 and (typed == ["t", "f"] or not words("words.draw.truth").isdisjoint(typed))
    return verdict or not words("words.secret").isdisjoint(typed) or after_label(f"{head}:") is not None
