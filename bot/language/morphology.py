"""The dictionary of Russian words, for all who read text."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from pymorphy3 import MorphAnalyzer

from rules.core.limits import fold

# No real word is longer, and the dictionary takes a longer one apart prefix by prefix, recursively.
_LONGEST_WORD = 32
_VERBS = frozenset({"VERB", "INFN", "GRND"})


class Reading(NamedTuple):
    """One way to understand a word. `tags` are OpenCorpora's grammemes."""

    lemma: str
    tags: frozenset[str]
    likelihood: float
    # Otherwise it is a guess from the word's ending.
    known: bool

    @property
    def is_verb(self) -> bool:
        return not _VERBS.isdisjoint(self.tags)


@cache
def load_dictionary() -> Any:
    """Takes a third of a second, so the app calls it before the first update."""
    return MorphAnalyzer()


def parses(word: str) -> list[Any]:
    """pymorphy's own, for declining."""
    if len(word) > _LONGEST_WORD:
        return [load_dictionary().parse("?")[0]._replace(word=word, normal_form=word)]
    return list(load_dictionary().parse(word))


@lru_cache(maxsize=2048)
def readings(word: str) -> tuple[Reading, ...]:
    """Likeliest first, and never empty."""
    return tuple(
        Reading(_undotted(parse.normal_form), parse.tag.grammemes, parse.score, parse.is_known)
        for parse in parses(word)
    )


def likeliest(typed: str) -> Reading:
    return readings(fold(typed))[0]


def cases(word: str) -> set[str]:
    """The forms of a word that stands in the nominative, in its own number."""
    return {
        _undotted(form.word)
        for parse in parses(word)
        if parse.tag.case == "nomn"
        for form in parse.lexeme
        if form.tag.number == parse.tag.number and form.tag.gender == parse.tag.gender and form.tag.case
    }


def _undotted(word: str) -> str:
    return word.replace("\u0451", "\u0435")
