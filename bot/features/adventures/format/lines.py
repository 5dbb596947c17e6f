"""What each row of a file is for: a heading, a keyed line, words to read aloud or a secret.

In doubt it is a secret. The GM sees that and can move it, while a leak cannot be taken back.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from bot.features.adventures.format.keys import keyed
from bot.features.papers.labels import after_label, is_for_gm, is_label, parted
from bot.features.story.introductions import LOCKS
from bot.language.markdown import Row
from bot.language.words import words
from rules.core.limits import fold, look


class Line(NamedTuple):
    number: int
    kind: Literal["heading", "key", "misspelt", "text", "secret"]
    text: str
    # A keyed line's key, or the one that a misspelt line or a line of prose seemed to have.
    key: str = ""
    # That key as it is written.
    word: str = ""
    level: int = 0
    apart: bool = False
    links: tuple[str, ...] = ()


class _Secret(NamedTuple):
    """One that may go on in the rows below."""

    row: Row
    # Its label stands alone, as a heading would.
    heads: bool = False
    # A list under it is its own, keyed lines and all.
    holds_list: bool = False


def lines_of(rows: Sequence[Row]) -> Iterator[Line]:
    linked = {look(to) for row in rows for to in _ways_to(row)}
    section, secret = 0, None
    for n, row in enumerate(rows):
        line = Line(row.number, "text", row.bullet + row.text, apart=row.apart, links=row.links)
        if row.level and not 0 < section < row.level:
            secret = None
            section = row.level if look(row.text) not in linked and _heads_secrets(rows, n) else 0
            if not section:
                yield line._replace(kind="heading", text=row.text, level=row.level)
        elif not row.text:
            continue
        elif row.quote == "aloud":
            secret = None
            public, hidden = parted(line.text)
            yield from [line._replace(text=public)] * bool(public)
            if hidden is not None:
                yield Line(row.number, "secret", hidden, apart=True)
        elif section or (secret and _goes_on(secret, row)):
            yield line._replace(kind="secret")
        else:
            following = rows[n + 1] if n + 1 < len(rows) else row
            found = list(_read(row, line))
            yield from found
            if found[-1].kind == "secret" and (not row.quote or row.text.endswith(":")):
                alone = not found[-1].text or (not row.quote and is_label(row.text))
                bare = alone or row.text.endswith(":")
                heads = alone and following.block != row.block and not following.depth
                secret = _Secret(row, heads or row.in_table, bare or not following.apart)
            elif row.block >= 0 and secret and (row.block != secret.row.block or _says(found[0])):
                secret = None


def _goes_on(secret: _Secret, row: Row) -> bool:
    found = keyed(row.text)
    stands = found and found.kind != "prose"
    if secret.row.in_table:
        return row.in_table and not row.apart
    if row.depth > secret.row.depth:
        return secret.holds_list or not stands
    return (row.block == secret.row.block or secret.heads) and not stands


def _says(line: Line) -> bool:
    return line.key in ("success", "failure")


def _read(row: Row, line: Line) -> Iterator[Line]:
    found = keyed(row.text)
    # Markdown lets a quote run on into the next row, but a keyed line there is meant to stand.
    if row.quote in ("quoted", "aside", "secret") or (
        row.quote == "lazy" and not (found and found.kind != "prose")
    ):
        yield line._replace(kind="secret")
    elif row.in_table:
        marked = any(after_label(cell) is not None for cell in row.cells)
        yield line._replace(kind="secret" if marked else "text")
    elif not (found and found.kind == "key") and (text := after_label(row.text)) is not None:
        yield line._replace(kind="secret", text=text)
    else:
        if found:
            line = line._replace(key=found.key, word=found.word)
            line = line if found.kind == "prose" else line._replace(kind=found.kind, text=found.value)
        # A person's secret is their own.
        public, hidden = (
            (line.text, None) if line.key == "person" and line.kind == "key" else parted(line.text)
        )
        yield line._replace(text=public)
        if hidden is not None:
            yield Line(row.number, "secret", hidden, apart=True)


def _heads_secrets(rows: Sequence[Row], n: int) -> bool:
    """«Тайна мельницы» may be a scene, or a choice that does something."""
    heading = rows[n]
    typed, secret = re.findall(r"[^\W\d_]+", fold(heading.text)), words("words.secret")
    if heading.level == 1 and not any(row.level for row in rows[:n]):
        return False
    if (
        heading.text.startswith(LOCKS)
        or is_for_gm(fold(heading.text))
        or (typed and secret.issuperset(typed))
    ):
        return True
    if heading.level < 3 or secret.isdisjoint(typed):
        return False
    below = takewhile(lambda row: not row.level, rows[n + 1 :])
    return not any((found := keyed(row.text)) and found.key in ("next", "check", "fight") for row in below)


def _ways_to(row: Row) -> Iterator[str]:
    found = keyed(row.text)
    if found and found.key in ("next", "anyway", "clock"):
        yield from (re.split("[→>]", found.value)[-1], *row.links)
