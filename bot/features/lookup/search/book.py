"""Search in a table's own rulebook, which has no keywords: BM25 over its pages, then a closer look."""

import heapq
import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from bot.features.lookup.search.files import BookFile, LookupFile
from bot.features.lookup.search.lexicon import Lexicon
from bot.language.forms import Language
from bot.language.locales import LANGUAGES, LOCALES, read
from rules.core.papers import Section

# BM25's own two.
SATURATION, BY_LENGTH = 1.2, 0.6
# As so many uses in the text.
IN_TITLE, IN_PATH, IN_LEAD = 3, 0.7, 1.5
# Shares of a term's weight: for a title that the query meets, and for standing with others in one sentence.
WHOLE_TITLE, TOGETHER, ADJACENT = 1.0, 0.4, 0.25
# What a term is worth when it only stands for a word of the query, or says little.
RELATED, WEAK = 0.7, 0.3
# The share of the query's weight that the best page must explain, and that which makes it a sure answer.
ENOUGH, SURE = 0.1, 0.8
RUNNER_UP = 0.2
_RERANKED, _MOST_TERMS, _KIN_FROM, _MOST_KIN, _MOST_RELATED = 30, 20, 5, 6, 20
_SENTENCE = re.compile(r"\n|(?<=[.!?]) ")
# «Захват. Когда вы…»: a rule's name at the start of its paragraph.
_LEAD = re.compile(r"^(?:— )?((?:[^\W\d]+[ -]){0,3}[^\W\d]+)[.:] ", re.MULTILINE)


class _Word(NamedTuple):
    """Of a query. `own` is its term in the book, or 0."""

    own: int
    # All that may stand for it, each with its weight.
    terms: dict[int, float]
    weight: float
    weak: bool


class Hit(NamedTuple):
    score: float
    section: int
    page: int
    # This share of the query.
    explains: float
    # The query is its title.
    titled: bool


class _Thesaurus:
    """Which words are about one subject: the synonyms of our own articles' search, and more."""

    def __init__(self, code: str) -> None:
        self.language, lists = Language(LOCALES / code), read(LOCALES / code / "lookup.toml", LookupFile)
        self.lists = structs.replace(lists, synonyms="", common="", lookalikes="")
        subjects = self.language.plain(
            f"{read(LOCALES / code / 'books.toml', BookFile).related}\n{lists.synonyms}"
        )
        self.words = " ".join(word for word in subjects.split() if word.isalpha())
        self._subjects: dict[str, set[int]] = defaultdict(set)
        for number, line in enumerate(subjects.splitlines()):
            for word in line.split():
                self._subjects[word if word.endswith("*") else self.language.stem(word)].add(number)

    def subjects(self, term: str) -> set[int]:
        keys = (term, *(f"{term[:n]}*" for n in range(3, min(len(term), 12) + 1)))
        return {subject for key in keys for subject in self._subjects.get(key, ())}


_thesaurus = cache(_Thesaurus)


