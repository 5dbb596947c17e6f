"""A parsed formula. `str` of a node is its canonical text."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.formula.result import Threshold

# Division rounds down, as it does in most games.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
FUDGE_SIDES = 3


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Selection:
    """Keeps or drops the highest or lowest dice of a pool, after its explosions."""

    keep: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    selection: Selection | None = None

    def __str__(self) -> str:
        sides = "F" if self.fudge else self.sides
        return f"{self.count}d{sides}{'!' if self.explodes else ''}{self.selection or ''}"


@dataclass(frozen=True)
class Negation:
    inner: Node

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Group:
    inner: Node

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Operation:
    left: Node
    sign: str
    right: Node

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


Node = Number | Dice | Negation | Group | Operation


@dataclass(frozen=True)
class Formula:
    root: Node
    repeats: int
    threshold: Threshold | None
    label: str

    @property
    def dice(self) -> int:
        """How many dice all the repeats throw, before any explosion."""
        return self.repeats * _count_dice(self.root)


def _count_dice(node: Node) -> int:
    match node:
        case Number():
            return 0
        case Dice():
            return node.count
        case Negation() | Group():
            return _count_dice(node.inner)
        case Operation():
            return _count_dice(node.left) + _count_dice(node.right)
