"""What may follow a term's dice, each once and in any order: `4d6ro1!kh3`."""

from typing import Any

from rules.core.data import changed
from rules.core.formula.errors import FormulaError
from rules.core.formula.notation import COMPARISON, WORD_END, any_of, comparison
from rules.core.formula.result import Threshold
from rules.core.formula.scanner import Scanner
from rules.core.formula.tree import Dice, Reroll, Selection

SELECTION = rf"(?: *(k[hl]|d[hl]|k(?= *[0-9]))|(k|d(?=[0-9])))(?: *([0-9]+)|{WORD_END})"
_EXPLOSION = rf"!(?![!=])| +!(?![!=]){WORD_END}"
# Set apart, `r2` means "2 or less" in some bots and "exactly 2" in others.
_REROLL = rf"(?: *(r[or])|r)({COMPARISON})?([0-9]+)"
_LEAST = rf" *{any_of('min mi мин')}([0-9]+)"
_MOST = rf" *{any_of('max ma макс')}([0-9]+)"
_COUNT = rf" *(?:t|{any_of('cs successes успехи')} *(?:({COMPARISON})|{any_of('from от')}) *)([0-9]+)"


def modified(scanner: Scanner, dice: Dice) -> Dice:
    while fields := _next(scanner, dice):
        dice = changed(dice, **fields)
    return dice


def _next(scanner: Scanner, dice: Dice) -> dict[str, Any]:
    if not dice.explodes and scanner.take(_EXPLOSION):
        if scanner.peek("[0-9]"):  # d6!5 explodes on a five in other bots
            raise FormulaError("unknown_modifier", piece="!" + scanner.next_word())
        return {"explodes": True}
    if not dice.selection and (match := scanner.take(SELECTION)):
        kind = match[1] or {"k": "kh", "d": "dl"}[match[2]]
        return {"selection": Selection(kind[0] == "k", kind[-1] != "l", int(match[3] or 1))}
    if not dice.reroll and (match := scanner.take(_REROLL)):
        return {"reroll": Reroll(_faces(match[2] or "=", int(match[3])), once=match[1] == "ro")}
    if dice.least is None and (match := scanner.take(_LEAST)):
        return {"least": int(match[1])}
    if dice.most is None and (match := scanner.take(_MOST)):
        return {"most": int(match[1])}
    if not dice.counts and (match := scanner.take(_COUNT)):
        return {"counts": _faces(match[1] or ">=", int(match[2]))}
    return {}


def _faces(sign: str, face: int) -> Threshold:
    """Some bots take `<2` to include the 2, so the result spells out how it was read."""
    inclusive = {"<": Threshold("<=", face - 1), ">": Threshold(">=", face + 1)}
    return inclusive.get(sign) or Threshold(comparison(sign), face)