class BookIndex:
    """Making one is work for a thread."""

    def __init__(self, sections: Sequence[Section]) -> None:
        sample = "".join(section.pages[0][:200] for section in sections[:300]).lower()
        self._thesaurus = max(
            map(_thesaurus, LANGUAGES), key=lambda one: sum(map(one.language.letters.__contains__, sample))
        )
        self._lexicon = Lexicon(self._thesaurus.language, self._thesaurus.lists)
        self._ids: dict[str, int] = {}
        self._pages: list[tuple[int, int]] = []
        self._titles: list[frozenset[int]] = []
        # Each page's terms in order, with 0 between sentences.
        self._texts: list[array[int]] = []
        self._postings: dict[int, tuple[array[int], array[float]]] = {}
        self._read(sections)
        # So that none of them is taken for a slip.
        self._lexicon.learn(self._thesaurus.words)
        self._related: dict[int, list[int]] = defaultdict(list)
        self._kin: dict[str, list[str]] = defaultdict(list)
        for term, id in self._ids.items():
            self._kin[term[: _KIN_FROM - 1]].append(term)
            for subject in self._thesaurus.subjects(term):
                self._related[subject].append(id)

    def search(self, query: str, most: int) -> list[Hit]:
        """Sections, the best first, each at its best page."""
        words = [self._word(*read) for read in list(self._lexicon.read(query).items())[:_MOST_TERMS]]
        scores: dict[int, float] = defaultdict(float)
        for word in words:
            best: dict[int, float] = {}
            for id, weight in word.terms.items():
                for page, use in zip(*self._postings[id], strict=True):
                    if weight * use > best.get(page, 0):
                        best[page] = weight * use
            for page, score in best.items():
                scores[page] += score
        hits: dict[int, Hit] = {}
        for page in heapq.nlargest(_RERANKED, scores, key=scores.__getitem__):
            hit = self._closer_look(page, scores[page], words)
            if hit.section not in hits or hit.score > hits[hit.section].score:
                hits[hit.section] = hit
        ranked = sorted(hits.values(), key=lambda hit: (not hit.titled, -hit.score))
        telling = any(word.terms and not word.weak for word in words)
        if not (telling and any(hit.explains >= ENOUGH for hit in ranked)):
            ranked = [hit for hit in ranked if hit.titled]
        return [hit for hit in ranked if hit.score >= RUNNER_UP * ranked[0].score][:most]

    def _read(self, sections: Sequence[Section]) -> None:
        uses: list[Counter[int]] = []
        heads: list[dict[int, float]] = []
        for number, section in enumerate(sections):
            title, path = self._terms(section.title), self._terms(" ".join(section.path[-2:]))
            self._lexicon.favour(section.title)
            for page, text in enumerate(section.pages):
                self._pages.append((number, page))
                self._titles.append(frozenset(title))
                self._texts.append(
                    array("I", (id for one in _SENTENCE.split(text) for id in (*self._terms(one), 0)))
                )
                uses.append(Counter(filter(None, self._texts[-1])))
                leads = self._terms(" ".join(_LEAD.findall(text)))
                heads.append(
                    dict.fromkeys(path, IN_PATH)
                    | dict.fromkeys(leads, IN_LEAD)
                    | dict.fromkeys(title, IN_TITLE)
                )
        usual = sum(one.total() for one in uses) / len(uses) or 1
        for page, (used, head) in enumerate(zip(uses, heads, strict=True)):
            length = 1 - BY_LENGTH + BY_LENGTH * used.total() / usual
            for id in used.keys() | head.keys():
                count = used[id] / length + head.get(id, 0)
                pages, weights = self._postings.setdefault(id, (array("I"), array("f")))
                pages.append(page)
                weights.append(count * (SATURATION + 1) / (count + SATURATION))

    def _terms(self, text: str) -> list[int]:
        return [self._ids.setdefault(term, len(self._ids) + 1) for term in self._lexicon.learn(text)]

    def _rarity(self, id: int) -> float:
        found = len(self._postings[id][0])
        return math.log(1 + (len(self._pages) - found + 0.5) / (found + 0.5))

    def _word(self, term: str, trust: float) -> _Word:
        """A stemmer keeps «лечение» from «лечить», so a term that begins with this one's stem is its kin."""
        alike = self._kin.get(term[: _KIN_FROM - 1], ()) if len(term) >= _KIN_FROM - 1 else ()
        kin = [self._ids[one] for one in alike[:200] if _are_kin(one, term)][:_MOST_KIN]
        subjects = (
            self._related.get(subject, ())[:_MOST_RELATED] for subject in self._thesaurus.subjects(term)
        )
        own = self._ids.get(term, 0) if trust else 0
        trusted = dict.fromkeys(chain(kin, *subjects), RELATED) | ({own: trust} if own else {})
        # A rare synonym must not outweigh the word itself.
        rarity = (
            self._rarity(own)
            if own
            else max(map(self._rarity, trusted), default=math.log(len(self._pages) + 1))
        )
        weak = term in self._lexicon.weak or term.isdigit()
        share = WEAK if weak else 1
        terms = {id: share * sure * min(self._rarity(id), rarity) for id, sure in trusted.items()}
        return _Word(own, terms, share * rarity, weak)

    def _closer_look(self, page: int, score: float, words: Sequence[_Word]) -> Hit:
        """More for its title, and for words that stand in one sentence or side by side."""
        meant = sorted((weight, n, id) for n, word in enumerate(words) for id, weight in word.terms.items())
        meaning, title = {id: (n, weight) for weight, n, id in meant}, self._titles[page]
        in_title = _met([meaning[id] for id in title if id in meaning])
        found, sentence = list(in_title.items()), list[tuple[int, float]]()
        together, pairs = 0.0, dict[int, float]()
        before: tuple[int, float] | None = None
        for id in self._texts[page]:
            if here := meaning.get(id):
                sentence.append(here)
                if before and before[0] + 1 == here[0]:
                    pairs[here[0]] = max(before[1] + here[1], pairs.get(here[0], 0))
            elif not id and sentence:
                met = _met([*sentence, *in_title.items()]).values()
                together = max(together, sum(met) - max(met))
                found += sentence
                sentence = []
            before = here
        named = len(title & meaning.keys()) / (len(title) or 1)
        score += WHOLE_TITLE * named**2 * sum(in_title.values())
        score += TOGETHER * together + ADJACENT * sum(pairs.values())
        titled = bool(title) and title == {word.own for word in words if word.own in title or not word.weak}
        explains = sum(_met(found).values()) / sum(word.weight for word in words)
        section, number = self._pages[page]
        return Hit(score, section, 0 if titled else number, explains, titled)


def _met(found: Sequence[tuple[int, float]]) -> Mapping[int, float]:
    """By each word of the query, the most that stands for it."""
    return dict(sorted(found))


def _are_kin(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    shared = shorter if len(shorter) <= _KIN_FROM else shorter[:-1]
    return longer.startswith(shared) and len(longer) - len(shorter) <= 4
