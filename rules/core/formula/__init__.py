"""Dice formulas as players type them: `2к6+1`, `6 4d6kh3`, `1d20 >= 15 взлом`."""

from rules.core.formula.amending import amend
from rules.core.formula.errors import FormulaError, Reason
from rules.core.formula.evaluation import evaluate
from rules.core.formula.parser import is_formula, parse
from rules.core.formula.result import Pool, Result, Threshold
from rules.core.formula.tree import Formula

__all__ = [
    "Formula",
    "FormulaError",
    "Pool",
    "Reason",
    "Result",
    "Threshold",
    "amend",
    "evaluate",
    "is_formula",
    "parse",
]
