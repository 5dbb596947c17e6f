"""Tells a slip of the finger from a different word: «стойкасть» is one, «стоимость» is not."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from bot.features.lookup.search.files import LanguageFile

# Shorter words than these lie a slip away from too many real ones.
ONE_SLIP_FROM = 5
BEYOND_TITLES_FROM = 6
ANY_LETTER_FROM = 8
TWO_SLIPS_FROM = 8


class Slips:
    """The mistakes that a language's sounds and keyboard invite."""

    def __init__(self, language: LanguageFile) -> None:
        rows = language.keyboard.split()
        places = {key: (y, x) for y, row in enumerate(rows) for x, key in enumerate(row)}
        alike = {pair for letters in language.sound_alike.split() for pair in permutations(letters, 2)}
        self._confused = alike | {
            (a, b)
            for a, b in permutations(places, 2)
            if abs(places[a][0] - places[b][0]) <= 1 and abs(places[a][1] - places[b][1]) <= 1
        }
        self._by_ear = [(re.compile(spelt), heard) for spelt, heard in language.by_ear.items()]

    def sound(self, word: str) -> str:
        """The same for all the ways to spell a word by ear: «колеблется», «калеблица»."""
        for spelt, heard in self._by_ear:
            word = spelt.sub(heard, word)
        return word

    def likely(self, typed: str, word: str) -> bool:
        if sorted(typed) == sorted(word):
            return True
        if len(word) < ONE_SLIP_FROM or (len(typed) < ONE_SLIP_FROM and len(typed) >= len(word)):
            return False
        unlikely = self._unlikely_edits(typed, word)
        if OSA.distance(typed, word) > 1:
            return unlikely <= 1
        return len(typed) >= ANY_LETTER_FROM or len(typed) != len(word) or not unlikely

    def possible(self, typed: str, word: str) -> bool:
        """Looser, for the words that people look up most."""
        if OSA.distance(typed, word) > 1:
            return typed[0] == word[0] and self._unlikely_edits(typed, word) <= 1
        if len(typed) < ONE_SLIP_FROM and len(typed) == len(word):
            return sorted(typed) == sorted(word) or (len(typed) > 3 and not self._unlikely_edits(typed, word))
        return len(word) >= ONE_SLIP_FROM or (typed[0], typed[-1]) == (word[0], word[-1])

    def _unlikely_edits(self, typed: str, word: str) -> int:
        return sum(
            edit.tag != "replace" or (typed[edit.src_pos], word[edit.dest_pos]) not in self._confused
            for edit in Levenshtein.editops(typed, word)
        )


class Speller:
    """Known words, and the one that a misspelt word stands for."""

    def __init__(self, slips: Slips) -> None:
        self._slips = slips
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[str, str] = {}
        self._headwords: list[str] = []

    def learn(self, word: str) -> None:
        self._by_letter[word[0]].append(word)
        self._by_sound.setdefault(self._slips.sound(word), word)

    def favour(self, word: str) -> None:
        self._headwords.append(word)
        self._by_sound[self._slips.sound(word)] = word

    def by_ear(self, typed: str) -> str | None:
        word = self._by_sound.get(self._slips.sound(typed))
        return word if len(typed) >= ONE_SLIP_FROM or word in self._headwords else None

    def correct(self, typed: str, bold: bool) -> str | None:
        headwords = _near(typed, self._headwords)
        others = _near(typed, self._by_letter.get(typed[0], ())) if len(typed) >= ONE_SLIP_FROM else []
        if len(typed) < BEYOND_TITLES_FROM:
            others = [word for word in others if sorted(word) == sorted(typed)]
        fits = [word for word in headwords if bold and self._slips.possible(typed, word)]
        fits += [word for word in headwords + others if self._slips.likely(typed, word)]
        return min(fits, key=lambda word: OSA.distance(typed, word), default=None)

    def headword(self, typed: str) -> str | None:
        near = (word for word in _near(typed, self._headwords) if OSA.distance(typed, word) == 1)
        return next((word for word in near if self._slips.possible(typed, word)), None)

    def completions(self, typed: str) -> list[str]:
        return [word for word in self._by_letter.get(typed[0], ()) if word.startswith(typed)]


def _near(typed: str, known: Sequence[str]) -> list[str]:
    slips = 2 if len(typed) >= TWO_SLIPS_FROM else 1
    return [word for word, _, _ in process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips)]
