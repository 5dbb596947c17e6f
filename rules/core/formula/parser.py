"""Text to tree.

    roll    = [repeats] sum [comparison number] [label]
    sum     = product {("+" | "-") product}
    product = factor {("*" | "/") factor}
    factor  = ["-"] (dice | number | "(" sum ")") [words]
    dice    = [number] "d" (number | "%" | "F") {modifier}

The patterns see text as the scanner folds it: lower case, with plain spaces and signs.
"""

from functools import lru_cache

from rules.core.formula import labels, limits
from rules.core.formula.advantage import with_advantage
from rules.core.formula.errors import FormulaError
from rules.core.formula.modifiers import modified
from rules.core.formula.notation import COMPARISON, DIE, LETTER, MARKUP, SIDES, WORD_END, comparison
from rules.core.formula.result import Threshold
from rules.core.formula.scanner import Scanner
from rules.core.formula.tree import (
    FUDGE_SIDES,
    Dice,
    Formula,
    Group,
    Named,
    Negation,
    Node,
    Number,
    Operation,
)

_REPEATS = rf" *([0-9]+)(?: *[x#]| +(?=[0-9]+ *{DIE} *{SIDES}))"
# After its first dash: -b, --hidden. A die has its sides next to it, unlike «-d 2».
_FLAG = rf"(?<= -)(?=-{LETTER}|[a-z])(?!-?{DIE}{SIDES})"
_DICE = rf" *([0-9]*) *{DIE} *({SIDES})"


@lru_cache(256)
def parse(text: str, usual_threshold: Threshold | None = None) -> Formula:
    """Reads a formula that is sure to roll, or raises `FormulaError`."""
    scanner = Scanner(text)
    if not scanner.peek(rf"(?:.*?[\W\dx])??{DIE}(?: *{SIDES}|(?<=[0-9].){WORD_END}|$)"):
        raise FormulaError("no_dice")
    repeats = scanner.take(_REPEATS)
    reader = _Sum(scanner)
    root = reader.sum()
    threshold = _threshold(scanner) or usual_threshold
    label, free = labels.label(scanner)
    root = with_advantage(root, threshold, [*reader.words, free])
    formula = Formula(root, int(repeats[1]) if repeats else 1, threshold, label)
    limits.check(formula)
    return formula


def is_formula(text: str) -> bool:
    try:
        parse(text)
    except FormulaError:
        return False
    return True


class _Sum:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.words: list[str] = []
        self.depth = 0

    def sum(self) -> Node:
        scanner = self.scanner
        scanner.take(r" *\+")
        node = self._product()
        while sign := scanner.take(r" *([-+])"):
            if scanner.peek(_FLAG):
                raise FormulaError("label_holds_flag", piece=scanner.whole_words(sign.start(1), sign.end()))
            if scanner.peek(" *-") and sign[1] == "-":  # a typed-out dash, or minus a negative?
                raise FormulaError("missing_operand", piece=scanner.typed(0, scanner.position))
            node = Operation(node, sign[1], self._product())
        return node

    def _product(self) -> Node:
        node = self._factor()
        while sign := self.scanner.take(rf"(?!{MARKUP}) *([*/])"):
            node = Operation(node, sign[1], self._factor())
        return node

    def _factor(self) -> Node:
        scanner = self.scanner
        negative = scanner.take(" *-")
        node = self._group() or _dice(scanner) or _number(scanner)
        if negative:
            node = Negation(node)
        if words := labels.term_words(scanner, nested=self.depth > 0, others=bool(self.words)):
            self.words.append(words)
            return Named(node, words)
        return node

    def _group(self) -> Node | None:
        if not self.scanner.take(r" *\("):
            return None
        self.depth += 1
        inner = self.sum()
        self.depth -= 1
        if not self.scanner.take(r" *\)"):
            labels.refuse_unclosed(self.scanner)
        return Group(inner)


def _number(scanner: Scanner) -> Number:
    if scanner.peek(rf" *(?:[0-9]+{DIE}|{DIE}{WORD_END})"):
        raise FormulaError("missing_sides", piece=scanner.next_word())
    if scanner.peek(" *[0-9]*[.,][0-9]"):
        raise FormulaError("fraction", piece=scanner.next_word())
    if digits := scanner.take(" *([0-9]+)"):
        return Number(int(digits[1]))
    before = scanner.typed(0, scanner.position)
    if scanner.peek(r" *(?:$|[-+*/)<>=≥≤])"):
        raise FormulaError("missing_operand", piece=before or scanner.next_word())
    raise FormulaError("not_a_number" if before else "label_first", piece=scanner.next_word())


def _dice(scanner: Scanner) -> Dice | None:
    start = scanner.position
    may_be_label = scanner.peek(rf" *[0-9]+ +к +[0-9]+(?: +|-){LETTER}")
    if may_be_label and any(char.isalpha() for char in scanner.typed(0, start)):
        raise FormulaError("ambiguous_label", piece=scanner.typed(start))
    if not (match := scanner.take(_DICE)):
        return None
    count, sides = match.groups()
    fudge = sides.isalpha()
    sides = FUDGE_SIDES if fudge else 100 if sides == "%" else int(sides)
    dice = modified(scanner, Dice(int(count or 1), sides, fudge))
    if scanner.peek("[.,][0-9]+(?![0-9]*" + DIE + ")"):
        raise FormulaError("fraction", piece=scanner.typed(start, scanner.position) + scanner.next_word())
    return dice


def _threshold(scanner: Scanner) -> Threshold | None:
    start = scanner.position
    if not (sign := scanner.take(f"(?!{MARKUP}) *({COMPARISON})")):
        return None
    target = scanner.take(r" *([-+]?) *([0-9]+)")
    if not target or scanner.peek(rf"(?!{MARKUP})(?: *[-+*/<>=≥≤]|\w|[.,][0-9])"):
        raise FormulaError("bad_threshold", piece=scanner.typed(start))
    return Threshold(comparison(sign[1]), int(target[1] + target[2]))
