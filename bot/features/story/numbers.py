"""Numbers in words: «шесть», «двадцать пять», «2 тысячи»."""

from collections.abc import Sequence

from bot.ui.texts import words
from rules.core.limits import fold

_WITH_A_WORD = (*range(1, 20), *range(20, 100, 10), *range(100, 1000, 100))


def leading_number(typed: Sequence[str]) -> tuple[int, int]:
    """The number that these words begin with, and how many of them it takes: 0 if there is none."""
    number, room = 0, 10**12
    for place, word in enumerate(map(fold, typed)):
        if word in words("words.thousand") and number < 1000 and (place or len(word) > 1):
            number, room = (number or 1) * 1000, 1000
        elif place == 1 and 0 < number < 10 and _value(word) == 100:
            number, room = number * 100, 100
        elif not place and word.isdecimal() and len(word) <= 12:
            number, room = int(word), 0
        elif (part := _value(word)) and part < room:
            number, room = number + part, 100 if part >= 100 else 10 if part >= 20 else 0
        else:
            return number, place
    return number, len(typed)


def _value(word: str) -> int | None:
    return next((n for n in _WITH_A_WORD if word in words(f"words.count.{n}")), None)
