"""A game file's sections by their headings, and the keyed lines and tables in them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from bot.language.markdown import Row
from bot.language.morphology import likeliest
from bot.language.slips import near
from bot.language.words import words
from rules.core import limits, refuse
from rules.core.limits import fold
from rules.core.refusal import Refusal, Refused

# Those that have a name after a colon, and those that have none.
_NAMED, _PLAIN = ("roll", "hero", "foe", "table"), ("sheet", "triggers", "fight", "words")
_HEADING = re.compile(r"[\W\d_]*([^\W\d_]+(?: [^\W\d_]+)?)(?: ?[:.] ?| [-–—] | (?=[«\"“])|$)(.*)")
_KEYED = re.compile(r"[^\w«\"(]*([^\W\d_][^:]{0,63}?) ?(?::| [-–—] ) ?(.*)")
MOST_FAULTS = 50


class Section(NamedTuple):
    # Of the rulebook, if it has none.
    kind: str
    name: str
    heading: Row
    rows: list[Row]
    # The line after its last. 0 for the file's end.
    end: int = 0


class Faults(list[tuple[int, Refusal]]):
    """Each with its line."""

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            self.append((line, refused.refusal))


def sections_of(rows: Sequence[Row], faults: Faults) -> list[Section]:
    """A lesser heading belongs to the section above it, unless it opens one of the game's own."""
    sections = [Section("", "", Row(1, ""), [])]
    for row in rows:
        kind, name, last = "", "", sections[-1]
        if row.level:
            with faults.at(row.number):
                kind, name = _kind_of(row.text)
        if row.level and (kind or not last.kind or row.level <= last.heading.level):
            sections[-1] = last._replace(end=row.number)
            sections.append(Section(kind, name, row, []))
        elif row.text or row.cells:
            last.rows.append(row)
    return sections


def keyed(row: Row, keys: Sequence[str]) -> tuple[str, str] | None:
    """Its key and what follows. Prose has colons too, so only a slip for one of these keys is a fault."""
    if row.level or row.in_table or not (pair := labelled(row.text)):
        return None
    known = _spellings("key", tuple(keys))
    if key := known.get(fold(pair[0])):
        return key, pair[1]
    _refuse_slip(pair[0], known)
    return None


def labelled(text: str) -> tuple[str, str] | None:
    match = _KEYED.fullmatch(text)
    return (match[1], match[2].strip()) if match else None


def table_in(
    section: Section, columns: Sequence[str], faults: Faults
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows of the tables that have a column of conditions, each cell by its column's key."""
    known, header, above = _spellings("column", tuple(columns)), list[str](), 0
    for row in section.rows:
        cells = _cells(row)
        if not cells or all(re.fullmatch(r"[-–—: ]*", cell) for cell in cells):
            above = row.number if cells else 0
            continue
        keys = [known.get(fold(cell).strip("?:. "), "") for cell in cells]
        if row.header or not above or (not header and "when" in keys):
            header = keys if "when" in keys or len(set(keys) - {""}) > 1 else []
            for cell in (cell for cell, key in zip(cells, keys, strict=True) if header and cell and not key):
                faults.append((row.number, Refusal("custom.unknown_column", {"piece": cell[: limits.NAME]})))
        elif header:
            if any(cells[len(header) :]):
                faults.append((row.number, Refusal("custom.extra_cell")))
            yield row.number, dict(zip(header, cells, strict=False))
        above = row.number


def unquoted(text: str) -> str:
    return text.strip(' .«»"“”')


def _cells(row: Row) -> list[str]:
    """A table that lacks its line of dashes is one all the same."""
    if row.in_table:
        return list(row.cells)
    return [cell.strip() for cell in row.text.strip("|").split("|")] if "|" in row.text else []


def _kind_of(heading: str) -> tuple[str, str]:
    if not (match := _HEADING.fullmatch(heading)):
        return "", ""
    known, name = _spellings("section", (*_NAMED, *_PLAIN)), unquoted(match[2])
    if not (kind := known.get(fold(match[1]), "")):
        _refuse_slip(match[1], known)
    if kind == "roll" or (kind in _NAMED and name):
        return kind, limits.name(name or match[1])
    return (kind, "") if kind in _PLAIN and not name else ("", "")


def _refuse_slip(word: str, known: dict[str, str]) -> None:
    """«Кубки» and «Поля» are words, and «Кубикки» is a slip. With no dictionary only a long word is one."""
    typed = fold(word)
    real = len(typed) < 6 if typed.isascii() else all(likeliest(part).known for part in typed.split())
    for _, like in near(typed, known.keys(), 1) if len(typed) > 3 and not real else ():
        if typed.rstrip("s") != like.rstrip("s"):
            refuse("custom.mistyped_word", piece=word, like=like.capitalize())


@cache
def _spellings(kind: str, keys: tuple[str, ...]) -> dict[str, str]:
    return {word: key for key in keys for word in words(f"words.custom.{kind}.{key}")}
