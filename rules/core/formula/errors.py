"""Why a formula is refused."""

from typing import Literal

Reason = Literal[
    # With `limit` in the details.
    "formula_too_long",
    "label_too_long",
    "too_many_dice",
    "too_many_sides",
    "too_many_repeats",
    "number_too_large",  # a number, or a total that the formula could reach
    # With `piece`, the offending text.
    "label_first",  # атака 2d6
    "missing_sides",  # 2d
    "missing_operand",  # 2d6+
    "missing_operator",  # 1d6 2d6
    "not_a_number",  # 2d6 + сила
    "fraction",  # 1d6*1.5
    "unknown_modifier",  # 4d6p, 2d6атака
    "ambiguous_times",  # d20 x3: three rolls, or one tripled?
    "ambiguous_label",  # 2d6+1 к 3 главе: a d3, or a label?
    "ambiguous_product",  # a saved roll, then +1 *2
    "label_holds_dice",  # 1d8 меч и 1d6
    "label_holds_number",  # 2d6 урон *2
    "label_holds_threshold",  # d20 сл 15
    "label_holds_count",  # d20 атака 3 раза
    "label_holds_modifier",  # 4d6 r2
    "label_holds_flag",  # 4d6 ul
    "label_hides",  # d20 тайно
    "unclear_advantage",  # 2d6 с помехой
    "bad_faces",  # d6r<7, d6min7, 6d10t11
    "zero_dice",  # 0d6
    "zero_sides",  # 1d0
    "bad_keep",  # 2d6kh3, 2d6dl2
    "cannot_explode",  # 1d1!, 4dF!
    "zero_divisor",  # 1d6/0, 1d6/(1d2-1)
    "bad_threshold",  # 1d6 >= сила
    # With no details.
    "no_dice",
    "zero_repeats",
    "unbalanced_parentheses",
]

MAX_PIECE = 30


class FormulaError(Exception):
    """A refusal. A `piece` in its details is the player's own text: escape it before showing it."""

    def __init__(self, reason: Reason, *, limit: int | None = None, piece: str | None = None) -> None:
        super().__init__(reason)
        self.reason: Reason = reason
        self.details: dict[str, int | str] = {}
        if limit is not None:
            self.details["limit"] = limit
        if piece is not None:
            self.details["piece"] = piece if len(piece) <= MAX_PIECE else piece[: MAX_PIECE - 1] + "…"
