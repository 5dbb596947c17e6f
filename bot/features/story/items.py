"""The names of things: «2 стимулятора» and «стимулятор» are one item, and it is shown with its count."""

import re
from collections.abc import Iterable
from typing import Any

from bot.ui.morphology import load_dictionary, readings
from bot.ui.texts import words
from rules.core import limits
from rules.core.limits import fold
from rules.core.refusal import refuse

_DIGITS = r"(\d{1,3}(?: \d{3})+|\d{1,12})"
_TIMES = "[x×*\u0445]"
_SIGN = "([$€₽£¥₡])"
_LEADING = re.compile(rf"{_DIGITS}(?: ?{_TIMES})?(?: +|(?={_SIGN}))(?P<name>.+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(rf"(?P<name>.+?)(?: {_TIMES}|×) ?{_DIGITS}", re.IGNORECASE)
_SIGN_FIRST = re.compile(rf"{_SIGN} ?{_DIGITS}")
_BARE_AFTER = re.compile(rf"(?P<name>.+) {_DIGITS}")
_FRACTION = re.compile(r"\d+[.,/]\d+(?![\w-])")


def read_item(text: str, known: Iterable[str] = ()) -> tuple[str, int]:
    """The name and the count. A thing that is `known` already keeps its spelling."""
    known = list(known)
    name, count = _counted(limits.filled(limits.phrase(text).strip(" .")), known)
    limits.title(name)
    return next((one for one in known if same_item(one, name)), None) or _nominative(name, count), count or 1


def same_item(one: str, other: str) -> bool:
    first, second = _lemmas(one), _lemmas(other)
    if all(len(name) == 1 and name[0] & words("words.dollar") for name in (first, second)):
        return True
    return len(first) == len(second) and all(a & b for a, b in zip(first, second, strict=True))


def names_part_of(typed: str, name: str) -> bool:
    """«Граната» will do for «дымовая граната»."""
    return all(any(word & other for other in _lemmas(name)) for word in _lemmas(typed))


def is_money(name: str) -> bool:
    return bool(re.fullmatch(_SIGN, name)) or any(word & words("words.money") for word in _lemmas(name)[-1:])


def with_count(name: str, count: int) -> str:
    """A single Russian noun agrees with its number. Anything else would risk bad grammar."""
    if re.fullmatch(_SIGN, name):
        return f"{count} {name}"
    if count == 1 and not is_money(name):
        return name
    noun = next((p for p in _parses(name) if {"NOUN", "nomn"} <= p.tag.grammemes and p.is_known), None)
    if noun and name.islower() and not noun.tag.grammemes & {"Pltm", "Sgtm"}:
        return f"{count} {_spelt_like(name, (noun.make_agree_with_number(count) or noun).word)}"
    return f"{name} ×{count}"


def _counted(text: str, known: list[str]) -> tuple[str, int | None]:
    first, _, rest = text.partition(" ")
    if any(fold(one) == fold(text) for one in known):
        return text, None
    if _FRACTION.match(text.lstrip("$€₽£¥₡ ")):
        refuse("whole_number")
    if re.fullmatch(rf"{_DIGITS}|\d+", text):
        refuse("item_unnamed")
    if match := _LEADING.fullmatch(text):
        return match["name"], _count(match[1])
    if match := _TIMES_AFTER.fullmatch(text) or _SIGN_FIRST.fullmatch(text):
        return match[1], _count(match[2])
    # In «Кольт 45» the number is part of the name.
    match = _BARE_AFTER.fullmatch(text)
    if match and (is_money(match[1]) or any(same_item(one, match[1]) for one in known)):
        return match[1], _count(match[2])
    spelt = next((n for n in range(1, 11) if fold(first) in words(f"words.count.{n}")), None)
    return (rest, spelt) if spelt and rest else (text, None)


def _count(digits: str) -> int:
    return int(digits.replace(" ", "")) or refuse("whole_number")


def _lemmas(name: str) -> list[set[str]]:
    return [
        {word, word.removesuffix("s"), word.removesuffix("es")}
        if word.isascii()
        else {word, *(r.lemma for r in readings(word) if not r.is_verb)}
        for word in fold(name).split()
    ]


def _parses(word: str) -> list[Any]:
    return list(load_dictionary().parse(word))


def _nominative(name: str, count: int | None) -> str:
    """Declines the words up to the first noun: «2 дымовые гранаты», «5 ключей от склада», «отмычку»."""
    typed, adjectives = name.split(), []
    for place, word in enumerate(typed):
        parses = _parses(word)
        if {"ADJF", "PRTF"} & parses[0].tag.grammemes and place + 1 < len(typed):
            adjectives.append(parses[0])
            continue
        counted = bool(count and (count % 10 != 1 or count % 100 == 11))
        wanted = [{"gent"}] if counted else [{"nomn"}, {"accs"}]
        noun = next((p for case in wanted for p in parses if {"NOUN", *case} <= p.tag.grammemes), None)
        if not noun or (not counted and noun.tag.case == "nomn" and not adjectives):
            return name
        number = "sing" if counted and "Pltm" not in noun.tag.grammemes else noun.tag.number
        gender = {noun.tag.gender} - {None} if number == "sing" else set()
        forms = [
            *(one.inflect({"nomn", number, *gender}) for one in adjectives),
            noun.inflect({"nomn", number}),
        ]
        if not all(forms):
            return name
        head = [_spelt_like(was, form.word) for was, form in zip(typed, forms, strict=False)]
        return " ".join([*head, *typed[place + 1 :]])
    return name


def _spelt_like(typed: str, form: str) -> str:
    """The dictionary has only small letters, and always the dots on its own."""
    kept = "".join(a if fold(a) == fold(b) else b for a, b in zip(typed, form, strict=False))
    return kept + form[len(kept) :]
