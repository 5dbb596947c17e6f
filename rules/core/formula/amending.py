"""A saved roll with more typed after its name."""

from rules.core.data import changed
from rules.core.formula.errors import FormulaError
from rules.core.formula.notation import OPERAND
from rules.core.formula.parser import parse
from rules.core.formula.scanner import Scanner
from rules.core.formula.tree import Node, Number, Operation


def amend(saved: str, name: str, more: str) -> str:
    """`+2` and `*2` act on the whole roll, a threshold replaces its own, and words join its label or name."""
    base = parse(saved)
    scanner = Scanner(more)
    if scanner.peek(OPERAND):  # 1d20+5 and d4 would run together as 5d4
        raise FormulaError("missing_operator", piece=more)
    whole = scanner.peek(r"[*/] *[0-9(]") and isinstance(base.root, Operation)
    if scanner.peek(r"[-+].*[*/] *[0-9(]"):  # is the product of the last term, or of everything?
        raise FormulaError("ambiguous_product", piece=more)
    added = parse(f"({base.root}) {more}" if whole else f"{base.root} {more}", base.threshold)
    root = _summed(added.root) if scanner.peek("[-+]") else added.root
    label = f"{base.label or name} {added.label}".strip()
    return str(changed(added, root=root, repeats=base.repeats, label=label))


def _summed(node: Node) -> Node:
    """1d20+5+2 is 1d20+7."""
    match node:
        case Operation(Operation(rest, "+" | "-" as sign, Number(one)), "+" | "-" as last, Number(other)):
            total = int(f"{sign}{one}") + int(f"{last}{other}")
            return _summed(Operation(rest, "-" if total < 0 else "+", Number(abs(total)))) if total else rest
    return node
