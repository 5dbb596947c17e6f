"""The listed word that a misspelt one stands for."""

from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.features.declarations.suggester.grammar import Grammar, Word

# The trust in a corrected word.
_MISTYPED = 0.85
_MOST_GUESSES = 5
_ONE_SLIP_FROM = 5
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
        grammar, length = self._grammar, len(text) - 2 * (not self._grammar.inflected)
        if length < _ONE_SLIP_FROM - 1:
            return None
        if word := self._sounds.get(grammar.sound(text)) or self._stems.get(
            grammar.sound(grammar.stem(text))
        ):
            return word
        slips = (length >= _ONE_SLIP_FROM) + (length >= _TWO_SLIPS_FROM)
        if near := process.extractOne(text, self._spellings, scorer=OSA.distance, score_cutoff=slips):
            return self._words[near[0]]
        stem = grammar.sound(grammar.stem(text))
        if len(stem) > _ONE_SLIP_FROM and (
            near := process.extractOne(stem, self._stems.keys(), scorer=OSA.distance, score_cutoff=1)
        ):
            return self._stems[near[0]]
        return None
