"""Whom a text names: by a whole name or a word of it, in any case, or by @username."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, NoReturn

from bot.language.morphology import cases, likeliest
from bot.language.slips import near
from bot.language.words import words
from rules.core import refuse
from rules.core.limits import fold, look

_WORD = re.compile(r"(?<!\w)@\w+|\d+|(?:[^\W\d_]\u0301?)+")
# «Бандит 2» is one name; «Бандит +2» and «Бандит, 2» are a name and a number.
_PARTING = re.compile(r"[\n,;:+]|[-−–—]$")
_JOINED = re.compile(r"[-'’][^\W\d]")
_DECORATION = re.compile(r"@|[<:^=]\d+")
_SMALL_WORDS = frozenset({"PREP", "CONJ", "PRCL", "NPRO"})
_PROPER = frozenset({"Name", "Surn", "Patr"})
_MOST_LISTED = 10
# Pairs of a typed word and a name that has it: thirty namesakes, each named once, make 900.
_MOST_FITS = 1000


class Named(NamedTuple):
    id: int
    name: str
    username: str = ""
    # The words under which this message mentions their player, who may have no username.
    mentioned_as: str = ""


class Mention(NamedTuple):
    start: int
    end: int
    # More than one, if the words fit them equally well.
    people: tuple[Named, ...]
    # As the name itself is written, capitals and all.
    verbatim: bool


class _Fit(NamedTuple):
    """Of two fits the greater is the better."""

    words: int
    undeclined: bool
    whole: bool
    literal: bool
    start: int
    end: int
    person: Named


def learn(names: Iterable[str]) -> None:
    """Declines them ahead of need. The first time, each takes about a millisecond."""
    for name in names:
        _parts(name)
        _literal(name)


def mentions(text: str, people: Sequence[Named]) -> list[Mention]:
    """Every place where somebody is named, from left to right."""
    found: list[Mention] = []
    for fits in _fits(text, people):
        best = max(fits)
        if not found or best.start >= found[-1].end:
            equal = {fit.person.id: fit.person for fit in fits if fit[:4] == best[:4]}
            typed = text[best.start : best.end]
            verbatim = typed.startswith("@") or any(f" {typed} " in f" {p.name} " for p in equal.values())
            found.append(Mention(best.start, best.end, tuple(equal.values()), verbatim))
    return found


def addressed(text: str, people: Sequence[Named]) -> list[Mention]:
    """Those whom a command is for. In «Кира 5 перевязать Дыма» the second name belongs to the purpose."""
    found: list[Mention] = []
    for mention in mentions(text, people):
        between = _WORD.findall(text[found[-1].end if found else 0 : mention.start])
        if found:
            listed = all(word.isdigit() or _links(word) for word in between)
        else:
            listed = mention.verbatim or not any(likeliest(word).is_verb for word in between)
        if listed or text[mention.start] == "@":
            found.append(mention)
    return found


def opening(text: str, people: Sequence[Named]) -> Mention | None:
    """The name that a text begins with. Free text follows it, so a number there may be either's."""
    first = next(iter(mentions(text, people)), None)
    if not first or _WORD.search(text[: first.start]):
        return None
    refuse_numbered(text, first, people)
    return first


def refuse_numbered(text: str, first: Mention, people: Sequence[Named]) -> None:
    typed = text[first.start : first.end]
    unnumbered = re.sub(r" \d+$", "", typed)
    if unnumbered != typed and re.match(r" +\w", text[first.end :]):
        for other in people:
            if other not in first.people and any(fit.whole for fit in next(_fits(unnumbered, [other]), [])):
                refuse("name_or_number", name=first.people[0].name, other=other.name)


def owner(text: str, mention: Mention) -> int:
    if len(mention.people) > 1:
        refuse("which_name", piece=text[mention.start : mention.end], names=_listed(mention.people))
    return mention.people[0].id


def refuse_stranger(text: str, people: Sequence[Named], *, anyone_named: bool) -> None:
    """Refuses if the text begins with what looks like a name rather than a purpose."""
    typed = [word for word in _WORD.findall(text) if not word.isdigit()]
    if len(typed) > 1 and fold(typed[0]) in words("words.names.and"):
        # The list of names goes on.
        anyone_named = False
    while typed and _links(typed[0]):
        del typed[0]
    if not typed:
        return
    word, following = typed[0], typed[1] if len(typed) > 1 else ""
    reading = likeliest(word)
    if word.startswith("@") or (
        reading.known and reading.tags & _PROPER and not (anyone_named and following)
    ):
        refuse_unknown(word, people)
    acts = "INFN" in reading.tags or (
        "VERB" in reading.tags and (reading.known or "past" not in reading.tags)
    )
    if reading.known and (acts or (word.islower() and "anim" not in reading.tags)):
        return
    if any(is_slip(word, person) for person in people):
        strange = True
    elif word.islower():
        # Slang is unknown to the dictionary too, but it is mostly verbs, or goes on as a phrase.
        strange = not (anyone_named or acts or "LATN" in reading.tags or _goes_on(word, following))
    elif reading.known and not reading.tags & {"anim", *_PROPER}:
        strange = not anyone_named and bool(reading.tags & {"NOUN", "ADJF"}) and not _goes_on(word, following)
    else:
        strange = fold(following) not in words("words.names.articles")
    if strange:
        refuse_unknown(word, people, "name_or_action")


def refuse_second(text: str, people: Sequence[Named]) -> None:
    """Refuses if what follows the name of a secret's one listener goes on as a list of names."""
    link = re.match(r",? *([^\W\d_]+) +", text)
    linked = link and fold(link[1]) in words("words.names.and")
    if not (linked or text.startswith(",")):
        return
    following = text[link.end() :] if link and linked else text[1:].lstrip(" ")
    word = _WORD.match(following)
    if word and (opening(following, people) or (linked and not word[0].islower())):
        refuse("one_listener", piece=word[0][:40])


