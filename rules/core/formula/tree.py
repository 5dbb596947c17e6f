"""A parsed formula. `str` of a node is its canonical text."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator

from msgspec import Struct

from rules.core.formula.result import Threshold

# Division rounds down, as it does in most games.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
FUDGE_SIDES = 3


class Number(Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class Selection(Struct, frozen=True):
    """Keeps or drops the highest or lowest dice of a pool, after its explosions."""

    keep: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


class Reroll(Struct, frozen=True):
    faces: Threshold
    once: bool

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{str(self.faces).removeprefix('=')}"


class Dice(Struct, frozen=True):
    count: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    selection: Selection | None = None
    reroll: Reroll | None = None
    least: int | None = None
    most: int | None = None
    counts: Threshold | None = None

    def __str__(self) -> str:
        parts = (
            f"{self.count}d{'F' if self.fudge else self.sides}",
            self.reroll,
            self.explodes and "!",
            self.least is not None and f"min{self.least}",
            self.most is not None and f"max{self.most}",
            self.selection,
            self.counts and f"cs{self.counts}",
        )
        return "".join(str(part) for part in parts if part)


class Negation(Struct, frozen=True):
    inner: Node

    def __str__(self) -> str:
        return f"-{self.inner}"


class Group(Struct, frozen=True):
    inner: Node

    def __str__(self) -> str:
        return f"({self.inner})"


class Operation(Struct, frozen=True):
    left: Node
    sign: str
    right: Node

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


class Named(Struct, frozen=True):
    inner: Node
    words: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.words}]"


Node = Number | Dice | Negation | Group | Operation | Named


class Formula(Struct, frozen=True):
    root: Node
    repeats: int
    threshold: Threshold | None
    label: str

    @property
    def dice(self) -> int:
        """How many dice all the repeats throw, before any explosion or reroll."""
        return self.repeats * sum(leaf.count for leaf in leaves(self.root) if isinstance(leaf, Dice))

    def __str__(self) -> str:
        repeats = f"{self.repeats}x" if self.repeats > 1 else None
        parts = (repeats, self.root, self.threshold, self.label and f"# {self.label}")
        return " ".join(str(part) for part in parts if part)


def leaves(node: Node) -> Iterator[Number | Dice]:
    match node:
        case Negation() | Group() | Named():
            yield from leaves(node.inner)
        case Operation():
            yield from leaves(node.left)
            yield from leaves(node.right)
        case _:
            yield node
