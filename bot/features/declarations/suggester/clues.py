"""The words of each theme of action, from locales/*/declarations, and finding them in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from bot.features.declarations.suggester.grammar import Grammar, GrammarFile, Word
from bot.language.forms import Language
from bot.language.locales import LANGUAGES, LOCALES, read
from bot.language.vocabulary import Vocabulary

_WEIGHTS = {"verbs": 3.0, "loose": 1.3, "signs": 2.2, "things": 0.9}
# Listed like themes, but they say how a deed is done and not what it is.
MANNERS = ("pushing", "behind")
# A clue this heavy names a deed by itself.
PLAIN_DEED = 2.4
_PHRASE, _VERBLESS_PHRASE, _SMALL_PHRASE = 4.2, 3.4, 2.1
SMALL_WORDS = ("PREP", "CONJ", "PRCL", "PRED", "NPRO")
# The trust in a corrected word, and in one that is found only by its root.
_MISTYPED = 0.85
_BY_ROOT = 0.55
_PHRASE_BY_ROOT = 0.7
# The least that a negative phrase counts.
_MANNER = 0.75
_ANOTHERS_DEED = 0.5
# A word of a phrase keeps this much of its own meaning: «бросаю взгляд» is no throw.
_IN_PHRASE = 0.25
_PHRASE_SPAN = 5
_KIN_FROM = 5
_SLANG_FROM = 3
_MOST_GUESSES = 5
# With no dictionary, a shorter word that is not listed is more often a real one than a slip.
_UNCHECKED_SLIP_FROM = 7


class Theme(msgspec.Struct, forbid_unknown_fields=True):
    # Verbs that settle the matter, and those that need an object to.
    verbs: str = ""
    loose: str = ""
    # Other words that nearly settle it, and those that only lean its way.
    signs: str = ""
    things: str = ""
    phrases: str = ""


class Clue(NamedTuple):
    theme: str
    weight: float
    place: int
    # Whether it is the deed itself, rather than its object or manner.
    deed: bool
    phrase: bool = False


class _Sense(NamedTuple):
    theme: str
    weight: float
    deed: bool


class _Phrase(NamedTuple):
    theme: str
    # The keys that may stand in each place after the first.
    rest: tuple[frozenset[str], ...]
    negative: bool
    weight: float
    # It opens with a small word, so the rest must follow closely: «за мной», «нет ли».
    tight: bool


class Reader:
    def __init__(self, grammar: Grammar, themes: dict[str, Theme]) -> None:
        self.grammar = grammar
        self.themes = frozenset(themes)
        self._senses: dict[str, list[_Sense]] = defaultdict(list)
        self._roots: dict[str, dict[str, float]] = defaultdict(dict)
        self._phrases: dict[str, list[_Phrase]] = defaultdict(list)
        self._words: dict[str, Word] = {}
        self._vocabulary = Vocabulary(grammar.language)
        for name, theme in themes.items():
            for kind, weight in _WEIGHTS.items():
                for text in grammar.language.plain(getattr(theme, kind)).split():
                    self._add(self._learn(text), _Sense(name, weight, kind in ("verbs", "loose")))
            for phrase in filter(str.strip, grammar.language.plain(theme.phrases).split(",")):
                self._add_phrase(name, phrase.split())
        self._keys = {word.key for word in self._words.values()}
        self._vocabulary.favoured.update(self._words)

    def clues(self, corrected: Sequence[Word], trust: Sequence[float]) -> list[Clue]:
        words = list(self._governed(corrected))
        clues, taken = [], set[int]()
        for place, phrase, others in self._find_phrases(words):
            taken |= set() if phrase.tight else {place, *others}
            # «Чтобы не заметили» says how the deed is done, though it stands in a lesser clause.
            share = max(_MANNER * phrase.negative, words[place].share)
            share *= 1 if phrase in self._phrases.get(words[place].key, ()) else _PHRASE_BY_ROOT
            clues.append(Clue(phrase.theme, phrase.weight * share, place, True, True))
        for place, word in enumerate(words):
            share = 0 if word.negated else word.share * trust[place] * (_IN_PHRASE if place in taken else 1)
            senses = self._senses.get(word.key, [])
            if not (self._is_listed(word) or self.grammar.is_idle(word)):
                senses = self._by_root(word) or self._by_beginning(word)
            noun = place > 0 and words[place - 1].text in self.grammar.determiners
            for sense in senses if share else ():
                weight = min(sense.weight, _WEIGHTS["things"]) if noun and sense.deed else sense.weight
                clues.append(Clue(sense.theme, weight * share, place, sense.deed and not noun))
        return clues

    def _learn(self, text: str) -> Word:
        if text not in self._words:
            self._words[text] = self.grammar.word(text)._replace(tags=frozenset())
            self._vocabulary.add(text, text)
        return self._words[text]

    def _add(self, word: Word, sense: _Sense) -> None:
        if all(known.theme != sense.theme for known in self._senses[word.key]):
            self._senses[word.key].append(sense)
        for root in word.roots:
            self._roots[root][sense.theme] = self._roots[root].get(sense.theme, 0) + sense.weight

    def _add_phrase(self, theme: str, places: list[str]) -> None:
        positive = [place for place in places if place not in self.grammar.negations]
        first, *rest = (frozenset(self._learn(text).key for text in place.split("|")) for place in positive)
        opening = self.grammar.word(positive[0].split("|")[0])
        tight = not opening.tags.isdisjoint(SMALL_WORDS)
        acts = opening.is_verb or not self.grammar.language.inflected
        weight = (_PHRASE if acts else _SMALL_PHRASE if tight else _VERBLESS_PHRASE) * (0.8 + 0.2 * len(rest))
        for key in first:
            self._phrases[key].append(_Phrase(theme, tuple(rest), len(positive) < len(places), weight, tight))

    def _is_listed(self, word: Word) -> bool:
        return word.key in self._keys or word.text in self.grammar.fillers

    def corrected(self, sentence: Sequence[Word], *, guess: bool = True) -> tuple[list[Word], list[float]]:
        """With slips put right, and the trust in each word."""
        words, trust, guesses = list(sentence), [1.0] * len(sentence), _MOST_GUESSES * guess
        inflected = self.grammar.language.inflected
        for place, word in enumerate(sentence):
            meant = self._words.get(word.text)
            strange = not (word.known or self._is_listed(word))
            if not meant and strange and guesses and (inflected or len(word.text) >= _UNCHECKED_SLIP_FROM):
                meant = self._words.get(self._vocabulary.corrected(word.text, bold=inflected) or "")
                trust[place], guesses = _MISTYPED, guesses - 1
            if meant:
                words[place] = word._replace(key=meant.key, roots=meant.roots)
        return words, trust

    def _governed(self, words: Sequence[Word]) -> Iterator[Word]:
        """In «уговариваю его слезть» the climbing is someone else's."""
        clause = None
        for word in words:
            lesser = word.clause == clause and "INFN" in word.tags
            yield word._replace(share=word.share * _ANOTHERS_DEED) if lesser else word
            if any(sense.weight == _WEIGHTS["verbs"] for sense in self._senses.get(word.key, ())):
                clause = word.clause

    def _find_phrases(self, words: Sequence[Word]) -> Iterator[tuple[int, _Phrase, list[int]]]:
        """A phrase's words stand near its first: in its clause, or after it with no new deed between."""
        for place, word in enumerate(words):
            phrases = [phrase for key in word.keys for phrase in self._phrases.get(key, ())]
            near = list(_near(words, place)) if phrases else []
            for phrase in dict.fromkeys(phrases):
                others = [
                    next((n for n in near if not keys.isdisjoint(words[n].keys)), -1) for keys in phrase.rest
                ]
                close = not phrase.tight or all(0 < n - place <= len(others) + 1 for n in others)
                if -1 not in others and close and phrase.negative == word.negated:
                    yield place, phrase, others

    def _of_root(self, word: Word) -> dict[str, float]:
        return next((self._roots[root] for root in word.roots if root in self._roots), {})

    def _by_root(self, word: Word) -> list[_Sense]:
        """«Доползаю» is not listed, but other verbs of crawling are. Their themes share its weight."""
        themes = self._of_root(word)
        whole = max(sum(themes.values()), _WEIGHTS["verbs"])
        return [
            _Sense(theme, _WEIGHTS["verbs"] * _BY_ROOT * part / whole, True) for theme, part in themes.items()
        ]

    def _by_beginning(self, word: Word) -> list[_Sense]:
        """«Отравили» begins like «отрава», and «хильну» like «хилить»."""
        shortest = _KIN_FROM if word.known or not self.grammar.language.inflected else _SLANG_FROM
        kin = self._words.get(self._vocabulary.kin(word.text, shortest) or "")
        senses = self._senses.get(kin.key, ()) if kin else ()
        return [sense._replace(weight=sense.weight * _BY_ROOT) for sense in senses]


