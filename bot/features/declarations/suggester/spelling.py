"""The listed word that a misspelt one stands for."""

from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.features.declarations.suggester.grammar import Grammar, Word

# The trust in a corrected word.
_MISTYPED = 0.85
_MOST_GUESSES = 5
_ONE_SLIP_FROM = 4
_STEM_SLIP_FROM = 6
_TWO_SLIPS_FROM = 9


class Speller:
    def __init__(self, grammar: Grammar, words: Mapping[str, Word]) -> None:
        self._grammar, self._words = grammar, words
        self._keys = {word.key for word in words.values()}
        self._sounds = {grammar.sound(text): word for text, word in words.items()}
        self._stems = {grammar.sound(grammar.stem(text)): word for text, word in words.items()}
        self._spellings = list(words)

    def corrected(self, sentence: Sequence[Word]) -> tuple[list[Word], list[float]]:
        words, trust, guesses = list(sentence), [1.0] * len(sentence), _MOST_GUESSES
        for place, word in enumerate(sentence):
            meant = self._words.get(word.text)
            strange = not (word.known or word.key in self._keys or word.text in self._grammar.fillers)
            if not meant and strange and guesses:
                meant, trust[place], guesses = self._guess(word.text), _MISTYPED, guesses - 1
            if meant:
                words[place] = word._replace(key=meant.key, roots=meant.roots)
        return words, trust

    def _guess(self, text: str) -> Word | None:
        """With no dictionary to tell a real word from a slip, only longer words are corrected."""
        grammar, length = self._grammar, len(text) - 3 * (not self._grammar.inflected)
        if length < _ONE_SLIP_FROM:
            return None
        if word := self._sounds.get(grammar.sound(text)):
            return word
        slips = 1 + (length >= _TWO_SLIPS_FROM)
        near = process.extract(text, self._spellings, scorer=OSA.distance, score_cutoff=slips, limit=None)
        # Letters are swapped or left out more often than one is put for another.
        ranked = [(far, sorted(word) != sorted(text), len(word) <= len(text), word) for word, far, _ in near]
        stem = grammar.sound(grammar.stem(text))
        if ranked and (min(ranked)[0] == 1 or stem not in self._stems):
            return self._words[min(ranked)[-1]]
        slips = int(len(stem) >= _STEM_SLIP_FROM)
        alike = process.extractOne(stem, self._stems.keys(), scorer=OSA.distance, score_cutoff=slips)
        return self._stems[alike[0]] if alike else None
