"""Weighing the clues of a sentence, and turning its themes into a game's own choices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bot.features.declarations.suggester.clues import SMALL_WORDS, Reader, reader_for
from bot.features.declarations.suggester.gist import FURTHER_CLUE, gist_of, total
from bot.features.declarations.suggester.grammar import Word

# For each theme, the game's choices that serve it, the best first.
Fits = Mapping[str, Sequence[str]]

_RUNNERS_UP = (1, 0.4, 0.25)
# Each further theme of one choice counts this much of the one before.
_FURTHER_THEME = 0.25
_KEYWORD = 6.0
_SHARED_WORD = 1.5
_SAME_SKILL = 0.45
_NEAR = 1.3
_HINT = 0.8
# What the form of a sentence hints at, whatever its words.
_QUESTION = {"senses": 2.0, "study": 1.2}
_CALL = {"talking": 0.8, "threats": 1.0, "cheering": 0.9, "rallying": 0.8}
_REFUSAL = {"nerve": 1.2, "endurance": 0.6, "sneaking": 0.6}
# Under "usual", fits may list what people most often do. Each counts a little less than the one before.
_USUAL = 0.9
_SURE_FROM = 2.4
_SURE_MARGIN = 1.5
# A choice this far ahead stays first, whatever the hints say.
_SETTLED_FROM, _SETTLED_MARGIN = 1.6, 1.1


class Suggestion(NamedTuple):
    # The best first. What the words say nothing for is left out.
    choices: tuple[str, ...]
    sure: bool
    # A table's own keyword stands for the best choice.
    by_keyword: bool = False


def suggest(
    text: str, fits: Fits, keywords: Mapping[str, Sequence[str]] = MappingProxyType({})
) -> Suggestion:
    """`keywords` are a table's own words for some choices, and outweigh the vocabulary."""
    reader, (sentence, themes, *_) = reader_for(text), gist_of(text)
    scores, by_keyword = _choices(themes, fits), False
    for choice, phrases in keywords.items():
        if found := total((_share(reader, phrase, sentence) for phrase in phrases), FURTHER_CLUE):
            scores[choice], by_keyword = scores.get(choice, 0) + _KEYWORD * found, True
    sure = _stands_out(scores.values())
    hinted = _choices(_hints(reader, text, sentence), fits)
    for place, choice in enumerate(fits.get("usual", ()), 1):
        hinted[choice] = hinted.get(choice, 0) + _USUAL**place
    return Suggestion(tuple(_ranked(scores, hinted)), sure, by_keyword)


def theme_of(name: str, themes: Iterable[str]) -> str:
    """The one of these that a skill's name stands for, or ""."""
    found = suggest(name, {theme: (theme,) for theme in themes})
    return found.choices[0] if gist_of(name).names(*found.choices[:1]) else ""


def closest(text: str, fits: Fits, prepared: Sequence[tuple[str, str]]) -> tuple[list[int], bool]:
    """Those of some prepared deeds that the words may mean, the best first, and whether it stands out.

    Each is a choice and its own words.
    """
    themes, scores = gist_of(text).themes, {}
    choices = _choices(themes, fits)
    for n, (choice, words) in enumerate(prepared):
        theirs = gist_of(words).themes
        alike = max((min(themes.get(theme, 0), weight) for theme, weight in theirs.items()), default=0)
        scores[n] = _SAME_SKILL * choices.get(choice, 0) + alike + _SHARED_WORD * shared_words(text, words)
    ranked = sorted((n for n in scores if scores[n] >= _NEAR), key=lambda n: -scores[n])
    return ranked, _stands_out(scores.values())


def shared_words(text: str, other: str) -> int:
    return len(_keys(text) & _keys(other))


def _hints(reader: Reader, text: str, sentence: Sequence[Word]) -> dict[str, float]:
    forms = (
        (_QUESTION, "?" in text),
        (_CALL, "!" in text or any(word.tags & {"impr", "2per"} for word in sentence)),
        (_REFUSAL, any(word.negated for word in sentence)),
    )
    by_form = [hint for hints, holds in forms if holds for hint in hints.items()]
    themes: dict[str, float] = defaultdict(float)
    for theme, weight in (*reader.hints(sentence), *by_form):
        themes[theme] += _HINT * weight
    return themes


def _ranked(scores: Mapping[str, float], hinted: Mapping[str, float]) -> list[str]:
    ahead = _stands_out(scores.values(), _SETTLED_FROM, _SETTLED_MARGIN)
    settled = max(scores, key=scores.__getitem__) if ahead else None
    return sorted(
        {**scores, **hinted},
        key=lambda choice: (choice != settled, -scores.get(choice, 0) - hinted.get(choice, 0)),
    )


def _choices(themes: Mapping[str, float], fits: Fits) -> dict[str, float]:
    parts = defaultdict(list)
    for theme, score in themes.items():
        for choice, share in zip(fits.get(theme, ()), _RUNNERS_UP, strict=False):
            parts[choice].append(score * share)
    return {choice: total(found, _FURTHER_THEME) for choice, found in parts.items()}


def _stands_out(scores: Iterable[float], least: float = _SURE_FROM, margin: float = _SURE_MARGIN) -> bool:
    best, second, *_ = *sorted(scores, reverse=True), 0, 0
    return best >= least and best >= second * margin


def _share(reader: Reader, phrase: str, sentence: Sequence[Word]) -> float:
    """How much a table's keyword counts in the sentence. Its stem will do: «пилот» finds «пилотирую»."""
    grammar, shares = reader.grammar, []
    for wanted in grammar.read(phrase):
        stem = grammar.language.stem(wanted.text)
        alike = (w for w in sentence if w.key == wanted.key or (len(stem) > 4 and w.text.startswith(stem)))
        shares.append(max((word.share for word in alike if not word.negated), default=0))
    return min(shares, default=0)


def _keys(text: str) -> set[str]:
    fillers = reader_for(text).grammar.fillers
    telling = (word for word in gist_of(text).sentence if len(word.text) > 2 and word.text not in fillers)
    return {word.key for word in telling if not word.negated and word.tags.isdisjoint(SMALL_WORDS)}
