"""The names of things: «2 стимулятора» and «стимулятор» are one item, and it is shown with its count."""

import re
from collections.abc import Iterable
from typing import Any

from bot.features.story.numbers import leading_number
from bot.ui.morphology import load_dictionary, readings
from bot.ui.texts import words
from rules.core import limits
from rules.core.limits import fold
from rules.core.refusal import refuse

_DIGITS = r"(\d{1,3}(?: \d{3})+|\d{1,12})"
_TIMES = "[x×*\u0445]"
_SIGN = "([$€₽£¥₡])"
_LEADING = re.compile(rf"{_DIGITS}(?: ?{_TIMES})?(?: +|(?={_SIGN}))(?P<name>.+)", re.IGNORECASE)
_GLUED = re.compile(r"^(\d+)([^\W\d]+)")
_IN_BRACKETS = re.compile(rf" ?\({_TIMES}? ?(\d+)\)$")
_BETWEEN_ITEMS = re.compile(r"[\n;]|,(?!\d)")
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


def listed_items(text: str, known: Iterable[str] = ()) -> list[str]:
    """«Нож и 2 гранаты» are two things, while «карта города и окрестностей» is one."""
    known, entries = list(known), []
    for part in _BETWEEN_ITEMS.split(limits.note(text)):
        typed, start = part.split(), 0
        one_thing = any(same_item(name, " ".join(typed[n:])) for name in known for n in (0, 1))
        for place, word in enumerate([] if one_thing else typed[:-1]):
            quoted = len(re.findall('[«»"]', "".join(typed[:place]))) % 2
            if fold(word) in words("words.item.and") and not quoted and _begins_a_thing(typed[place + 1]):
                entries.append(" ".join(typed[start:place]))
                start = place + 1
        entries.append(" ".join(typed[start:]))
    return list(filter(None, entries)) or refuse("empty_text")


def _begins_a_thing(word: str) -> bool:
    if word.isascii() or not word.isalpha() or fold(word) in words("words.each"):
        return True
    proper = word.istitle() and not any(r.known and "inan" in r.tags for r in readings(fold(word)))
    return not proper and any(r.tags & {"nomn", "accs", "ADVB"} for r in readings(fold(word)))


def same_item(one: str, other: str) -> bool:
    first, second = _lemmas(one), _lemmas(other)
    for money in ("words.dollar", "words.credit"):
        if all(len(name) == 1 and name[0] & words(money) for name in (first, second)):
            return True
    return len(first) == len(second) and all(a & b for a, b in zip(first, second, strict=True))


def names_part_of(typed: str, name: str) -> bool:
    """«Граната» will do for «дымовая граната», and «стим» for «стимулятор»."""
    forms = set().union(*_lemmas(name))
    return all(
        any(form == one or (len(one) > 3 and form.startswith(one)) for one in word for form in forms)
        for word in _lemmas(typed)
    )


def is_money(name: str) -> bool:
    return bool(re.fullmatch(_SIGN, name)) or any(word & words("words.money") for word in _lemmas(name)[-1:])


def with_count(name: str, count: int) -> str:
    """A single Russian noun agrees with its number. Anything else would risk bad grammar."""
    if re.fullmatch(_SIGN, name) or (is_money(name) and len(name) < 3):
        return f"{count} {name}"
    if count == 1 and not is_money(name):
        return name
    noun = next((p for p in _parses(name) if {"NOUN", "nomn"} <= p.tag.grammemes and p.is_known), None)
    if noun and name.islower() and not noun.tag.grammemes & {"Pltm", "Sgtm"}:
        return f"{count} {_spelt_like(name, (noun.make_agree_with_number(count) or noun).word)}"
    return f"{name} ×{count}"


def _counted(text: str, known: list[str]) -> tuple[str, int | None]:
    if any(fold(one) == fold(text) for one in known):
        return text, None
    if _measures(text):
        return text, None
    text = _in_digits(text)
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
    return text, None


def _measures(text: str) -> bool:
    """In «12 мм патроны» and «сорок пятый калибр» the number counts nothing."""
    typed = text.split()
    taken = leading_number(typed)[1]
    if not 0 < taken < len(typed):
        return False
    following = fold(typed[taken])
    return following in words("words.measures") or (
        typed[0].isalpha() and "Anum" in readings(following)[0].tags
    )


def _in_digits(text: str) -> str:
    """«Двадцать пять», «5к», «100кр», «2 шт.» and «(2)» as the plain «2 ножа» or «нож ×2»."""
    glued = _GLUED.match(text)
    if glued and (is_money(glued[2]) or fold(glued[2]) in words("words.thousand") | words("words.pieces")):
        text = _GLUED.sub(r"\1 \2", text)
    typed = _IN_BRACKETS.sub(r" ×\1", text).split()
    for place, word in enumerate(typed[1:], 1):
        if fold(word).rstrip(".") in words("words.pieces") and (n := leading_number([typed[place - 1]])[0]):
            typed = [*typed[: place - 1], *typed[place + 1 :]]
            return (
                f"{n} {' '.join(typed)}".strip() if place == 1 else f"{' '.join(typed).strip(' -–—:')} ×{n}"
            )
    number, taken = leading_number(typed)
    spelt = taken and not typed[taken - 1].isdigit()
    return " ".join([str(number), *typed[taken:]] if spelt else typed)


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


def out_of_genitive(name: str) -> str:
    """What follows «против», as a name of its own. Only a noun with its adjectives is declined."""
    *before, last = name.split()
    adjectives = [p for word in before for p in [p for p in _parses(word) if p.tag.POS == "ADJF"][:1]]
    parses = _parses(last)
    nouns = [p for p in parses if p.is_known and {"NOUN", "gent"} <= p.tag.grammemes]
    if any({"nomn", "sing"} <= p.tag.grammemes for p in parses):
        # «Кира» may have been typed undeclined, while «шерифа» is hardly a woman's name.
        nouns = [p for p in nouns if "anim" in p.tag.grammemes and not p.tag.grammemes & {"Name", "Surn"}]
    if not nouns or len(adjectives) < len(before):
        return name
    noun = nouns[0]
    agreed = {"nomn", noun.tag.number, noun.tag.gender if noun.tag.number == "sing" else None} - {None}
    forms = [*(one.inflect(agreed) for one in adjectives), noun.inflect({"nomn"})]
    if not all(forms):
        return name
    return " ".join(_spelt_like(was, form.word) for was, form in zip(name.split(), forms, strict=True))


def _nominative(name: str, count: int | None) -> str:
    """Declines the words up to the first noun: «2 дымовые гранаты», «5 ключей от склада», «отмычку»."""
    typed, adjectives = name.split(), []
    if _measures(name):
        return name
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
