"""What a well-formed formula may ask for. Checked before the roll, so no refusal depends on the dice."""

from rules.core.formula.errors import FormulaError
from rules.core.formula.tree import OPERATIONS, Dice, Formula, Group, Named, Negation, Node, Number, Operation

MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_FORMULA = 200
MAX_LABEL = 200
MAX_REPEATS = 20
MAX_NUMBER = 10**15  # exact in any JSON reader


def check(formula: Formula) -> None:
    if formula.repeats == 0:
        raise FormulaError("zero_repeats")
    if formula.repeats > MAX_REPEATS:
        raise FormulaError("too_many_repeats", limit=MAX_REPEATS)
    if formula.dice > MAX_DICE:
        raise FormulaError("too_many_dice", limit=MAX_DICE)
    _bounds(formula.root)
    if formula.dice == 0:
        raise FormulaError("no_dice")
    if formula.threshold and abs(formula.threshold.target) > MAX_NUMBER:
        raise FormulaError("number_too_large", limit=MAX_NUMBER)


def _bounds(node: Node) -> tuple[int, int]:
    """Checks a node, and returns the least and the most that it can come to."""
    match node:
        case Number():
            low = high = node.value
        case Dice():
            low, high = _dice_bounds(node)
        case Group() | Named():
            low, high = _bounds(node.inner)
        case Negation():
            high, low = (-end for end in _bounds(node.inner))
        case Operation():
            left, right = _bounds(node.left), _bounds(node.right)
            if node.sign == "/" and right[0] <= 0 <= right[1]:
                raise FormulaError("zero_divisor", piece=str(node.right))
            corners = [OPERATIONS[node.sign](a, b) for a in left for b in right]
            low, high = min(corners), max(corners)
    if max(-low, high) > MAX_NUMBER:
        raise FormulaError("number_too_large", limit=MAX_NUMBER)
    return low, high


def _dice_bounds(dice: Dice) -> tuple[int, int]:
    if dice.count == 0:
        raise FormulaError("zero_dice", piece=str(dice))
    if dice.sides == 0:
        raise FormulaError("zero_sides", piece=str(dice))
    if dice.sides > MAX_SIDES:
        raise FormulaError("too_many_sides", limit=MAX_SIDES)
    if dice.explodes and (dice.sides == 1 or dice.fudge):
        raise FormulaError("cannot_explode", piece=str(dice))
    if not _faces_exist(dice):
        raise FormulaError("bad_faces", piece=str(dice))
    fewest, most = dice.count, MAX_DICE if dice.explodes else dice.count
    if selection := dice.selection:
        if selection.keep:
            fewest = most = selection.count
        else:
            fewest, most = fewest - selection.count, most - selection.count
        if not 1 <= fewest <= dice.count:
            raise FormulaError("bad_keep", piece=str(dice))
    if dice.counts:
        return 0, most
    return (-most, most) if dice.fudge else (fewest * (dice.least or 1), most * (dice.most or dice.sides))


def _faces_exist(dice: Dice) -> bool:
    """Whether the faces that the modifiers name are on the die, and a reroll leaves some."""
    if dice.fudge:
        return not (dice.reroll or dice.counts) and dice.least is None and dice.most is None
    least, most = 1 if dice.least is None else dice.least, dice.sides if dice.most is None else dice.most
    named = [faces.target for faces in (dice.counts, dice.reroll and dice.reroll.faces) if faces]
    endless = dice.reroll and dice.reroll.faces.met_by(1) and dice.reroll.faces.met_by(dice.sides)
    return least <= most and not endless and all(1 <= face <= dice.sides for face in (least, most, *named))
