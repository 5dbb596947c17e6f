"""From typed text to terms. All the forms, synonyms and misspellings of a word share one term."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from bot.features.lookup.search.files import WordLists
from bot.language.forms import Language
from bot.language.vocabulary import Vocabulary

MAX_CHARACTERS = 300
# Guessing is the slow step, so a long run of unknown words gets it only at the start.
MAX_GUESSES = 6
# How far a guess at a misspelt or unfinished word is trusted, against 1 for a known word.
GUESS = 0.85
MIN_WORD = 3
MAX_WORD = 24
# A shorter piece of a word says too little to guess from.
KIN_FROM = 6
# In a query this short an unknown word is probably a misspelt title. In a longer one it is the story.
BOLD_UP_TO = 3

# Each place of a phrase holds the terms that may stand there. Order does not matter.
Phrase = frozenset[frozenset[str]]


class Lexicon:
    def __init__(self, language: Language, lists: WordLists) -> None:
        self._language, self._vocabulary = language, Vocabulary(language)
        self._slang_endings = lists.slang_endings.split()
        self._stop = set(self._words(lists.stop))
        for group in map(str.split, language.plain(lists.synonyms).splitlines()):
            for word in group:
                # The mark keeps a group apart from an unrelated word with the same stem.
                self._vocabulary.add(word, f"={group[0]}")
        self._vocabulary.forms |= {word: f"~{word}" for word in self._words(lists.lookalikes)}
        self.weak = frozenset(self.learn(lists.weak))
        self.common = frozenset(self.learn(lists.common))

    def learn(self, text: str) -> list[str]:
        """The terms of our own text. Its words become known, and typos are corrected towards them."""
        vocabulary, words = self._vocabulary, [word for word in self._words(text) if word not in self._stop]
        for word in words:
            if word not in vocabulary.forms:
                vocabulary.add(word, vocabulary.known(word) or self._language.stem(word))
        return [vocabulary.forms[word] for word in words]

    def favour(self, title: str) -> None:
        self._vocabulary.favoured.update(self._words(title))

    def phrases(self, text: str) -> list[Phrase]:
        """Learn a list like "cover, save|shield ally"."""
        found = (frozenset(self._places(phrase)) for phrase in re.split(r"[,\n]", text))
        return [phrase for phrase in dict.fromkeys(found) if phrase]

    def read(self, query: str) -> dict[str, float]:
        """The terms of a query, each with how sure the reading is. An unknown word stands for itself."""
        terms: dict[str, float] = {}
        chunks = unicodedata.normalize("NFKC", query[:MAX_CHARACTERS])[:MAX_CHARACTERS].lower().split()
        guesses = MAX_GUESSES
        bold = sum(chunk not in self._stop for chunk in chunks) <= BOLD_UP_TO
        for chunk in chunks:
            readings = [self._read_words(text, guesses, bold) for text in self._language.layouts(chunk)]
            best = max(readings, key=lambda reading: min((trust for _, trust in reading), default=0))
            for term, trust in best:
                guesses -= trust < 1
                if term:
                    terms[term] = max(trust, terms.get(term, 0))
        return terms

    def _words(self, text: str) -> list[str]:
        """A sign counts only in "+1" and "-2", where it means a bonus or a penalty."""
        return [token for token in self._language.tokens(text) if token.isalnum() or token in "+-"]

    def _read_words(self, text: str, guesses: int, bold: bool) -> list[tuple[str, float]]:
        reading: list[tuple[str, float]] = []
        for position, word in enumerate(self._words(text)):
            if word in self._stop:
                reading.append(("", 1))
            elif term := self._vocabulary.known(word):
                # A typo may leave the stem of another word: «стойкось» is no form of «стойка».
                sure = self._language.has(word) or self._vocabulary.listed(word)
                doubted = bold and position < guesses and self._language.inflected and not sure
                meant = self._vocabulary.corrected(word, bold=True) if doubted else None
                reading.append((meant, GUESS) if meant and meant != term else (term, 1))
            elif position < guesses and (terms := self._guess(word, bold)):
                reading += [(term, GUESS) for term in terms]
            else:
                reading.append((word, 0))
        return reading

    def _guess(self, word: str, bold: bool) -> list[str]:
        vocabulary, forms, real = self._vocabulary, self._vocabulary.forms, self._language.has(word)
        # Slang makes verbs of nouns: «ретконнуть», «затрайхардил».
        for bare, ending in () if real else product(self._language.unprefixed(word), self._slang_endings):
            if len(noun := bare.removesuffix(ending)) > MIN_WORD and noun in forms:
                return [forms[noun]]
        if term := vocabulary.corrected(word, bold=bold):
            return [term]
        # Two words with no space between them.
        for cut in range(1, min(len(word) - MIN_WORD, MAX_WORD)) if bold else ():
            left, right = word[:cut], word[cut:]
            if right in forms and (left in forms or left in self._stop):
                return [forms.get(left, ""), forms[right]]
        term = vocabulary.kin(word, KIN_FROM + real) or vocabulary.completed(word)
        return [term] if term else []

    def _places(self, phrase: str) -> Iterator[frozenset[str]]:
        for place in phrase.split():
            terms = self.learn(place)
            if "|" in place:
                yield frozenset(terms)
            else:
                yield from (frozenset([term]) for term in terms)
