"""Working out an expression of a game file.

7                       a number
+ - * / max min         of the two before it. Division rounds down, and by zero gives zero
>= > <= < = and or      likewise, giving 1 or 0
neg  ()  !              of the one before it: its negative, its brackets, its dice exploding
d<modifiers>            dice, of the three before it: their count, their sides, the face that counts
@Name  ^Name            a field of the roller's sheet, and of the target's
$field $second $base    the fields that the roll is made on
$difficulty $count      and how many dice its pool has
$total $natural $same   what fell: the total, the dice alone, and the most that show one face
#1  %6  %6:1            side dice by their number; how many dice show a face, and how many of those
$level $top $gained $lost   of the track that has changed
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core import changed
from rules.core.formula import Formula, Pool, Result, Threshold, evaluate, parse
from rules.core.formula.evaluation import Throw
from rules.core.formula.tree import Dice, Group, Named, Negation, Node, Number, Operation
from rules.custom.system import Expression

MOST_DICE = 30
MOST_SIDES = 1000
_LARGEST = 10**9
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: max(min(a * b, _LARGEST), -_LARGEST),
    "/": lambda a, b: a // b if b else 0,
    "max": max,
    "min": min,
}
BINARY: dict[str, Callable[[int, int], int]] = ARITHMETIC | {
    ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq,
    "and": lambda a, b: a and b, "or": lambda a, b: a or b,
}  # fmt: skip
UNARY = ("neg", "()", "!")
DICE = re.compile(r"d(F?)((?:ro?(?:<=|>=)?\d{1,3})?!?(?:[kd][hl]\d{1,2})?)(?:cs([<>]=))?")


class Value(NamedTuple):
    """A number that is shown with its name."""

    number: int
    name: str


# An expression with a sheet's values in it. The names that are left are those of what has yet to fall.
Bound = tuple[int | str | Value | Dice, ...]
Scope = Callable[[str], Bound | None]


def bind(expression: Expression, scope: Scope, more_dice: int = 0) -> tuple[Bound, int]:
    """With the count of its first dice, to which `more_dice` are added."""
    stack: list[Bound] = []
    counts: list[int] = []
    for token in expression:
        if isinstance(token, int):
            stack.append((token,))
        elif token in BINARY:
            last = stack.pop()
            stack[-1] = (*stack[-1], *last, token)
        elif token == "!":
            stack[-1] = tuple(_exploding(one) if isinstance(one, Dice) else one for one in stack[-1])
        elif token in UNARY:
            stack[-1] = (*stack[-1], token)
        elif token[0] == "d":
            face, sides, count = (value_of(stack.pop()) for _ in range(3))
            counts.append(max(min(count + more_dice * (not counts), MOST_DICE), 0))
            stack.append((_dice(token, counts[-1], sides, face) if counts[-1] else 0,))
        else:
            stack.append(scope(token) or (token,))
    return stack[0], next(iter(counts), 1)


def numeric(expression: Expression, scope: Scope) -> Expression:
    """For a condition, which has no dice of its own. A field's die stands for its sides."""
    found = list(expression)
    for place, token in _named(expression):
        if known := scope(token):
            found[place] = value_of(known)
    return tuple(found)


@lru_cache(1024)
def _named(expression: Expression) -> tuple[tuple[int, str], ...]:
    return tuple(
        (n, token) for n, token in enumerate(expression) if isinstance(token, str) and token[0] in "@^$"
    )


def value_of(tokens: Sequence[int | str | Value | Dice], facts: Mapping[str, int] = {}) -> int:
    stack: list[int] = []
    for token in tokens:
        if type(token) is int:
            stack.append(token)
        elif not isinstance(token, str):
            stack.append(token.sides if isinstance(token, Dice) else token.number)  # type: ignore[union-attr]
        elif operation := BINARY.get(token):
            last = stack.pop()
            stack[-1] = operation(stack[-1], last)
        elif token == "neg":
            stack[-1] = -stack[-1]
        elif token not in UNARY:
            stack.append(facts.get(token, 0))
    return int(stack[0])


