"""Advantage and disadvantage in words: `к20+5 с помехой` is `2d20kl1+5`."""

from collections.abc import Iterator

from rules.core.data import changed
from rules.core.formula.errors import FormulaError
from rules.core.formula.notation import any_of
from rules.core.formula.result import Threshold
from rules.core.formula.scanner import Scanner
from rules.core.formula.tree import Dice, Group, Named, Node, Operation, Selection, leaves

_WITH = any_of("с c with at w/")
_WITHOUT = any_of("без no without")
# For the better die and for the worse: what says so anywhere, and the noun, which a story may use too.
_PHRASES = {
    True: (
        rf"{_WITH} {any_of('преимуществом преимой преим advantage')}|{any_of('adv преим')}",
        any_of("преимущество advantage"),
    ),
    False: (
        rf"{_WITH} {any_of('помехой disadvantage')}|{any_of('dis disadv')}",
        any_of("помеха disadvantage"),
    ),
}


def with_advantage(root: Node, threshold: Threshold | None, texts: list[str]) -> Node:
    """`texts` are the roll's words. The better die is the one with the better outcome."""
    asked = [one for text in texts for one in _asked(text)]
    if not asked:
        return root
    better, sure, piece = max(asked, key=lambda one: one[1])
    highest = better != bool(threshold and threshold.comparison[0] == "<")
    dice = [leaf for leaf in leaves(root) if isinstance(leaf, Dice)]
    if any(leaf.selection and (leaf.selection.keep == leaf.selection.highest) == highest for leaf in dice):
        # The formula has already said it.
        return root
    dice = [leaf for leaf in dice if leaf.sides == 20] or dice
    die = dice[0] if len(dice) == 1 else None
    fits = die and not (die.selection or die.explodes or die.counts) and die.count <= 1 + (die.sides == 20)
    if not sure and not fits:
        return root
    if die and fits and sure and all(one[0] == better for one in asked):
        rolled = _swapped(root, die, changed(die, count=2, selection=Selection(True, highest, 1)))
        if rolled != root and not (threshold and threshold.comparison == "="):
            return rolled
    raise FormulaError("unclear_advantage", piece=piece)


def _asked(text: str) -> Iterator[tuple[bool, bool, str]]:
    """Whether for the better die, whether beyond doubt, and in which words."""
    scanner = Scanner(text)
    for better, (phrase, noun) in _PHRASES.items():
        sure = scanner.find(rf"(?<!\w)(?:{phrase})(?!\w)|^\W*{noun}(?!\w)")
        match = sure or scanner.find(rf"(?<!\w){noun}(?!\w)")
        if match and not scanner.find(rf"(?<!\w){_WITHOUT} (?:{phrase}|{noun})(?!\w)"):
            yield better, bool(sure), scanner.whole_words(*match.span())


def _swapped(node: Node, old: Dice, new: Dice) -> Node:
    """Only a die that adds to the total: elsewhere the higher face need not be the better."""
    match node:
        case Group() | Named():
            return changed(node, inner=_swapped(node.inner, old, new))
        case Operation() if node.sign in "+-":
            right = _swapped(node.right, old, new) if node.sign == "+" else node.right
            return Operation(_swapped(node.left, old, new), node.sign, right)
    return new if node is old else node
