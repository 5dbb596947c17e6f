"""The numbers before a random table's entries, and the dice that they ask for."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rules.core.papers import D66

# An open end.
ANY = 10**6
Span = tuple[int, int]

DIE = re.compile(r"(?<!\w)(\d{0,2})[dдк](\d{1,4}|%)(?!\w)", re.IGNORECASE)
_SPAN = r"([<≤>≥]?)=? ?(\d{1,4})(?: ?(?:[-–—−,]|\.\.|to|or) ?(\d{1,4})|([+−–-])(?!\w))?"
_CELL = re.compile(rf"{_SPAN}[.):%]?")
_LEADING = re.compile(rf"\(?{_SPAN}(?:[.):]|\s[-–—:|])?\s+(?=\S)")
_D66_FACES = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_SIDES = (4, 6, 8, 10, 12, 20)


def span_in(cell: str) -> Span | None:
    return _span(match) if (match := _CELL.fullmatch(cell)) else None


def leading_span(text: str) -> tuple[Span | None, str]:
    return (_span(match), text[match.end() :]) if (match := _LEADING.match(text)) else (None, text)


def rises(spans: Sequence[Span], *, gaps: bool = False) -> bool:
    """As a table's numbers do, and prices or counts do not: in order, and with few gaps unless `gaps`."""
    steps = [second[0] - first[1] for first, second in pairwise(spans)]
    return bool(steps) and min(steps) >= 0 and (gaps or 2 * steps.count(1) >= len(steps))


def dice_for(spans: Sequence[Span], stated: str) -> tuple[str, list[int]]:
    """With the highest roll of each entry. No dice for a plain numbered list, which is a deck."""
    low, high, tops = spans[0][0], spans[-1][1], [top for _, top in spans]
    wide = any(first != last for first, last in spans)
    guesses = [(n, sides) for n in (2, 3) for sides in _SIDES if (n, n * sides) == (low, high)]
    guesses += [(2, 6)] * (low == 0 and high == ANY and 2 <= tops[0] <= spans[-1][0] <= 12)
    named = [(int(n or 1), 100 if sides == "%" else int(sides)) for n, sides in DIE.findall(stated)]
    if (low, high) == (11, 66) and _covers(spans, _D66_FACES):
        return D66, tops
    for count, sides in [*named[:3], *guesses, *[(1, high)] * (wide and high < ANY)]:
        whole = low in (0, count) and (high == count * sides or high == ANY > spans[-1][0] <= count * sides)
        if count and sides > 1 and whole and _covers(spans, range(count, count * sides + 1)):
            return f"{count}d{sides}", [min(top, count * sides) for top in tops]
    if not wide:
        return "", [0] * len(spans)
    # No die fits, so each entry keeps its share.
    tops = list(accumulate(1 if last == ANY else max(last - max(first, 1) + 1, 1) for first, last in spans))
    return f"1d{tops[-1]}", tops


def _covers(spans: Sequence[Span], faces: Sequence[int]) -> bool:
    left = iter(spans)
    span: Span | None = next(left)
    for face in faces:
        while span and span[1] < face:
            span = next(left, None)
        if not span or span[0] > face:
            return False
    return True


def _span(match: re.Match[str]) -> Span:
    """«00» is a hundred."""
    sign, first, last, end = match.groups()
    low, high = (100 if one == "00" else int(one) for one in (first, last or first))
    strict = "=" not in match[0] and sign in ("<", ">")
    if sign in (">", "≥") or end == "+":
        return low + strict, ANY
    return (0, high - strict) if sign or end else (min(low, high), max(low, high))
