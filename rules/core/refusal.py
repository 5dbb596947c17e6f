"""Why a move was not made."""

from typing import NoReturn

from msgspec import field

from rules.core.data import Frozen


class Refusal(Frozen):
    reason: str
    details: dict[str, int | str] = field(default_factory=dict)


class Refused(Exception):
    """Abandons a move half-way. `apply` turns it into its value."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def refuse(reason: str, **details: int | str) -> NoReturn:
    raise Refused(Refusal(reason, details))


def within(value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        refuse("out_of_range", low=low, high=high)
    return value
