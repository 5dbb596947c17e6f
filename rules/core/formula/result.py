"""A rolled formula. Results are stored for good: add fields with defaults, and rename none."""

from typing import Literal

from msgspec import Struct

Comparison = Literal[">=", ">", "<=", "<", "="]


class Pool(Struct, frozen=True, omit_defaults=True):
    """The dice of one term in the order thrown, so those added by explosions come last."""

    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()  # indices into `faces`
    exploded: tuple[int, ...] = ()  # indices into `faces`
    fudge: bool = False  # dF: three sides, with the faces -1, 0 and 1

    @property
    def total(self) -> int:
        return sum(self.faces) - sum(self.faces[index] for index in self.dropped)


class Threshold(Struct, frozen=True):
    comparison: Comparison
    target: int


class Result(Struct, frozen=True, omit_defaults=True):
    formula: str  # canonical, without repeats, threshold or label
    pieces: tuple[str | Pool, ...]  # the arithmetic, left to right; text is a number or one of + - * / ( )
    total: int
    threshold: Threshold | None = None
    success: bool | None = None  # None when there is no threshold
    capped: bool = False  # a die would have exploded, but the roll had reached the limit on dice
