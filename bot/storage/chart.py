"""What the pictures of a scene and of a field show. Each waits in the outbox so, and is drawn in its turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core import Frozen

Mark = Literal["wound", "panic", "break"]


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[tuple[int, int]]  # (move, stress from then on)
    marks: Sequence[tuple[int, Mark]]


class Chart(Frozen):
    title: str
    lines: list[Line]
    legend: dict[Mark, str]
    axis: str
    ceiling: int


class Token(Frozen, array_like=True):
    """Somebody on a field."""

    name: str
    note: str
    foe: bool
    down: bool


class Row(Frozen, array_like=True):
    """A place of a field, or with no name a point in the open."""

    at: int
    name: str
    note: str
    cover: bool
    aside: bool
    tokens: list[Token]


class Plan(Frozen):
    title: str
    unit: str
    rows: list[Row]
