"""A list of enemies as a GM types it: «Барсук +1, 2 охранника статисты»."""

import re
from collections.abc import Iterable

from bot.language.declension import nominative
from bot.language.morphology import likeliest, readings
from bot.language.numbers import is_quantity, leading_number
from bot.language.slips import near
from bot.language.typed import Typed
from bot.language.words import words
from rules.core import limits, refuse
from rules.core.limits import fold

LARGEST_CROWD = 30
_COUNT = re.compile(r"(?<!\S)(?:[x×*\u0445] ?(\d{1,6})|(\d{1,6}) ?[x×*\u0445])(?!\S)", re.IGNORECASE)
_PIECES = r"(?i)(?:[-–—:(] ?)?(?<![\w+])(\d{1,6}) ?(?:%s)\b\.?\)?"


def entries(text: str) -> list[Typed]:
    """One for each line of a list, each part of a line between commas, and each «и» that a name follows."""
    links = "|".join(words("words.item.and"))
    parts = re.split(rf"[\n,;]| (?:{links}) (?=(\S+))", limits.note(text))
    joined = parts[:1]
    for following, part in zip(parts[1::2], parts[2::2], strict=True):
        if following and not _begins_a_name(following):
            joined[-1] += f" {part}"
        else:
            joined.append(part)
    if len(joined) > 4 * LARGEST_CROWD:
        refuse("too_many_enemies", limit=LARGEST_CROWD)
    return [Typed(part) for part in joined if part.strip()]


def crowd(entry: Typed) -> int:
    """Takes a «×3», or a number before the name, off an entry."""
    typed = entry.rest.split()
    count, taken = leading_number(typed)
    if match := entry.take(_COUNT) or entry.take(re.compile(_PIECES % "|".join(words("words.pieces")))):
        count = int(match[match.lastindex or 0])
    elif 0 < taken < len(typed) and typed[taken][0].isalpha():
        entry.rest = " ".join(typed[taken:])
    else:
        count = 1
    if not 1 <= count <= LARGEST_CROWD:
        refuse("too_many_enemies", limit=LARGEST_CROWD)
    return count


def named(typed: str, count: int, traits: Iterable[str]) -> list[str]:
    """What is left of an entry once its traits are taken. `traits` are the keys of the game's words."""
    name = limits.name(typed)
    _refuse_leftovers(name.split(), [word for key in traits for word in words(key) if len(word) > 5])
    if count > 1:
        name = _one_of(name)
    return numbered(name[0].upper() + name[1:] if name.islower() else name, count)


def numbered(name: str, count: int) -> list[str]:
    return [limits.name(name)] if count == 1 else [f"{limits.name(name)} {n + 1}" for n in range(count)]


def _one_of(name: str) -> str:
    if name.isascii():
        return re.sub(r"(?<=[a-rt-z]{3})(?<![aiue])s$", "", name)
    # «Бандит х3» is in the nominative already.
    tags = likeliest(name.split()[0]).tags
    return name if {"NOUN", "nomn", "sing"} <= tags and not tags & {"Surn", "Name"} else nominative(name, 2)


def _begins_a_name(word: str) -> bool:
    return not word.islower() or word.isascii() or is_quantity(word) or "nomn" in likeliest(word).tags


def _refuse_leftovers(typed: list[str], traits: list[str]) -> None:
    """A trait that was not understood must not become a part of the name. «Бандит 2» is one."""
    for place, word in enumerate(typed):
        slip = place and word.islower() and near(fold(word), traits, 1)
        counts = (
            is_quantity(word) and not (word.isdecimal() and place) and not (word.istitle() and word.isalpha())
        )
        before = typed[place - 1] if place > 1 else ""
        valued = (
            word.isdecimal() and before.isalpha() and before.islower() and not _is_adjective(typed[place - 2])
        )
        # Neither «охранники 2» nor «охранник 2 человека» is one enemy's name.
        many = word.isdecimal() and (_is_plural(typed[place - 1]) or "".join(typed[place + 1 :]).islower())
        if slip or counts or valued or many:
            refuse("unclear_enemy", piece=f"{before} {word}" if valued else word, name=" ".join(typed))


def _is_plural(word: str) -> bool:
    named = [one.tags for one in readings(fold(word)) if one.known and {"NOUN", "nomn"} <= one.tags]
    return bool(named) and all("plur" in tags for tags in named)


def _is_adjective(word: str) -> bool:
    return word.islower() if word.isascii() else bool(likeliest(word).tags & {"ADJF", "PRTF"})
