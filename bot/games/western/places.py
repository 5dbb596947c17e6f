"""The field in words: reading one as it is typed, finding its places in a text, and naming them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.language.morphology import likeliest, parses, readings
from bot.language.slips import near
from bot.language.typed import Typed
from bot.language.words import words
from bot.ui import AnyView, Html
from bot.ui.texts import short
from rules.core import limits, refuse
from rules.core.limits import fold
from rules.core.script import Place
from rules.western import ground
from rules.western.field import MOST_PLACES, check_field

READY = ("street", "saloon", "train", "canyon")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SLIPS_FROM = 5


class Found(NamedTuple):
    """More than one place, if the words fit them equally well."""

    places: list[Place]
    start: int = 0
    end: int = 0


def metres_pattern(*, unit: bool) -> re.Pattern[str]:
    units = "|".join(sorted(words("words.western.metres"), key=len, reverse=True))
    return re.compile(
        rf"(?<!\S)([+-]?\d{{1,6}})(?: ?(?:{units})\.?){'' if unit else '?'}(?!\S)", re.IGNORECASE
    )


def ready_field(view: AnyView, name: str) -> tuple[Place, ...]:
    return _listed(view.label(f"western.ready.{name}"))


def read_field(view: AnyView, text: str) -> tuple[Place, ...]:
    """A ready one's name, or «Улица 0, Бочки 5 укрытие, Переулок 20 сбоку»."""
    typed = fold(text).strip(' .!«»"')
    ready = next((name for name in READY if typed in words(f"words.western.{name}")), None)
    return ready_field(view, ready) if ready else _listed(text)


def _listed(text: str) -> tuple[Place, ...]:
    parts = re.split(r"[\n;]|,(?!\d)|(?<!\d),", limits.note(text))
    entries: list[str] = []
    for part in filter(
        None, (re.sub(r"^\s*(?:[•*]|[-–—] |\d+[.)] )|[():=]", " ", p).strip(" .") for p in parts)
    ):
        # «Бочки 5, укрытие» is one place.
        flags = Typed(part)
        _take_flags(flags)
        if entries and not flags.rest:
            entries[-1] += f" {part}"
        else:
            entries.append(part)
        if len(entries) > MOST_PLACES:
            refuse("western.field.size", limit=MOST_PLACES)
    places = tuple(map(_place, entries)) or refuse("western.field.size", limit=MOST_PLACES)
    check_field(places)
    return places


def _place(entry: str) -> Place:
    entry = re.sub(r"(?<=[^\W\d_]{2})(?=\d)|\s[-–—]\s", " ", entry)
    plain = re.sub("[−–—]", "-", entry)
    numbers = list(metres_pattern(unit=True).finditer(plain)) or list(
        metres_pattern(unit=False).finditer(plain)
    )
    if not numbers:
        refuse("western.field.no_metres", piece=entry[:40])
    before, rest = Typed(entry[: numbers[-1].start()]), Typed(entry[numbers[-1].end() :])
    whole = before.rest or rest.rest
    (cover, aside), (cover_too, aside_too) = _take_flags(before), _take_flags(rest)
    if before.rest and rest.rest:
        refuse("western.field.odd_word", piece=rest.rest[:40], name=before.rest[:40])
    # Two numbers inside a name are a list that has lost its commas.
    name = before.rest or rest.rest or whole or refuse("western.field.no_name", piece=entry[:40])
    if re.search(r"\d\S* +\S", name) and not name[0].isdigit():
        refuse("western.field.no_commas", piece=entry[:60])
    name = limits.name(name)
    return Place(name[0].upper() + name[1:], int(numbers[-1][1]), cover or cover_too, aside or aside_too)


def _take_flags(text: Typed) -> tuple[bool, bool]:
    text.word("words.western.open")
    flags = text.word("words.western.cover"), text.word("words.western.aside")
    if fold(text.rest) in words("words.names.and"):
        text.rest = ""
    return flags


def find(view: AnyView, text: str, among: Sequence[Place] = ()) -> Found:
    """By any word of its name, in any case and number, or with one slip."""
    typed = list(_WORD.finditer(text))[: limits.PHRASE]
    fits: list[tuple[tuple[int, bool], Place, list[re.Match[str]]]] = []
    for place in among or ground.places(view.state):
        parts = _WORD.findall(name_of(view, place))
        hits = {part: word for part in parts for word in reversed(typed) if _is(word[0], part)}
        if (
            any(len(part) > 2 and not likeliest(part).tags & {"PREP"} for part in hits)
            or len(hits) == len(parts) > 0
        ):
            fits.append(((len(hits), len(hits) == len(parts)), place, list(hits.values())))
    best = [fit for fit in fits if fit[0] == max(one[0] for one in fits)]
    if not best:
        return Found([])
    spans = [word.span() for word in best[0][2]]
    return Found([place for _, place, _ in best], min(spans)[0], max(spans)[1])


