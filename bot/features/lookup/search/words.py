"""From typed text to terms. All the forms, synonyms and misspellings of a word share one term."""

import re
import unicodedata
from collections.abc import Iterator

import Stemmer

from bot.features.lookup.search.files import LanguageFile
from bot.features.lookup.search.typos import Slips, Speller

# A sign counts only before a number ("+1", "-2"), where it means a bonus or a penalty.
WORD = re.compile(r"[^\W_]+|(?<!\w)[+-](?=\d)")
PLAIN = {"−": "-", "–": "-", "—": "-", "\u0301": "", "\u00ad": "", "\u200b": ""}
MAX_CHARACTERS = 300
# Guessing is the slow step, so a long run of unknown words gets it only at the start.
MAX_GUESSES = 6
# How far a guess at a misspelt or unfinished word is trusted, against 1 for a known word.
GUESS = 0.85
MIN_WORD = 3
MAX_WORD = 24
# A shorter piece of a word says too little to guess from.
MIN_PIECE = 5
LONG_STEM = 7
# In a query this short an unknown word is probably a misspelt title. In a longer one it is the story.
BOLD_UP_TO = 3

# Each place of a phrase holds the terms that may stand there. Order does not matter.
Phrase = frozenset[frozenset[str]]


class Vocabulary:
    def __init__(self, language: LanguageFile) -> None:
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0)
        self._fold = str.maketrans(PLAIN | language.fold)
        self._layout = str.maketrans(language.wrong_keys, language.right_keys)
        self._slips = Slips(language)
        self._form_speller = Speller(self._slips)
        self._stem_speller = Speller(self._slips)
        self._prefixes = language.prefixes.split()
        self._slang_endings = language.slang_endings.split()
        self._stop = set(self.words(language.stop))
        self._forms: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        self._roots: dict[str, str] = {}
        self._root_sounds: dict[str, str] = {}
        self._title_terms: set[str] = set()
        for line in language.synonyms.strip().splitlines():
            self._add_synonyms(self._plain(line).split())
        for word in self.words(language.lookalikes):
            self._forms[word] = f"~{word}"
            self._form_speller.learn(word)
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
                    self._add_form(word, self._known(word) or self._stem(word))
                terms.append(self._forms[word])
        return terms

    def favour(self, title: str) -> None:
        """Typos are corrected towards the words of a learnt title first."""
        for word in self.words(title):
            if word in self._forms:
                self._title_terms.add(self._forms[word])
                self._form_speller.favour(word)
                if (stem := self._stem(word)) in self._stems:
                    self._stem_speller.favour(stem)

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
            readings = [self._read_words(text, guesses, bold) for text in self._layouts(chunk)]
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

    def _read_words(self, text: str, guesses: int, bold: bool) -> list[tuple[str, float]]:
        reading: list[tuple[str, float]] = []
        for position, word in enumerate(self.words(text)):
            if word in self._stop:
                reading.append(("", 1))
            elif term := self._known(word):
                title = self._misspelt_title(word) if bold else None
                reading.append((title, GUESS) if title and title != term else (term, 1))
            elif position < guesses and (term := self._guess(word, bold)):
                reading.append((term, GUESS))
            elif position < guesses and bold and (terms := self._split(word)):
                reading += [(term, GUESS) for term in terms]
            else:
                reading.append((word, 0))
        return reading

    def _listed(self, word: str) -> str | None:
        """The term of a learnt form, or of a word that begins with a synonym's root."""
        if word in self._forms:
            return self._forms[word]
        for length in range(len(word), 2, -1):
            if word[:length] in self._roots:
                return self._roots[word[:length]]
        return None

    def _known(self, word: str) -> str | None:
        if term := self._listed(word):
            return term
        # A stemmer may cut a bare word shorter than its other forms: «опыт» to «оп», «опыта» to «опыт».
        stem = self._stem(word)
        return self._stems.get(stem) or self._forms.get(stem) if len(stem) > 1 else None

    def _misspelt_title(self, word: str) -> str | None:
        """A typo may leave the stem of another word: «стойкось» is no form of «стойка»."""
        if self._listed(word):
            return None
        form = self._form_speller.headword(word)
        return self._forms[form] if form else None

    def _guess(self, word: str, bold: bool) -> str | None:
        if not MIN_WORD <= len(word) <= MAX_WORD or not word.isalpha():
            return None
        if form := self._form_speller.by_ear(word) or self._form_speller.correct(word, bold):
            return self._forms[form]
        stem = self._stem(word)
        if len(stem) >= MIN_PIECE and (near := self._stem_speller.by_ear(stem)):
            return self._stems[near]
        sound = self._slips.sound(word)
        for length in range(len(sound), MIN_PIECE - 1, -1):
            term = self._root_sounds.get(sound[:length])
            if term and (length >= LONG_STEM or term in self._title_terms):
                return term
        for prefix in self._prefixes:
            rest = word.removeprefix(prefix)
            if len(rest) > MIN_PIECE and (term := self._known(rest)):
                return term
        if len(stem) >= (MIN_PIECE if bold else LONG_STEM) and (
            near := self._stem_speller.correct(stem, bold)
        ):
            return self._stems[near]
        # Slang makes verbs of nouns: «ретконнуть», «затрайхардил».
        for rest in (word, *(word[len(prefix) :] for prefix in self._prefixes if word.startswith(prefix))):
            for ending in self._slang_endings:
                noun = rest.removesuffix(ending)
                if len(noun) > MIN_WORD and noun in self._forms:
                    return self._forms[noun]
        unfinished = {self._forms[form] for form in self._form_speller.completions(word)}
        return unfinished.pop() if len(unfinished) == 1 and len(word) >= MIN_PIECE else None

    def _split(self, word: str) -> list[str]:
        """The terms of two words typed with no space between them."""
        for cut in range(1, min(len(word) - MIN_WORD, MAX_WORD)):
            left, right = word[:cut], word[cut:]
            if right in self._forms and (left in self._forms or left in self._stop):
                return [self._forms.get(left, ""), self._forms[right]]
        return []

    def _add_synonyms(self, words: list[str]) -> None:
        # The mark keeps a group apart from an unrelated word with the same stem.
        term = f"={words[0]}"
        for word in words:
            if word.endswith("*"):
                self._roots[word[:-1]] = term
                self._root_sounds.setdefault(self._slips.sound(word[:-1]), term)
                self._add_stem(word[:-1], term)
            else:
                self._add_form(word, term)

    def _add_form(self, word: str, term: str) -> None:
        self._forms[word] = term
        self._form_speller.learn(word)
        self._add_stem(self._stem(word), term)

    def _add_stem(self, stem: str, term: str) -> None:
        if stem and stem not in self._stems:
            self._stems[stem] = term
            self._stem_speller.learn(stem)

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