def dice_in(bound: Bound) -> list[Dice]:
    return [token for token in bound if isinstance(token, Dice)]


def with_totals(bound: Bound, totals: Iterator[int]) -> int:
    return value_of([next(totals) if isinstance(token, Dice) else token for token in bound])


def of_formula(node: Node) -> Bound:
    """The dice that a sheet has written in a field."""
    match node:
        case Number():
            return (node.value,)
        case Dice():
            return (changed(node, sides=min(node.sides, MOST_SIDES)),)
        case Operation():
            return (*of_formula(node.left), *of_formula(node.right), node.sign)
        case Named():
            return of_formula(node.inner)
        case Group() | Negation():
            return (*of_formula(node.inner), "()" if isinstance(node, Group) else "neg")


def throw(bound: Bound, dice: Throw) -> Result:
    pools = [evaluate(Formula(one, 1, None, ""), dice)[0] for one in dice_in(bound)]
    thrown = iter(pools)
    shown = pieces(bound, lambda _: next(thrown).pieces[0])
    return Result(
        "+".join(pool.formula for pool in pools),
        tuple(piece for piece, _ in shown),
        with_totals(bound, (pool.total for pool in pools)),
        capped=any(pool.capped for pool in pools),
        words=tuple((n, name) for n, (_, name) in enumerate(shown) if name),
    )


def pieces(bound: Bound, shown: Callable[[Dice], str | Pool]) -> list[tuple[str | Pool, str]]:
    """From left to right as people write it, each with its name."""
    stack: list[list[tuple[str | Pool, str]]] = []
    for token in bound:
        if isinstance(token, Dice):
            stack.append([(shown(token), "")])
        elif not isinstance(token, str):
            number, name = token if isinstance(token, Value) else (token, "")
            stack.append([(str(number), name)])
        elif token in ("max", "min"):
            last = stack.pop()
            stack[-1] = [(f"{token}(", ""), *stack[-1], (";", ""), *last, (")", "")]
        elif token in BINARY:
            last = stack.pop()
            (only, name), *more = last
            if token in "+-" and not more and isinstance(only, str) and only.startswith("-"):
                token, last = "-" if token == "+" else "+", [(only[1:], name)]
            stack[-1] += [] if token in "+-" and last == [("0", "")] else [(token, ""), *last]
        elif token in UNARY:
            stack[-1] = [("-", ""), *stack[-1]] if token == "neg" else [("(", ""), *stack[-1], (")", "")]
        else:
            stack.append([(token[1:] if token[0] in "@^" else "?", "")])
    return stack[0]


def pools_of(result: Result) -> list[Pool]:
    return [piece for piece in result.pieces if isinstance(piece, Pool)]


@lru_cache(1024)
def _dice(token: str, count: int, sides: int, face: int) -> Dice:
    match = DICE.fullmatch(token)
    assert match
    if match[1]:
        return Dice(count, 3, fudge=True)
    # The modifiers are read on a die that has room for any, and then fitted to this one.
    sample = parse(f"100d{MOST_SIDES}{match[2]}").root
    assert isinstance(sample, Dice)
    sides, selection, reroll = max(min(sides, MOST_SIDES), 1), sample.selection, sample.reroll
    if selection and selection.count >= count:
        selection = None if selection.keep or count == 1 else changed(selection, count=count - 1)
    if reroll and all(map(reroll.faces.met_by, (1, sides))):
        reroll = None
    counts = Threshold(">=" if match[3] == ">=" else "<=", face) if match[3] else None
    return Dice(count, sides, False, sample.explodes and sides > 1, selection, reroll, counts=counts)


def _exploding(dice: Dice) -> Dice:
    return changed(dice, explodes=dice.sides > 1 and not dice.fudge)
