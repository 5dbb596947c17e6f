"""Scores one game's articles against the terms of a query."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from bot.features.lookup.search.articles import PLACEHOLDER
from bot.features.lookup.search.files import GameFile
from bot.features.lookup.search.lexicon import BOLD_UP_TO, Lexicon, Phrase

MARKUP = re.compile(rf"<[^>]+>|\[\w+\?|{PLACEHOLDER.pattern}")

# What a term of the query earns for an article, as a share of the term's weight.
IN_BODY = 0.15
IN_KEYWORDS = 0.5  # approached as more of the article's keywords hold the term
WHOLE_KEYWORD = 1.0
PER_EXTRA_WORD = 0.15  # a longer keyword, met in full, is better evidence
WHOLE_TITLE = 0.5

WEAK_WEIGHT = 0.35
COMMON_WEIGHT = 0.56
# The best score must reach ENOUGH, and more if the query has words that the game's articles never use.
# That grows slowly, since a whole question carries many words of the story.
ENOUGH = 0.43
PER_STRANGE_WORD = 0.14
# A question that may not be about the rules at all must meet more than one keyword of one word.
BEYOND_ONE_WORD = 1.05
# A subject that the game lacks outweighs all but a thorough match.
PER_ABSENT_SUBJECT = 1.2


class Index:
    def __init__(self, game: GameFile, lexicon: Lexicon, absent: list[Phrase]) -> None:
        self._weak = lexicon.weak
        self._absent = absent + lexicon.phrases(game.absent)
        self._phrases: dict[str, list[tuple[str, Phrase, float]]] = defaultdict(list)
        self._mentions: dict[str, dict[str, float]] = defaultdict(dict)
        spread: Counter[str] = Counter()
        for id, entry in game.articles.items():
            for term in lexicon.learn(MARKUP.sub(" ", f"{entry.rule} {entry.house} {entry.example}")):
                self._mentions[term][id] = IN_BODY
            title = lexicon.phrases(entry.title)
            lexicon.favour(entry.title)
            phrases = dict.fromkeys(title + lexicon.phrases(entry.keywords))
            for phrase in phrases:
                share = WHOLE_KEYWORD + PER_EXTRA_WORD * (len(phrase) - 1) + WHOLE_TITLE * (phrase in title)
                # A phrase needs all its places, so any one of them will do to file it under.
                for term in min(phrase, key=len):
                    self._phrases[term].append((id, phrase, share))
            uses = Counter(term for phrase in phrases for place in phrase for term in place)
            for term, count in uses.items():
                self._mentions[term][id] = IN_BODY + (IN_KEYWORDS - IN_BODY) * count / (count + 1)
            spread.update(uses.keys())
        self._weights = {term: 1 / (1 + 0.15 * math.log(count)) for term, count in spread.items()}
        self._weights |= dict.fromkeys(lexicon.common & spread.keys(), COMMON_WEIGHT)

    def scores(self, terms: Mapping[str, float], *, wary: bool = False) -> dict[str, float]:
        """Each article's score, or nothing when even the best is a poor answer."""
        shares: dict[str, dict[str, float]] = defaultdict(dict)
        for term in terms:
            if term not in self._weak:
                for id, share in self._mentions.get(term, {}).items():
                    shares[id][term] = share
        hits = [
            (id, met, share)
            for term in terms
            for id, phrase, share in self._phrases.get(term, ())
            if (met := meet(phrase, terms))
        ]
        for id, met, share in hits:
            # "After mortal danger" asks about trauma, though it holds another article's whole title.
            if any(met < longer and other != id for other, longer, _ in hits):
                share = WHOLE_KEYWORD
            for term in met:
                shares[id][term] = max(share, shares[id].get(term, 0))
        scores = {
            id: sum(share * terms[term] * self._weight(term) for term, share in earned.items())
            for id, earned in shares.items()
        }
        bar = max(self._bar(terms), BEYOND_ONE_WORD if wary and len(terms.keys() - self._weak) > 1 else 0)
        return scores if max(scores.values(), default=0) >= bar else {}

    def _weight(self, term: str) -> float:
        return WEAK_WEIGHT if term in self._weak else self._weights.get(term, 1)

    def _bar(self, terms: Mapping[str, float]) -> float:
        strange = sum(not (term in self._mentions or term in self._weak or term.isdigit()) for term in terms)
        # A guess at an absent subject counts only in a short query: in a long one it is a word of the story.
        short = len(terms) <= BOLD_UP_TO
        sure = {t: trust for t, trust in terms.items() if trust == 1 or (short and t not in self._weights)}
        absent = any(meet(phrase, sure) for phrase in self._absent)
        return ENOUGH + PER_STRANGE_WORD * math.sqrt(strange) + PER_ABSENT_SUBJECT * absent


def meet(phrase: Phrase, terms: Mapping[str, float]) -> set[str]:
    """The terms that fill the phrase, or none if a place stays empty."""
    met = set()
    for place in phrase:
        term = next((term for term in terms if term in place), None)
        if term is None:
            return set()
        met.add(term)
    return met
