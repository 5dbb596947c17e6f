"""Tree to results."""

import re
from collections.abc import Callable

from rules.core.formula.limits import MAX_DICE
from rules.core.formula.result import Pool, Result
from rules.core.formula.tree import (
    OPERATIONS,
    Dice,
    Formula,
    Group,
    Named,
    Negation,
    Node,
    Number,
    Operation,
    Selection,
)

Throw = Callable[[int, int], tuple[int, ...]]


def evaluate(formula: Formula, throw: Throw) -> tuple[Result, ...]:
    """One result for each repeat; never refuses. `throw(count, sides)` gives faces from 1 to `sides`."""
    # Every written die is thrown: explosions and rerolls share only what the limit leaves over.
    spare = MAX_DICE - formula.dice
    text, threshold = re.sub(r"\[.*?\]", "", str(formula.root)), formula.threshold
    results = []
    for _ in range(formula.repeats):
        roll = _Evaluation(throw, spare)
        total = roll.total(formula.root)
        success = threshold.met_by(total) if threshold else None
        results.append(
            Result(text, tuple(roll.pieces), total, threshold, success, roll.capped, tuple(roll.words))
        )
        spare = roll.spare
    return tuple(results)


class _Evaluation:
    """One pass over the tree, which notes the arithmetic as it goes."""

    def __init__(self, throw: Throw, spare: int) -> None:
        self.throw = throw
        self.spare = spare
        self.pieces: list[str | Pool] = []
        self.words: list[tuple[int, str]] = []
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
            case Named():
                inner = self.total(node.inner)
                self.words.append((len(self.pieces) - 1, node.words))
                return inner
            case Operation():
                left = self.total(node.left)
                self.pieces.append(node.sign)
                return OPERATIONS[node.sign](left, self.total(node.right))

    def _pool(self, dice: Dice) -> Pool:
        faces = list(self.throw(dice.count, dice.sides))
        if dice.fudge:
            faces = [face - 2 for face in faces]
        rerolled, exploded = self._throw_more(faces, dice)
        dropped = rerolled | _unselected(faces, rerolled, dice.selection)
        return Pool(
            dice.sides,
            tuple(faces),
            tuple(sorted(dropped)),
            exploded,
            dice.fudge,
            dice.least,
            dice.most,
            dice.counts,
            tuple(sorted(rerolled)),
        )

    def _throw_more(self, faces: list[int], dice: Dice) -> tuple[set[int], tuple[int, ...]]:
        """Adds a die to `faces` for each reroll and explosion, of new dice too. Returns which they were."""
        rerolled: set[int] = set()
        exploded: list[int] = []
        final: set[int] = set()
        for index, face in enumerate(faces):
            again = dice.reroll and index not in final and dice.reroll.faces.met_by(face)
            if not again and not (dice.explodes and face == dice.sides):
                continue
            if not self.spare:
                self.capped = True
                break
            self.spare -= 1
            if again:
                rerolled.add(index)
                if dice.reroll and dice.reroll.once:
                    final.add(len(faces))
            else:
                exploded.append(index)
            faces.extend(self.throw(1, dice.sides))
        return rerolled, tuple(exploded)


def _unselected(faces: list[int], rerolled: set[int], selection: Selection | None) -> set[int]:
    if not selection:
        return set()
    standing = (index for index in range(len(faces)) if index not in rerolled)
    ranked = sorted(standing, key=faces.__getitem__, reverse=selection.highest)
    return set(ranked[selection.count :] if selection.keep else ranked[: selection.count])
