"""Tree to results."""

import operator
from collections.abc import Callable

from rules.core.formula.limits import MAX_DICE
from rules.core.formula.result import Comparison, Pool, Result
from rules.core.formula.tree import (
    OPERATIONS,
    Dice,
    Formula,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Selection,
)

Throw = Callable[[int, int], tuple[int, ...]]

_COMPARISONS: dict[Comparison, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


def evaluate(formula: Formula, throw: Throw) -> tuple[Result, ...]:
    """One result for each repeat; never refuses. `throw(count, sides)` gives faces from 1 to `sides`."""
    # Every written die is thrown: explosions share only what the limit leaves over.
    spare = MAX_DICE - formula.dice
    text, threshold = str(formula.root), formula.threshold
    results = []
    for _ in range(formula.repeats):
        roll = _Roll(throw, spare)
        total = roll.total(formula.root)
        success = _COMPARISONS[threshold.comparison](total, threshold.target) if threshold else None
        results.append(Result(text, tuple(roll.pieces), total, threshold, success, roll.capped))
        spare = roll.spare
    return tuple(results)


class _Roll:
    """One pass over the tree, which notes the arithmetic as it goes."""

    def __init__(self, throw: Throw, spare: int) -> None:
        self.throw = throw
        self.spare = spare
        self.pieces: list[str | Pool] = []
        self.capped = False

    def total(self, node: Node) -> int:
        match node:
            case Number():
                self.pieces.append(str(node))
                return node.value
            case Dice():
                pool = self._pool(node)
                self.pieces.append(pool)
                return pool.total
            case Negation():
                self.pieces.append("-")
                return -self.total(node.inner)
            case Group():
                self.pieces.append("(")
                inner = self.total(node.inner)
                self.pieces.append(")")
                return inner
            case Operation():
                left = self.total(node.left)
                self.pieces.append(node.sign)
                return OPERATIONS[node.sign](left, self.total(node.right))

    def _pool(self, dice: Dice) -> Pool:
        faces = list(self.throw(dice.count, dice.sides))
        if dice.fudge:
            faces = [face - 2 for face in faces]
        exploded = self._explode(faces, dice.sides) if dice.explodes else ()
        dropped = _dropped(faces, dice.selection) if dice.selection else ()
        return Pool(dice.sides, tuple(faces), dropped, exploded, dice.fudge)

    def _explode(self, faces: list[int], sides: int) -> tuple[int, ...]:
        """Adds a die to `faces` for each top face, new dice included. Returns those that exploded."""
        exploded = []
        for index, face in enumerate(faces):
            if face != sides:
                continue
            if not self.spare:
                self.capped = True
                break
            self.spare -= 1
            exploded.append(index)
            faces.extend(self.throw(1, sides))
        return tuple(exploded)


def _dropped(faces: list[int], selection: Selection) -> tuple[int, ...]:
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=selection.highest)
    return tuple(sorted(ranked[selection.count :] if selection.keep else ranked[: selection.count]))