def refuse_keyword(name: str) -> None:
    """A character of such a name would take every «/check все» for itself."""
    if fold(name) in (*words("words.everyone"), *words("words.secretly")):
        refuse("keyword_name", name=name)


def refuse_unknown(typed: str, people: Sequence[Named], reason: str = "unknown_name") -> NoReturn:
    if not people:
        refuse("nobody_to_name", piece=typed[:40])
    if alike := [person for person in people if is_slip(typed, person)]:
        refuse("mistyped_name", piece=typed[:40], names=_listed(alike))
    refuse(reason, piece=typed[:40], names=_listed(people))


def _goes_on(word: str, following: str) -> bool:
    """Whether two words are one phrase: «Прыжок через…», «Поиск улик», «Тихий шаг»."""
    if not following or not following.islower() or _links(following):
        return False
    tags = likeliest(following).tags
    return "ADJF" in likeliest(word).tags or bool(tags & {"PREP", "gent", "datv", "ablt"})


def _links(word: str) -> bool:
    return fold(word) in words("words.names.and") or fold(word) in words("words.names.against")


def is_slip(word: str, person: Named) -> bool:
    typed, slips = look(word), 1 if len(word) < 7 else 2
    return len(typed) > 2 and any(
        part.spelling.startswith(typed) or near(typed, part.forms, slips)
        for part in _parts(person.name)
        if part.enough
    )


def _listed(people: Sequence[Named]) -> str:
    names = [f"{p.name} (@{p.username})" if p.username else p.name for p in people[:_MOST_LISTED]]
    return ", ".join(names) + ("…" if len(people) > _MOST_LISTED else "")


class _Part(NamedTuple):
    """A word of a name."""

    spelling: str
    forms: frozenset[str]
    # Whether a person may be called by it, with the words before it left out.
    enough: bool


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[_Part, ...]:
    parts = []
    for place, word in enumerate(_WORD.findall(_DECORATION.sub(" ", unicodedata.normalize("NFKC", name)))):
        plain = fold(word).replace("\u0301", "")
        reading = likeliest(plain)
        forms = {plain, *cases(plain)}
        if not reading.known and not plain.isascii():
            endings = words("words.names.endings")
            stem = plain[:-1] if plain[-1] in endings else plain
            forms |= {stem + ending for ending in endings if len(stem) > 1}
        small = len(word) < 2 or word.isdigit() or fold(word) in words("words.names.articles")
        enough = not (small or reading.tags & _SMALL_WORDS) and (place == 0 or not word.islower())
        parts.append(_Part(look(word), frozenset(map(look, forms)), enough))
    return tuple(parts)


def _fits(text: str, people: Sequence[Named]) -> Iterator[list[_Fit]]:
    """For each place where a name may begin, all that fit there."""
    typed = list(_WORD.finditer(text))
    looks = [look(word[0]) for word in typed]
    places: dict[str, list[int]] = {}
    for place, spelling in enumerate(looks):
        places.setdefault(spelling, []).append(place)
    handles = [(place, word) for place, word in enumerate(typed) if word[0].startswith("@")]
    ends = [word.end() for word in typed]
    forms = (form for person in people for part in _parts(person.name) for form in part.forms)
    if sum(len(places.get(form, ())) for form in forms) > _MOST_FITS:
        refuse("too_many_names")
    found: dict[int, list[_Fit]] = defaultdict(list)
    for person in people:
        parts = _parts(person.name)
        for literal, worth in (person.name, len(parts)), (person.mentioned_as, len(text)):
            for match in _literal(literal).finditer(text) if literal else ():
                fit = _Fit(worth, True, True, True, *match.span(), person)
                found[bisect_right(ends, fit.start)].append(fit)
        for place, word in handles:
            if word[0][1:].casefold() == person.username.casefold():
                # An account is one person's, whatever another has called their character.
                found[place].append(_Fit(len(text), True, True, True, *word.span(), person))
        for first, part in enumerate(parts):
            for place in (place for form in part.forms & places.keys() for place in places[form]):
                last = place + len(parts)
                run = _run(text, typed[place:last], looks[place:last], parts[first:])
                whole = run == len(parts)
                start, end = typed[place].start(), typed[place + run - 1].end()
                inside = _JOINED.match(text, end) or _JOINED.match(text[max(start - 2, 0) : start][::-1])
                if (whole or part.enough) and not inside:
                    same = looks[place : place + run] == [p.spelling for p in parts[first : first + run]]
                    found[place].append(_Fit(run, same, whole, False, start, end, person))
    return (found[place] for place in sorted(found))


def _run(text: str, typed: list[re.Match[str]], looks: list[str], parts: Sequence[_Part]) -> int:
    """How many words in a row are the name's."""
    run = 1
    while run < min(len(typed), len(parts)) and looks[run] in parts[run].forms:
        gap = text[typed[run - 1].end() : typed[run].start()]
        if _PARTING.search(gap) and (gap != "-" or looks[run].isdigit()):
            break
        run += 1
    return run


@lru_cache(maxsize=4096)
def _literal(name: str) -> re.Pattern[str]:
    """The name with all its signs, which is the only way to type one that has no letters."""
    return re.compile(rf"(?<![^\s,;]){pattern_for(name)}(?![^\s,;:])", re.IGNORECASE)


def pattern_for(name: str) -> str:
    """With or without the dots on «ё»."""
    return re.sub("[её]", "[её]", re.escape(name), flags=re.IGNORECASE)