def only(view: AnyView, found: Found, piece: str) -> Place:
    if len(found.places) == 1:
        return found.places[0]
    names = ", ".join(name_of(view, place) for place in found.places or ground.places(view.state))
    if not (found.places or view.state.field):
        refuse("western.no_field", piece=piece[:40], places=names)
    refuse("western.which_place" if found.places else "western.no_place", piece=piece[:40], places=names)


def _is(typed: str, part: str) -> bool:
    if _lemmas(typed) & _lemmas(part):
        return True
    slip = len(typed) >= _SLIPS_FROM and (typed.isascii() or not likeliest(typed).known)
    return slip and bool(near(fold(typed), _forms(part), 1))


@lru_cache(1024)
def _lemmas(word: str) -> frozenset[str]:
    return frozenset({fold(word), *(reading.lemma for reading in readings(fold(word)))})


@lru_cache(256)
def _forms(word: str) -> frozenset[str]:
    return frozenset({fold(word), *(fold(form.word) for form in parses(fold(word))[0].lexeme)})


def name_of(view: AnyView, place: Place) -> str:
    return place.name or view.label("western.usual.far" if place.at else "western.usual.near")


def where(view: AnyView, place: Place | None, at: int) -> Html:
    if place:
        return view.t("western.at_place", name=name_of(view, place), at=at)
    return view.t("western.at_point", at=at)


def toward(view: AnyView, place: Place) -> str:
    """«К бочкам», or an arrow and the name as it is, where the dictionary cannot be trusted with it."""
    name = name_of(view, place)
    if view.t.language == "ru" and (dative := _dative(name)):
        return view.label("western.toward", name=short(dative, 20))
    return view.label("western.toward_as_is", name=short(name, 20))


@lru_cache(256)
def _dative(name: str) -> str:
    """Adjectives and their noun are declined, and what follows it is not."""
    typed, declined = name.split(), []
    for n, word in enumerate(typed):
        fitting = (p for p in parses(word.lower()) if p.is_known and p.tag.case == "nomn")
        parse = next((p for p in fitting if p.tag.POS in ("NOUN", "ADJF", "PRTF")), None)
        if not parse or not (form := parse.inflect({"datv"})):
            return ""
        proper = (n and word.istitle()) or any(tag in parse.tag for tag in ("Name", "Surn", "Geox"))
        declined.append(form.word.title() if proper else form.word)
        if parse.tag.POS == "NOUN":
            return " ".join([*declined, *typed[n + 1 :]])
    return " ".join(declined)


def take_place(view: AnyView, entry: Typed) -> dict[str, int]:
    """Takes «на крыше» or «в 40 м» out of an enemy's entry. An unknown place is refused."""
    leads = "|".join(map(re.escape, sorted(words("words.western.at"), key=len, reverse=True)))
    lead = rf"(?<!\S)(?:{leads}) (?:(?:{'|'.join(words('words.names.articles'))}) )?"
    if metres := entry.take(re.compile(rf"(?:{lead})?{metres_pattern(unit=True).pattern}", re.IGNORECASE)):
        return {"at": int(metres[1])}
    for match in re.finditer(lead, entry.rest, re.IGNORECASE):
        after = entry.rest[match.end() :]
        if entry.rest.count("«", 0, match.start()) > entry.rest.count("»", 0, match.start()):
            continue
        if (found := find(view, after)).places and not found.start:
            place = only(view, found, after)
            entry.rest = f"{entry.rest[: match.start()]} {after[found.end :]}".strip()
            return {"at": place.at} | ({"aside": 1} if place.aside else {})
        if _is_a_place(view, after):
            only(view, Found([]), match[0] + after)
    return {}


def _is_a_place(view: AnyView, text: str) -> bool:
    """«Человек в чёрном» is a name. On a field that has been laid out, a plain noun there is a place."""
    word = next(iter(text.split()), "")
    if view.state.field and word.islower() and not word.isascii():
        return "NOUN" in likeliest(word).tags and _lemmas(word).isdisjoint(words("words.western.worn"))
    return not _lemmas(word).isdisjoint(words("words.western.common_places"))
