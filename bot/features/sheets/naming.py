"""Finding a field's name among typed words, in any case: «Ловкость», «ловкости», «первую помощь»."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from bot.language.morphology import readings
from bot.language.slips import near
from bot.language.words import words
from bot.ui import AnyView
from rules.core import Character
from rules.core.limits import fold
from rules.core.table import Figure

T = TypeVar("T")
WORD = re.compile(r"[^\W\d_]+|\d+")
_BETWEEN = re.compile(r"[ ().'’/&-]*")
_SLIPS_FROM = 4


class Found(NamedTuple, Generic[T]):
    start: int
    end: int
    value: T


class Names(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        """Of two that are spelt alike, the first counts."""
        self._spelt: dict[str, T] = {}
        self._by_first: dict[str, list[tuple[list[str], T]]] = {}
        for name, value in named:
            parts = WORD.findall(fold(name))
            if parts and " ".join(parts) not in self._spelt:
                self._spelt[" ".join(parts)] = value
                for form in _forms(parts[0]):
                    self._by_first.setdefault(form, []).append((parts, value))

    def at(self, text: str, start: int = 0) -> Found[T] | None:
        """The longest that begins here. Its own spelling comes before another word's form."""
        if not (first := WORD.match(text, start)):
            return None
        fits = []
        for form in sorted(_forms(fold(first[0]))):
            for parts, value in self._by_first.get(form, ()):
                if typed := _run(text, first, parts):
                    end = typed[-1].end()
                    end += text.count("(", start, end) > text.count(")", start, end) and text[end:][:1] == ")"
                    exact = [fold(word[0]) for word in typed] == parts
                    fits.append(((len(parts), exact), Found(start, end, value)))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None

    def whole(self, text: str) -> T | None:
        first = WORD.search(text)
        found = first and self.at(text, first.start())
        return found.value if found and not WORD.search(text, found.end) else None

    def among(self, text: str) -> Iterator[Found[T]]:
        end = 0
        for word in WORD.finditer(text):
            if word.start() >= end and (found := self.at(text, word.start())):
                end = found.end
                yield found

    def like(self, text: str) -> T | None:
        """The one that this may be a slip for, or the beginning of."""
        typed = " ".join(WORD.findall(fold(text)))
        slips = near(typed, self._spelt.keys(), 1 + (len(typed) > 7)) if len(typed) >= _SLIPS_FROM else []
        begun = [name for name in self._spelt if len(typed) > 2 and name.startswith(typed)]
        return next((self._spelt[name] for name in (*(name for _, name in slips), *begun)), None)


@lru_cache(256)
def names_of(named: tuple[tuple[str, str], ...]) -> Names[str]:
    return Names(named)


def entry_names(view: AnyView, sheet: Character) -> Names[str]:
    own = [(entry.name, entry.name) for entry in sheet.entries]
    return names_of((*own, *view.game.fields.other_names(view.state).items()))


def field_names(view: AnyView, sheet: Figure) -> Names[str]:
    """The keys of the fields that the game keeps in its own way."""
    game, named = view.table.game, list[tuple[str, str]]()
    for key in view.game.fields.of(sheet):
        spellings = words(f"words.{game}.{key}") if f"words.{game}.{key}" in view.t else ()
        named += [(name, key) for name in (view.label(f"{game}.value.{key}"), *sorted(spellings))]
    return names_of(tuple(named))


def without(text: str, found: Iterable[Found[T]]) -> str:
    for one in sorted(found, key=lambda one: -one.start):
        text = f"{text[: one.start].rstrip(' ,;')} {text[one.end :].lstrip(' ,;:')}"
    return text.strip()


def _run(text: str, first: re.Match[str], parts: Sequence[str]) -> list[re.Match[str]]:
    typed = [first]
    for part in parts[1:]:
        gap = _BETWEEN.match(text, typed[-1].end())
        word = WORD.match(text, gap.end()) if gap else None
        if not word or _forms(fold(word[0])).isdisjoint(_forms(part)):
            return []
        typed.append(word)
    return typed


@lru_cache(4096)
def _forms(word: str) -> frozenset[str]:
    """A short word is an abbreviation or a preposition, and has only its own."""
    if len(word) < 3 or word.isascii():
        return frozenset({word})
    return frozenset({word, *(one.lemma for one in readings(word) if one.known or len(word) > 4)})
