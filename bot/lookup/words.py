"""From typed text to terms. All the forms, synonyms and misspellings of a word share one term."""

import re
import unicodedata
from collections.abc import Iterator

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.lookup.files import LanguageFile

# A sign counts only before a number ("+1", "-2"), where it means a bonus or a penalty.
WORD = re.compile(r"[^\W_]+|(?<!\w)[+-](?=\d)")
PLAIN = {"−": "-", "–": "-", "—": "-", "\u0301": "", "\u00ad": "", "\u200b": ""}
MAX_CHARACTERS = 300
MAX_WORDS = 30
# How far a guess at a misspelt or unfinished word is trusted, against 1 for a known word.
GUESS = 0.8

# Each place of a phrase holds the terms that may stand there. Order does not matter.
Phrase = frozenset[frozenset[str]]


class Vocabulary:
    def __init__(self, language: LanguageFile) -> None:
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0)
        self._fold = str.maketrans(PLAIN | language.fold)
        self._layout = str.maketrans(language.wrong_keys, language.right_keys)
        self._stop = set(self.words(language.stop))
        self._forms: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        self._roots: dict[str, str] = {}
        for line in language.synonyms.strip().splitlines():
            self._add_synonyms(self._plain(line).split())
        self.weak = frozenset(self.learn(language.weak))
        self.common = frozenset(self.learn(language.common))

    def words(self, text: str) -> list[str]:
        return WORD.findall(self._plain(text))

    def learn(self, text: str) -> list[str]:
        """The terms of our own text. Its words become known, and typos are corrected towards them."""
        terms = []
        for word in self.words(text):
            if word not in self._stop:
                stem = self._stem(word)
                self._forms[word] = term = self._known(word) or stem
                self._stems.setdefault(stem, term)
                terms.append(term)
        return terms

    def phrases(self, text: str) -> list[Phrase]:
        """Learn a list like "cover, save|shield ally"."""
        found = (frozenset(self._places(phrase)) for phrase in re.split(r"[,\n]", text))
        return [phrase for phrase in dict.fromkeys(found) if phrase]

    def read(self, query: str) -> dict[str, float]:
        """The terms of a query, each with how sure the reading is. An unknown word stands for itself."""
        terms: dict[str, float] = {}
        chunks = unicodedata.normalize("NFKC", query[:MAX_CHARACTERS]).lower().split()
        for chunk in chunks[:MAX_WORDS]:
            for term, trust in self._read_chunk(chunk):
                if term:
                    terms[term] = max(trust, terms.get(term, 0))
        return terms

    def _read_chunk(self, chunk: str) -> list[tuple[str, float]]:
        typed = [self._read_word(word) for word in self.words(chunk)[:MAX_WORDS]]
        switched = chunk.translate(self._layout)
        if switched == chunk or not any(letter.isalpha() and ord(letter) in self._layout for letter in chunk):
            return typed
        other = [self._read_word(word) for word in self.words(switched)[:MAX_WORDS]]
        return max(typed, other, key=lambda reading: min((trust for _, trust in reading), default=0))

    def _read_word(self, word: str) -> tuple[str, float]:
        if word in self._stop:
            return "", 1
        if term := self._known(word):
            return term, 1
        if term := self._guess(word):
            return term, GUESS
        return word, 0

    def _known(self, word: str) -> str | None:
        if word in self._forms:
            return self._forms[word]
        for length in range(len(word), 2, -1):
            if word[:length] in self._roots:
                return self._roots[word[:length]]
        return self._stems.get(self._stem(word))

    def _guess(self, word: str) -> str | None:
        if len(word) < 4 or not word.isalpha():
            return None
        for typed, known in ((word, self._forms), (self._stem(word), self._stems)):
            slips = 2 if len(typed) >= 8 else 1
            near = process.extract(typed, known.keys(), scorer=OSA.distance, score_cutoff=slips, limit=8)
            for candidate, distance, _ in near:
                if _is_typo(typed, candidate, distance, whole=known is self._forms):
                    return known[candidate]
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


def _is_typo(typed: str, candidate: str, distance: float, *, whole: bool) -> bool:
    """Short words lie one letter from many real ones, so they are corrected only on better evidence."""
    if sorted(typed) == sorted(candidate):
        return whole or len(typed) >= 5
    if typed[0] != candidate[0]:
        return distance == 1 and len(typed) >= 7
    if len(typed) == 4:
        return whole and len(candidate) == 5
    return len(typed) >= (5 if whole else 6)
