"""Weighing the clues of a sentence, and turning its themes into a game's own choices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bot.features.declarations.suggester.clues import PLAIN_DEED, Clue, Reader, reader_for
from bot.features.declarations.suggester.grammar import Word

# For each theme, the game's choices that serve it, the best first.
Fits = Mapping[str, Sequence[str]]

_RUNNERS_UP = (1, 0.4, 0.25)
# Each further clue to one theme counts this much of the one before; each further theme of one choice too.
_FURTHER_CLUE = 0.55
_FURTHER_THEME = 0.25
# A deed after the first counts this much.
_LATER_DEED = 0.85
# Moving is only the way to a deed that follows it: «перекатываюсь и стреляю».
_MOVING = frozenset({"running", "jumping", "climbing", "dodging", "cover"})
_ON_THE_WAY = 0.6
_KEYWORD = 6.0
_SHARED_WORD = 1.5
_HINT = 0.8
# What the form of a sentence hints at, whatever its words.
_QUESTION = {"senses": 2.0, "study": 1.2}
_CALL = {"talking": 0.8, "threats": 1.0, "cheering": 0.9, "rallying": 0.8}
_REFUSAL = {"nerve": 1.2, "endurance": 0.6, "sneaking": 0.6}
# Under "usual", fits may list what people most often do. Each counts a little less than the one before.
_USUAL = 0.9
_SURE_FROM = 1.6
_SURE_MARGIN = 1.1


class Suggestion(NamedTuple):
    # The best first. What the words say nothing for is left out.
    choices: tuple[str, ...]
    sure: bool
    # The one that speaks most for the best choice.
    theme: str


def suggest(
    text: str, fits: Fits, keywords: Mapping[str, Sequence[str]] = MappingProxyType({})
) -> Suggestion:
    """`keywords` are a table's own words for some choices, and outweigh the vocabulary."""
    reader = reader_for(text)
    sentence = reader.grammar.read(text)
    themes = _themes(reader.clues(sentence))
    scores = _choices(themes, fits)
    for choice, phrases in keywords.items():
        if found := _total((_share(reader, phrase, sentence) for phrase in phrases), _FURTHER_CLUE):
            scores[choice] = scores.get(choice, 0) + _KEYWORD * found
    sure = _stands_out(scores.values())
    hinted = _choices(_hints(reader, text, sentence), fits)
    for place, choice in enumerate(fits.get("usual", ()), 1):
        hinted[choice] = hinted.get(choice, 0) + _USUAL**place
    ranked = _ranked(scores, hinted, sure)
    served = (theme for theme in themes if ranked and ranked[0] in fits.get(theme, ())[:1])
    theme = max(served, key=themes.__getitem__, default="")
    return Suggestion(tuple(ranked), sure, theme)


def theme_of(name: str) -> str:
    """The theme that a skill's name stands for, or ""."""
    found = suggest(name, {theme: (theme,) for theme in reader_for(name).themes})
    return found.theme if found.sure else ""


def closest(text: str, fits: Fits, prepared: Sequence[tuple[str, str]]) -> int | None:
    """Which of some prepared deeds the words mean, if one stands out. Each is a choice and its own words."""
    reader = reader_for(text)
    sentence = reader.grammar.read(text)
    themes = _themes(reader.clues(sentence))
    choices, said = _choices(themes, fits), _keys(reader, sentence)
    scores = []
    for choice, words in prepared:
        theirs = reader.grammar.read(words)
        alike = max((themes.get(theme, 0) for theme in _themes(reader.clues(theirs))), default=0)
        shared = len(said & _keys(reader, theirs))
        scores.append(choices.get(choice, 0) + _FURTHER_THEME * alike + _SHARED_WORD * shared)
    return scores.index(max(scores)) if _stands_out(scores) else None


def _themes(clues: Sequence[Clue]) -> dict[str, float]:
    deeds = [clue for clue in clues if clue.deed and clue.weight >= PLAIN_DEED]
    purposeful = [clue for clue in deeds if clue.theme not in _MOVING]
    main = min((clue.place for clue in purposeful or deeds), default=None)
    weights = defaultdict(list)
    for clue in clues:
        share = 1.0
        if main is not None and clue.deed and clue.place > main:
            share = _LATER_DEED
        elif main is not None and clue.theme in _MOVING and clue.place < main and clue.deed:
            share = _ON_THE_WAY
        weights[clue.theme].append(clue.weight * share)
    return {theme: _total(found, _FURTHER_CLUE) for theme, found in weights.items()}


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


def _ranked(scores: Mapping[str, float], hinted: Mapping[str, float], sure: bool) -> list[str]:
    """Hints order what is in doubt, and never unseat a sure choice."""
    settled = max(scores, key=scores.__getitem__) if sure else None
    return sorted(
        {**scores, **hinted},
        key=lambda choice: (choice != settled, -scores.get(choice, 0) - hinted.get(choice, 0)),
    )


def _choices(themes: Mapping[str, float], fits: Fits) -> dict[str, float]:
    parts = defaultdict(list)
    for theme, score in themes.items():
        for choice, share in zip(fits.get(theme, ()), _RUNNERS_UP, strict=False):
            parts[choice].append(score * share)
    return {choice: _total(found, _FURTHER_THEME) for choice, found in parts.items()}


def _total(weights: Iterable[float], further: float) -> float:
    return sum(weight * further**n for n, weight in enumerate(sorted(weights, reverse=True)))


def _stands_out(scores: Iterable[float]) -> bool:
    best, second, *_ = *sorted(scores, reverse=True), 0, 0
    return best >= _SURE_FROM and best >= second * _SURE_MARGIN


def _share(reader: Reader, phrase: str, sentence: Sequence[Word]) -> float:
    """How much a table's keyword counts in the sentence. Its stem will do: «пилот» finds «пилотирую»."""
    grammar, shares = reader.grammar, []
    for wanted in grammar.read(phrase):
        stem = grammar.language.stem(wanted.text)
        alike = (w for w in sentence if w.key == wanted.key or (len(stem) > 4 and w.text.startswith(stem)))
        shares.append(max((word.share for word in alike if not word.negated), default=0))
    return min(shares, default=0)


def _keys(reader: Reader, sentence: Sequence[Word]) -> set[str]:
    fillers = reader.grammar.fillers
    return {
        word.key for word in sentence if not word.negated and len(word.text) > 2 and word.text not in fillers
    }
