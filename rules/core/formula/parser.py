"""Text to tree.

    roll    = [repeats] sum [comparison number] [label]
    sum     = product {("+" | "-") product}
    product = factor {("*" | "/") factor}
    factor  = ["-"] (dice | number | "(" sum ")")
    dice    = [number] "d" (number | "%" | "F") ["!"] [("k" | "kh" | "kl" | "dh" | "dl") [number]]

The patterns see text as the scanner folds it: lower case, with plain spaces and signs.
"""

from rules.core.formula import limits
from rules.core.formula.errors import FormulaError
from rules.core.formula.result import Comparison, Threshold
from rules.core.formula.scanner import Scanner
from rules.core.formula.tree import (
    FUDGE_SIDES,
    Dice,
    Formula,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Selection,
)

_LETTER = r"[^\W\d_]"
_WORD_END = rf"(?!{_LETTER})"
_DIE = "[dдкk]"
_SIDES = rf"(?:[0-9]+|%|[fф](?:{_WORD_END}|(?=k|d[hl])))"
_REPEATS = rf" *([0-9]+)(?: *[x#]| +(?=[0-9]+ *{_DIE} *{_SIDES}))"
_DICE = rf" *([0-9]*) *{_DIE} *({_SIDES})"
_EXPLOSION = rf"!(?![!=])| +!(?![!=]){_WORD_END}"
_SELECTION = rf"(?: *(k[hl]|d[hl]|k(?= *[0-9]))|(k))(?: *([0-9]+)|{_WORD_END})"
# A lone «к» before a number is the preposition: «к 3 главе».
_OPERAND = rf"(?:[0-9]|(?!к ){_DIE} *{_SIDES})"
# Labels that open with an operator's sign: <b>удар</b>, *удар*.
_MARKUP = rf" +(?:</?{_LETTER}[^<>]*>|\*+(?!{_OPERAND}){_LETTER}[^*]*\*)"
_COMPARISONS: dict[str, Comparison] = {
    "> *=|=>|≥": ">=",
    "< *=|=<|≤": "<=",
    ">": ">",
    "<": "<",
    "==?": "=",
}


def parse(text: str) -> Formula:
    """Reads a formula that is sure to roll, or raises `FormulaError`."""
    scanner = Scanner(text)
    if not scanner.peek(rf"(?:.*?[\W\dx])??{_DIE}(?: *{_SIDES}|(?<=[0-9].){_WORD_END}|$)"):
        raise FormulaError("no_dice")
    repeats = scanner.take(_REPEATS)
    root = _sum(scanner)
    threshold = _threshold(scanner)
    formula = Formula(root, int(repeats[1]) if repeats else 1, threshold, _label(scanner))
    limits.check(formula)
    return formula


def _sum(scanner: Scanner) -> Node:
    scanner.take(r" *\+")
    node = _product(scanner)
    while sign := scanner.take(r" *([-+])"):
        if scanner.peek(" *-") and sign[1] == "-":  # a typed-out dash, or minus a negative?
            raise FormulaError("missing_operand", piece=scanner.typed(0, scanner.position))
        node = Operation(node, sign[1], _product(scanner))
    return node


def _product(scanner: Scanner) -> Node:
    node = _factor(scanner)
    while sign := scanner.take(rf"(?!{_MARKUP}) *([*/])"):
        node = Operation(node, sign[1], _factor(scanner))
    return node


def _factor(scanner: Scanner) -> Node:
    negative = scanner.take(" *-")
    node: Node
    if scanner.take(r" *\("):
        node = Group(_sum(scanner))
        if not scanner.take(r" *\)"):
            _refuse_more_formula(scanner)
            raise FormulaError("unbalanced_parentheses")
    else:
        node = _dice(scanner) or _number(scanner)
    return Negation(node) if negative else node


def _number(scanner: Scanner) -> Number:
    if scanner.peek(rf" *(?:[0-9]+{_DIE}|{_DIE}{_WORD_END})"):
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
    may_be_label = scanner.peek(rf" *[0-9]+ +к +[0-9]+(?: +|-){_LETTER}")
    if may_be_label and any(char.isalpha() for char in scanner.typed(0, start)):
        raise FormulaError("ambiguous_label", piece=scanner.typed(start))
    if not (match := scanner.take(_DICE)):
        return None
    count, sides = match.groups()
    explodes = scanner.take(_EXPLOSION)
    selection = _selection(scanner)
    explodes = explodes or scanner.take(_EXPLOSION)
    if scanner.peek("[.,][0-9]+(?![0-9]*" + _DIE + ")"):
        raise FormulaError("fraction", piece=scanner.typed(start, scanner.position) + scanner.next_word())
    if explodes and scanner.peek("[0-9]"):  # d6!5 explodes on a five in other bots
        raise FormulaError("unknown_modifier", piece="!" + scanner.next_word())
    fudge = sides.isalpha()
    sides = FUDGE_SIDES if fudge else 100 if sides == "%" else int(sides)
    return Dice(int(count or 1), sides, fudge, bool(explodes), selection)


def _selection(scanner: Scanner) -> Selection | None:
    if not (match := scanner.take(_SELECTION)):
        return None
    kind = match[1] or match[2]
    return Selection(keep=kind[0] == "k", highest=kind[-1] != "l", count=int(match[3] or 1))


def _threshold(scanner: Scanner) -> Threshold | None:
    start = scanner.position
    for spellings, comparison in _COMPARISONS.items():
        if scanner.take(f"(?!{_MARKUP}) *(?:{spellings})"):
            target = scanner.take(r" *([-+]?) *([0-9]+)")
            if not target or scanner.peek(rf"(?!{_MARKUP})(?: *[-+*/<>=≥≤]|\w|[.,][0-9])"):
                raise FormulaError("bad_threshold", piece=scanner.typed(start))
            return Threshold(comparison, int(target[1] + target[2]))
    return None


def _refuse_more_formula(scanner: Scanner) -> None:
    """What looks like more of the formula must not pass for a label: the roll would be wrong unnoticed."""
    piece = scanner.typed(scanner.position)
    if scanner.peek(r" *\)"):
        raise FormulaError("unbalanced_parentheses")
    if scanner.peek(rf" *x *\(*{_OPERAND}"):
        raise FormulaError("ambiguous_times", piece=piece)
    if scanner.peek(rf"[\w!%^]| +(?:![!=]|!(?!\S)|{_SELECTION})| *≠"):
        raise FormulaError("unknown_modifier", piece=scanner.next_word())
    if scanner.peek(rf"[ ,:;.^%\\&|~±]*(?:\([ (+-]*)?{_OPERAND}"):
        raise FormulaError("missing_operator", piece=piece)


def _label(scanner: Scanner) -> str:
    _refuse_more_formula(scanner)
    # After "# " anything is a label, even a number. A hashtag keeps its sign.
    separator = scanner.peek(rf" *(?:#(?!\S)|[,:;.](?:(?!\S)|(?={_LETTER})))")
    return scanner.typed(separator.end() if separator else scanner.position)
