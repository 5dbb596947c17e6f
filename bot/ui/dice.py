"""A rolled formula, with as much of its arithmetic as fits."""

from collections.abc import Sequence

from bot.ui.texts import Html, Texts, bold, escape, joined, signed
from rules.core.formula import Pool, Result

# Characters of detail in one message, and how many dice Telegram's limit on markup lets us strike out.
_DETAIL = 2600
_STRUCK = 60
_SIGNS = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


def roll_text(t: Texts, by: str, label: str, results: Sequence[Result]) -> Html:
    head = joined([t("roll.by", by=by, formula=results[0].formula), label and t("quote", text=label)], " ")
    dropped = sum(len(p.dropped) for result in results for p in result.pieces if isinstance(p, Pool))
    lines = [_result(t, result, _DETAIL // len(results), dropped <= _STRUCK) for result in results]
    return joined([head, *lines], "\n")


def _result(t: Texts, result: Result, room: int, strike: bool) -> Html:
    pools = [piece for piece in result.pieces if isinstance(piece, Pool)]
    room = (room - 3 * len(result.pieces)) // len(pools)
    pieces = [_pool(p, room, strike) if isinstance(p, Pool) else _SIGNS.get(p, p) for p in result.pieces]
    total = bold(str(result.total).replace("-", "−"))
    one_die = len(result.pieces) == 1 and len(pools[0].faces) == 1
    arithmetic = total if one_die or room < 0 else joined([joined(pieces, " "), total], " = ")
    verdict = None
    if result.threshold:
        sign = _SIGNS.get(result.threshold.comparison, result.threshold.comparison)
        verdict = t("roll.threshold", sign=sign, target=result.threshold.target, success=bool(result.success))
    return joined([arithmetic, verdict, t("roll.capped") if result.capped else None])


def _pool(pool: Pool, room: int, strike: bool) -> Html:
    shown: list[str] = []
    for index, face in enumerate(pool.faces):
        text = (signed(face) if pool.fudge and face else str(face)) + "!" * (index in pool.exploded)
        room -= len(text) + 4 if index in pool.dropped else len(text) + 2
        if room < 0:
            shown.append("…")
            break
        if index in pool.dropped:
            text = Html(f"<s>{text}</s>") if strike else f"({text})"
        shown.append(text)
    return Html(f"[{joined(map(escape, shown), ', ')}]")
