"""Turning a text's themes into a game's own choices."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bot.features.declarations.suggester.clues import MANNERS, SMALL_WORDS, reader_for
from bot.features.declarations.suggester.gist import FOR_A_ROLL, IDLE, Gist, gist_of
from bot.features.declarations.suggester.grammar import Word
from rules.core.limits import NAME

# For each theme, the game's choices that serve it, the best first.
Fits = Mapping[str, Sequence[str]]

# A reading this likely is offered alone, with «Так?».
SURE = 0.85
_RUNNERS_UP = (1, 0.04, 0.02)
# A skill's name stands for a theme if its listed words weigh this much.
_NAMED_FROM = 1.7
_STEM_FROM = 5


class Suggestion(NamedTuple):
    # The best first.
    choices: tuple[str, ...]
    sure: bool
    # A table's own keyword stands for the best choice.
    by_keyword: bool = False


def suggest(
    text: str | Gist, fits: Fits, keywords: Mapping[str, Sequence[str]] = MappingProxyType({})
) -> Suggestion:
    """`keywords` are a table's own words for some choices, and outweigh the themes."""
    gist = gist_of(text, FOR_A_ROLL) if isinstance(text, str) else text
    scores: dict[str, float] = defaultdict(float)
    for theme, chance in gist.themes.items():
        for choice, share in zip(fits.get(theme, ()), _RUNNERS_UP, strict=False):
            scores[choice] += chance * share
    said = _said(gist.sentence) if keywords else {}
    # A set of its own, so that the shorter of the two is the one gone through.
    forms = set(said)
    heard = (pair for pair in keywords.items() if not _every_form(tuple(pair[1])).isdisjoint(forms))
    shares = {choice: sum(_share(one, said) for one in phrases) for choice, phrases in heard}
    found = {choice: share for choice, share in shares.items() if share}
    ranked = sorted({**scores, **found}, key=lambda choice: (-found.get(choice, 0), -scores.get(choice, 0)))
    best, second, *_ = *sorted((found or scores).values(), reverse=True), 0, 0
    return Suggestion(tuple(ranked), best >= SURE and best > second, bool(found))


def theme_of(name: str, among: Container[str] | None = None) -> str:
    """The theme that a skill's name stands for by the lists, or ""."""
    reader, weights = reader_for(name), defaultdict[str, float](float)
    for clue in reader.clues(*reader.corrected(reader.grammar.read(name))):
        if clue.theme not in (*IDLE, *MANNERS) and (among is None or clue.theme in among):
            weights[clue.theme] += clue.weight
    best = max(weights, key=weights.__getitem__, default="")
    return best if weights[best] >= _NAMED_FROM else ""


def shared_words(text: str, other: str) -> int:
    """«Тропинка» and «тропа» count as one."""
    return len(
        {_start(word) for word in _telling(text).values()} & set(map(_start, _telling(other).values()))
    )


def shared_verbs(text: str, other: str) -> int:
    return sum(word.is_verb for key, word in _telling(text).items() if key in _telling(other))


def _said(sentence: Sequence[Word]) -> dict[str, float]:
    """How much each word counts, by its key and by each of its beginnings that could be a stem."""
    said: dict[str, float] = defaultdict(float)
    for word in (word for word in sentence if not word.negated):
        stems = (word.text[:length] for length in range(_STEM_FROM, min(len(word.text), NAME) + 1))
        for form in (word.key, *(f"{stem}*" for stem in stems)):
            said[form] = max(said[form], word.share)
    return said


def _share(phrase: str, said: Mapping[str, float]) -> float:
    """How much a table's keyword counts in the sentence. Its stem will do: «пилот» finds «пилотирую»."""
    return min((max(said.get(form, 0) for form in forms) for forms in _forms(phrase)), default=0)


@lru_cache(2048)
def _every_form(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(form for phrase in phrases for forms in _forms(phrase) for form in forms)


@lru_cache(8192)
def _forms(phrase: str) -> list[tuple[str, str]]:
    grammar = reader_for(phrase).grammar
    return [(word.key, f"{grammar.language.stem(word.text)}*") for word in grammar.read(phrase)]


def _start(word: Word) -> str:
    return word.key if word.is_verb or not word.tags else word.key[:4]


@lru_cache(256)
def _telling(text: str) -> dict[str, Word]:
    grammar = reader_for(text).grammar
    long = (word for word in grammar.read(text) if len(word.text) > 2 and word.text not in grammar.fillers)
    return {word.key: word for word in long if not word.negated and word.tags.isdisjoint(SMALL_WORDS)}
