"""What the picture of a scene shows. It waits in the outbox in this form, and is drawn in its turn."""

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