def _near(words: Sequence[Word], place: int) -> Iterator[int]:
    clause = words[place].clause
    for n in range(place + 1, min(place + _PHRASE_SPAN + 1, len(words))):
        if words[n].clause != clause and words[n].is_own:
            break
        yield n
    yield from (n for n in range(max(place - _PHRASE_SPAN, 0), place) if words[n].clause == clause)


@cache
def load_vocabularies() -> list[Reader]:
    """Takes most of a second, so the app calls it before the first update."""
    found = []
    for folder in (LOCALES / language / "declarations" for language in LANGUAGES):
        grammar = Grammar(Language(folder.parent), read(folder / "grammar.toml", GrammarFile))
        themes: dict[str, Theme] = {}
        for path in sorted(set(folder.glob("*.toml")) - {folder / "grammar.toml"}):
            themes |= read(path, dict[str, Theme])
        found.append(Reader(grammar, themes))
    return found


def reader_for(text: str) -> Reader:
    """By the alphabet, as people do not always write in their table's language."""
    lowered = text.lower()
    return max(
        load_vocabularies(), key=lambda one: sum(sign in one.grammar.language.letters for sign in lowered)
    )


def asks_for(text: str, manner: str) -> bool:
    """Whether it has a listed word of this manner, and the last such is not turned down."""
    reader = reader_for(text)
    words, trust = reader.corrected(reader.grammar.read(text))
    places = [clue.place for clue in reader.clues(words, trust) if clue.theme == manner]
    if not places:
        return False
    last = max(places)
    before = (word.text for word in words[max(last - 3, 0) : last] if word.clause == words[last].clause)
    return reader.grammar.refusals.isdisjoint(before)
