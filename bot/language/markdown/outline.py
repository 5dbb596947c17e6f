"""The headings of a text whose author has marked none."""

import re
from collections.abc import Sequence

from bot.language.markdown.rows import Row
from bot.language.words import words
from rules.core.limits import NAME, fold

_NUMBERED = re.compile(r"\W*(\w+) №?(?:\d+|[IVX]+)\b")
_MOST_WORDS = 6


def with_headings(rows: Sequence[Row]) -> list[Row]:
    """With no more than a title, a line in bold or capitals, «Сцена 2» or a few words apart become one."""
    marked = [row.level for row in rows if row.level]
    if len(marked) > 1:
        return list(rows)
    level, found = max(marked, default=1) + 1, list(rows)
    for test in (_stands_out, _stands_apart):
        picked = [n for n, row in enumerate(rows[:-1]) if _could_be_one(row) and test(row, rows[n + 1])]
        for n in picked:
            found[n] = rows[n]._replace(level=level, text=rows[n].text.strip("=-* "))
        if picked[:2] == [0, 1] and not marked:
            found[0] = found[0]._replace(level=1)
        if picked:
            break
    return found


def names_a_part(text: str) -> bool:
    numbered = _NUMBERED.match(text[:NAME])
    return bool(numbered and fold(numbered[1]) in words("words.file.part"))


def _could_be_one(row: Row) -> bool:
    plain = not (row.level or row.depth or row.quote or row.cells)
    return plain and len(row.text) <= NAME and any(sign.isalpha() for sign in row.text)


def _stands_out(row: Row, _: Row) -> bool:
    return names_a_part(row.text) or ((row.bold or row.text.isupper()) and not row.text.endswith(("!", ",")))


def _stands_apart(row: Row, following: Row) -> bool:
    short = len(row.text.split()) <= _MOST_WORDS and not re.search(r": |[.!?…,;»\"]$", row.text)
    heads = (
        (row.number == 1 and following.apart)
        or following.depth
        or following.cells
        or re.search(r"[.!?…»\"]$", following.text)
    )
    return bool(short and heads and (row.apart or row.number == 1))
