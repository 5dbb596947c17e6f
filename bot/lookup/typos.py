"""Tells a slip of the finger from a different word: «стойкасть» is one, «стоимость» is not."""

from collections.abc import Collection, Sequence
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

# Shorter words than these lie a slip away from too many real ones.
ONE_SLIP_FROM = 5
ANY_LETTER_FROM = 7
TWO_SLIPS_FROM = 8


class Speller:
    def __init__(self, keyboard: Sequence[str], sound_alike: Sequence[str]) -> None:
        places = {key: (y, x) for y, row in enumerate(keyboard) for x, key in enumerate(row)}
        self._confused = {pair for letters in sound_alike for pair in permutations(letters, 2)} | {
            (a, b)
            for a, b in permutations(places, 2)
            if abs(places[a][0] - places[b][0]) <= 1 and abs(places[a][1] - places[b][1]) <= 1
        }

    def correct(self, typed: str, known: Collection[str]) -> str | None:
        slips = 2 if len(typed) >= TWO_SLIPS_FROM else 1
        near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=8)
        return next((word for word, _, _ in near if self._is_slip(typed, word)), None)

    def _is_slip(self, typed: str, word: str) -> bool:
        if sorted(typed) == sorted(word):
            return True
        if len(word) < ONE_SLIP_FROM or (len(typed) < ONE_SLIP_FROM and len(typed) >= len(word)):
            return False
        edits = Levenshtein.editops(typed, word)
        unlikely = sum(
            edit.tag != "replace" or (typed[edit.src_pos], word[edit.dest_pos]) not in self._confused
            for edit in edits
        )
        if len(edits) > 1:
            return typed[0] == word[0] and unlikely <= 1
        if len(typed) >= ANY_LETTER_FROM:
            return typed[0] == word[0] or len(typed) < len(word) or not unlikely
        return typed[0] == word[0] and (len(typed) != len(word) or not unlikely)
