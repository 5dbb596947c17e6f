"""Whom a player's words name, and which of those the deed is likeliest done to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from bot.features.declarations.suggester import Gist, load_vocabularies
from bot.features.declarations.suggester.clues import reader_for
from bot.features.declarations.suggester.grammar import Grammar
from bot.language.morphology import likeliest
from bot.language.names import Named, is_slip, mentions
from rules.core.limits import fold
from rules.core.refusal import Refused

_WORD = re.compile(r"[^\W\d_]+|\d+|[,.;:!?\n]")
_NUMBER = re.compile(r" \d+$")
_SLIPS_FROM, _MOST_NAMES = 4, 4
# Pairs of a strange word and a name that are compared.
_MOST_SLIPS = 360
_NEARBY = 24


class Naming(NamedTuple):
    start: int
    end: int
    # More than one, if the words fit them equally well.
    people: Sequence[Named]


def namings(text: str, people: Sequence[Named]) -> list[Naming]:
    """By name, by a slip of it, or by a bare number: «во второго»."""
    grammar, found = reader_for(text).grammar, []
    # Too many names to tell apart must not cost a post its place in the story.
    with suppress(Refused):
        found = [Naming(one.start, one.end, _kin(one.people, people)) for one in mentions(text, people)]
    taken = {place for one in found for place in range(one.start, one.end)}
    free = [word for word in _WORD.finditer(text) if word.start() not in taken and word[0].isalpha()]
    found += [*_slips(free, people), *_initials(free, people)]
    found = [_narrowed(grammar, text, one) for one in found]
    taken = {place for one in found for place in range(one.start, one.end)}
    for word in (word for word in free if word.start() not in taken):
        number, after = grammar.ordinal(grammar.word(fold(word[0]))), _after(text, word.end())[:1]
        # «Со второго раза» numbers nobody.
        if number and not any(grammar.word(one[0].lower()).key in grammar.counted for one in after):
            found.append(Naming(*word.span(), _numbered(people, number)))
    return [one for one in found if one.people]


def by_likelihood(text: str, gist: Gist, found: Sequence[Naming]) -> tuple[tuple[int, ...], ...]:
    """A target is named in the deed's own clause or near it, and is seldom a subject or turned down."""
    grammar, clause = reader_for(text).grammar, {word.text for word in gist.clause}
    start = text.find(gist.part)
    spared = {word.text for word in gist.sentence if word.negated} - clause

    def likelihood(one: Naming) -> tuple[bool, bool, bool, bool, int]:
        words = [fold(word) for word in _WORD.findall(text[one.start : one.end])] or [""]
        before = [fold(word[0]) for word in _before(text, one.start)]
        within = start <= one.start < start + len(gist.part)
        return (
            spared.isdisjoint(words) and grammar.negations.isdisjoint(before),
            within and not clause.isdisjoint(words),
            within,
            within and ("nomn" not in likeliest(words[0]).tags or not grammar.toward.isdisjoint(before[:1])),
            one.start if within else -abs(one.start - start),
        )

    ranked = sorted(found, key=likelihood, reverse=True)
    return tuple(dict.fromkeys(tuple(person.id for person in one.people) for one in ranked))[:_MOST_NAMES]


def _kin(named: Sequence[Named], people: Sequence[Named]) -> list[Named]:
    """«В бандита» may mean «Бандит 2» as well as «Бандит»."""
    names = {one.name for one in named}
    return [*named, *(one for one in people if one not in named and _NUMBER.sub("", one.name) in names)]


def _slips(words: Sequence[re.Match[str]], people: Sequence[Named]) -> Iterator[Naming]:
    """Also a name in the other alphabet."""
    strange = (word for word in words if len(word[0]) >= _SLIPS_FROM and not likeliest(word[0]).known)
    for word in list(strange)[: _MOST_SLIPS // max(len(people), 1)]:
        spellings = {reader.grammar.respelt(fold(word[0])) for reader in load_vocabularies()}
        if alike := [one for one in people if any(is_slip(spelt, one) for spelt in spellings)]:
            yield Naming(*word.span(), alike)


def _initials(words: Sequence[re.Match[str]], people: Sequence[Named]) -> Iterator[Naming]:
    """«В Ю» for «Мадам Ю»."""
    for word in (word for word in words if len(word[0]) == 1 and word[0].isupper() and word.start()):
        if named := [one for one in people if one.name.endswith(f" {word[0]}")]:
            yield Naming(*word.span(), named)


def _narrowed(grammar: Grammar, text: str, name: Naming) -> Naming:
    """By a number beside it: «второго дрона», «дрона номер два»."""
    if len(name.people) > 1:
        for word in (*_after(text, name.end), *_before(text, name.start)):
            number = grammar.ordinal(grammar.word(fold(word[0])))
            if word.start() > name.start or word[0].isdigit():
                number = number or grammar.cardinals.get(fold(word[0]), 0)
            if meant := _numbered(name.people, number):
                return Naming(min(name.start, word.start()), max(name.end, word.end()), meant)
    return name


def _after(text: str, end: int) -> list[re.Match[str]]:
    return list(takewhile(lambda word: word[0].isalnum(), _WORD.finditer(text, end, end + _NEARBY)))[:2]


def _before(text: str, start: int) -> list[re.Match[str]]:
    """The nearest first."""
    words = list(_WORD.finditer(text, max(start - _NEARBY, 0), start))[::-1]
    return list(takewhile(lambda word: word[0].isalnum(), words))[:2]


def _numbered(people: Sequence[Named], number: int) -> list[Named]:
    return [one for one in people if number and one.name.endswith(f" {number}")]
