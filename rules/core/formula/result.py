"""A rolled formula. Results are stored for good: add fields with defaults, and rename none."""

import operator
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

Comparison = Literal[">=", ">", "<=", "<", "="]

_COMPARISONS: dict[Comparison, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Threshold(Struct, frozen=True):
    comparison: Comparison
    target: int

    def met_by(self, value: int) -> bool:
        return _COMPARISONS[self.comparison](value, self.target)

    def __str__(self) -> str:
        return f"{self.comparison}{self.target}"


class Pool(Struct, frozen=True, omit_defaults=True):
    """The dice of one term in the order thrown, so those added by explosions and rerolls come last."""

    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()  # indices into `faces`, the rerolled ones among them
    exploded: tuple[int, ...] = ()  # indices into `faces`
    fudge: bool = False  # dF: three sides, with the faces -1, 0 and 1
    least: int | None = None  # a lower face counts as this
    most: int | None = None
    counts: Threshold | None = None  # the total is the number of dice that meet it
    rerolled: tuple[int, ...] = ()  # indices into `faces`

    def value(self, face: int) -> int:
        return min(max(face, self.least or face), self.most or self.sides)

    @property
    def total(self) -> int:
        dropped = set(self.dropped)
        kept = [self.value(face) for index, face in enumerate(self.faces) if index not in dropped]
        return sum(map(self.counts.met_by, kept) if self.counts else kept)


class Result(Struct, frozen=True, omit_defaults=True):
    formula: str  # canonical, without repeats, threshold or words
    pieces: tuple[str | Pool, ...]  # the arithmetic, left to right; text is a number or one of + - * / ( )
    total: int
    threshold: Threshold | None = None
    success: bool | None = None  # None when there is no threshold
    capped: bool = False  # the limit on dice stopped an explosion or a reroll
    words: tuple[tuple[int, str], ...] = ()  # a term's own words, after the piece with that index
