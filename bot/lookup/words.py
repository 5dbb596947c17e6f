"""From typed text to terms. All the forms, synonyms and misspellings of a word share one term."""

import re
import unicodedata
from collections.abc import Iterator

import Stemmer

from bot.lookup.files import LanguageFile
from bot.lookup.typos import Speller

# A sign counts only before a number ("+1", "-2"), where it means a bonus or a penalty.
WORD = re.compile(r"[^\W_]+|(?<!\w)[+-](?=\d)")
PLAIN = {"−": "-", "–": "-", "—": "-", "\u0301": "", "\u00ad": "", "\u200b": ""}
MAX_CHARACTERS = 300
# Guessing is the slow step, so a long run of unknown words gets it only at the start.
MAX_GUESSES = 6
# How far a guess at a misspelt or unfinished word is trusted, against 1 for a known word.
GUESS = 0.85
# A shorter piece of a word says too little to guess from.
MIN_STEM = 6

# Each place of a phrase holds the terms that may stand there. Order does not matter.
Phrase = frozenset[frozenset[str]]


class Vocabulary:
    def __init__(self, language: LanguageFile) -> None:
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0)
        self._fold = str.maketrans(PLAIN | language.fold)
        self._layout = str.maketrans(language.wrong_keys, language.right_keys)
        self._speller = Speller(language.keyboard.split(), language.sound_alike.split())
        self._prefixes = language.prefixes.split()
        self._stop = set(self.words(language.stop))
        self._forms: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        self._roots: dict[str, str] = {}
        for line in language.synonyms.strip().splitlines():
            self._add_synonyms(self._plain(line).split())
        self._forms |= {word: f"~{word}" for word in self.words(language.lookalikes)}
        self.weak = frozenset(self.learn(language.weak))
        self.common = frozenset(self.learn(language.common))

    def words(self, text: str) -> list[str]:
        return WORD.findall(self._plain(text))

    def learn(self, text: str) -> list[str]:
        """The terms of our own text. Its words become known, and typos are corrected towards them."""
        terms = []
        for word in self.words(text):
            if word not in self._stop:
                if word not in self._forms:
                    stem = self._stem(word)
                    self._forms[word] = self._known(word) or stem
                    self._stems.setdefault(stem, self._forms[word])
                terms.append(self._forms[word])
        return terms

    def phrases(self, text: str) -> list[Phrase]:
        """Learn a list like "cover, save|shield ally"."""
        found = (frozenset(self._places(phrase)) for phrase in re.split(r"[,\n]", text))
        return [phrase for phrase in dict.fromkeys(found) if phrase]

    def read(self, query: str) -> dict[str, float]:
        """The terms of a query, each with how sure the reading is. An unknown word stands for itself."""
        terms: dict[str, float] = {}
        chunks = unicodedata.normalize("NFKC", query[:MAX_CHARACTERS])[:MAX_CHARACTERS].lower().split()
        guesses = MAX_GUESSES
        for chunk in chunks:
            readings = [self._read_words(text, guesses) for text in self._layouts(chunk)]
            best = max(readings, key=lambda reading: min((trust for _, trust in reading), default=0))
            for term, trust in best:
                guesses -= trust < 1
                if term:
                    terms[term] = max(trust, terms.get(term, 0))
        return terms

    def _layouts(self, chunk: str) -> list[str]:
        if any(key.isalpha() and ord(key) in self._layout for key in chunk):
            return [chunk, chunk.translate(self._layout)]
        return [chunk]

    def _read_words(self, text: str, guesses: int) -> list[tuple[str, float]]:
        reading: list[tuple[str, float]] = []
        for position, word in enumerate(self.words(text)):
            if word in self._stop:
                reading.append(("", 1))
            elif term := self._known(word):
                reading.append((term, 1))
            elif position < guesses and (term := self._guess(word)):
                reading.append((term, GUESS))
            else:
                reading.append((word, 0))
        return reading

    def _known(self, word: str) -> str | None:
        if word in self._forms:
            return self._forms[word]
        for length in range(len(word), 2, -1):
            if word[:length] in self._roots:
                return self._roots[word[:length]]
        # A stemmer may cut a bare word shorter than its other forms: «опыт» to «оп», «опыта» to «опыт».
        stem = self._stem(word)
        return self._stems.get(stem) or self._forms.get(stem)

    def _guess(self, word: str) -> str | None:
        if len(word) < 4 or not word.isalpha():
            return None
        if form := self._speller.correct(word, self._forms.keys()):
            return self._forms[form]
        stem = self._stem(word)
        if len(stem) >= MIN_STEM and (near := self._speller.correct(stem, self._stems.keys())):
            return self._stems[near]
        for prefix in self._prefixes:
            rest = word.removeprefix(prefix)
            if len(rest) >= MIN_STEM and (term := self._known(rest)):
                return term
        unfinished = {term for form, term in self._forms.items() if form.startswith(word)}
        return unfinished.pop() if len(unfinished) == 1 else None

    def _add_synonyms(self, words: list[str]) -> None:
        # The mark keeps a group apart from an unrelated word with the same stem.
        term = f"={words[0]}"
        for word in words:
            if word.endswith("*"):
                self._roots[word[:-1]] = term
                self._stems.setdefault(word[:-1], term)
            else:
                self._forms[word] = term
                self._stems.setdefault(self._stem(word), term)

    def _places(self, phrase: str) -> Iterator[frozenset[str]]:
        for place in phrase.split():
            terms = self.learn(place)
            if "|" in place:
                yield frozenset(terms)
            else:
                yield from (frozenset([term]) for term in terms)

    def _plain(self, text: str) -> str:
        return unicodedata.normalize("NFKC", text).lower().translate(self._fold)

    def _stem(self, word: str) -> str:
        return str(self._stemmer.stemWord(word))
