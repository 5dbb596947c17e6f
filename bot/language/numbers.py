"""Numbers in words: «шесть», «двадцать пять», «2 тыс. 500», «1,5 млн»."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from bot.language.morphology import likeliest
from bot.language.words import words
from rules.core.limits import fold

_WITH_A_WORD = (*range(1, 20), *range(20, 100, 10), *range(100, 1000, 100))
_SCALES = {"words.thousand": 10**3, "words.million": 10**6, "words.billion": 10**9}
_DECIMAL = re.compile(r"\d{1,3}[.,]\d{1,2}")


def leading_number(typed: Sequence[str]) -> tuple[int, int]:
    """The number that these words begin with, and how many of them it takes: 0 if there is none."""
    total, group, room, ceiling = 0, Fraction(0), 1000, 10**12
    folded = [fold(word) for word in typed[:12]]
    for place, word in enumerate(folded):
        scaled = any(map(scale_of, folded[place + 1 : place + 2]))
        if 0 < (scale := scale_of(word)) < ceiling and (place or len(word) > 1):
            total, group, room, ceiling = total + int((group or 1) * scale), Fraction(0), 1000, scale
        elif 0 < group < 10 and _values().get(word) == 100:
            group, room = group * 100, 100
        elif room == 1000 and word.isdecimal() and len(word) <= 12 and int(word) < ceiling:
            group, room = Fraction(word), 0
        elif not place and scaled and (_DECIMAL.fullmatch(word) or word in words("words.one_and_a_half")):
            group, room = Fraction(word.replace(",", ".") if word[0].isdigit() else "1.5"), 0
        elif 0 < (part := _values().get(word, 0)) < room:
            group, room = group + part, 100 if part >= 100 else 10 if part >= 20 else 0
        else:
            return total + int(group), place
    return total + int(group), len(folded)


def scale_of(word: str) -> int:
    return next((scale for key, scale in _SCALES.items() if word in words(key)), 0)


def is_quantity(word: str) -> bool:
    """Whether it says how many, in figures, in dice or in words, however vaguely."""
    word = fold(word)
    if re.fullmatch(r"[-−–—+~≈<>]?\d[-−–—\d.,/*+%]*|[-−–—+]?\d*[dдк]\d\S*", word):
        return True
    listed = word in words("words.some") or (len(word) > 1 and scale_of(word.removeprefix("пол")))
    return bool(listed or (word in _values() and len(word) > 2) or "NUMR" in likeliest(word).tags)


@cache
def _values() -> dict[str, int]:
    return {word: n for n in _WITH_A_WORD for word in words(f"words.count.{n}")}
