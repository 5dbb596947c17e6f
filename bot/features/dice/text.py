"""A rolled formula, with as much of its arithmetic as fits."""

from collections.abc import Sequence

from bot.ui import Html, joined
from bot.ui.texts import Texts, bold, escape, signed
from rules.core.formula import Pool, Result

# Characters of detail in one message, and how many dice Telegram's limit on markup lets us strike out.
_DETAIL = 2600
_STRUCK = 60
_SIGNS = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


def roll_text(t: Texts, by: str, label: str, results: Sequence[Result]) -> Html:
    head = joined([t("roll.by", by=by, formula=results[0].formula), label and t("quote", text=label)], " ")
    dropped = sum(len(pool.dropped) for result in results for pool in _pools(result))
    lines = [_result(t, result, _DETAIL // len(results), dropped <= _STRUCK) for result in results]
    return joined([head, *lines, _counting_hint(t, results[0])], "\n")


def arithmetic(t: Texts, result: Result) -> Html:
    """Of one roll among other lines."""
    return _result(t, result, _DETAIL // 8, len(result.pieces) < _STRUCK)


def _pools(result: Result) -> list[Pool]:
    return [piece for piece in result.pieces if isinstance(piece, Pool)]


def _result(t: Texts, result: Result, room: int, strike: bool) -> Html:
    pools, words = _pools(result), dict(result.words)
    room = (room - 3 * len(result.pieces) - sum(len(text) + 1 for text in words.values())) // (
        len(pools) or 1
    )
    pieces = [
        joined(
            [
                _pool(piece, room, strike) if isinstance(piece, Pool) else _SIGNS.get(piece, piece),
                words.get(n),
            ],
            " ",
        )
        for n, piece in enumerate(result.pieces)
    ]
    total = bold(str(result.total).replace("-", "−"))
    if result.total >= 0 and pools and all(pool.counts for pool in pools):
        total = t("roll.successes", n=result.total)
    plain = not pools or (pools[0].faces == (result.total,) and not pools[0].counts)
    bare_die = len(pieces) == 1 and plain and not words
    worked = total if bare_die or room < 0 else joined([joined(pieces, " "), total], " = ")
    verdict = None
    if result.threshold:
        sign = _SIGNS.get(result.threshold.comparison, result.threshold.comparison)
        verdict = t("roll.threshold", sign=sign, target=result.threshold.target, success=bool(result.success))
    return joined([worked, verdict, t("roll.capped") if result.capped else None])


def _pool(pool: Pool, room: int, strike: bool) -> Html:
    shown: list[str] = []
    for index, face in enumerate(pool.faces):
        text = (signed(face) if pool.fudge and face else str(face)) + "!" * (index in pool.exploded)
        dropped, value = index in pool.dropped, pool.value(face)
        if not dropped:
            text += f"→{value}" * (value != face) + "✓" * bool(pool.counts and pool.counts.met_by(value))
        room -= len(text) + (4 if dropped else 2)
        if room < 0:
            shown.append("…")
            break
        if dropped:
            text = Html(f"<s>{text}</s>") if strike else f"({text})"
        shown.append(text)
    return Html(f"[{joined(map(escape, shown), ', ')}]")


def _counting_hint(t: Texts, result: Result) -> Html | None:
    """Other bots read `6d10>=7` as a count of dice. A target that one die can meet suggests that habit."""
    pool, threshold = result.pieces[0], result.threshold
    if not threshold or len(result.pieces) > 1 or not isinstance(pool, Pool) or pool.counts or pool.fudge:
        return None
    several = len(pool.faces) - len(pool.dropped) - len(pool.exploded) > 1
    reachable = threshold.met_by(1) != threshold.met_by(pool.sides) or 1 < threshold.target < pool.sides
    return t("roll.how_to_count", formula=f"{result.formula}cs{threshold}") if several and reachable else None
