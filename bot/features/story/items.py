"""The names of things: «2 стимулятора» and «стимулятор» are one item, and it is shown with its count."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.language.declension import nominative, spelt_like
from bot.language.morphology import parses, readings
from bot.language.numbers import is_quantity, leading_number, scale_of
from bot.language.slips import near
from bot.language.words import words
from rules.core import limits, refuse
from rules.core.limits import fold
from rules.core.rolls import read_formula

_DIGITS = r"(\d{1,3}(?: \d{3})+|\d{1,12})"
_TIMES = "[x×*\u0445]"
_SIGN = "([$€₽£¥₡])"
_LEADING = re.compile(rf"{_DIGITS}(?: ?{_TIMES})?(?: +|(?={_SIGN}))(?P<name>.+)", re.IGNORECASE)
_GLUED = re.compile(r"^(\d+(?:[.,]\d+)?)([^\W\d]+)(?!\w)")
_DICE = r"\d{0,3}[dдк]\d{1,6}(?: ?[-+*×\u0445x] ?\d{1,6})*"
_ROLLED = re.compile(rf"({_DICE}) (.+)|(.+) ({_DICE})", re.IGNORECASE)
_SIGN_AFTER = re.compile(r"(.+?):? ([-−–+])(\d.*)")
_IN_BRACKETS = re.compile(rf" ?\({_TIMES}? ?(\d+)\)$")
_BETWEEN_ITEMS = re.compile(r"[\n;]|,(?!\d)")
_TIMES_AFTER = re.compile(rf"(?P<name>.+?)(?: {_TIMES}|×) ?{_DIGITS}", re.IGNORECASE)
_SIGN_FIRST = re.compile(rf"{_SIGN} ?{_DIGITS}")
_BARE_AFTER = re.compile(rf"(?P<name>.+?)(?::| [-–—])? {_DIGITS}")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3})+(?![\d.,])")
_FRACTION = re.compile(r"\d+[.,/]\d+(?![\w-])")


class Things:
    """Names of things, which are found in any number and case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[str, str] = {}
        self._by_first_word: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._names

    def __len__(self) -> int:
        return len(self._names)

    def add(self, name: str) -> None:
        if name not in self:
            self._names[fold(name)] = name
            for lemma in _forms(fold(name).partition(" ")[0]):
                self._by_first_word.setdefault(lemma, []).append(name)

    def find(self, name: str) -> str | None:
        """The one that was added first."""
        alike = {
            one
            for lemma in _forms(fold(name).partition(" ")[0])
            for one in self._by_first_word.get(lemma, ())
        }
        same = {one for one in alike if same_item(one, name)}
        return next((one for one in self._names.values() if one in same), None) if same else None

    def read(self, text: str) -> tuple[str, int]:
        """The name and the count. A thing that is known already keeps its spelling."""
        text = limits.filled(limits.phrase(text).strip(" ."))
        name, count = _counted(text, self)
        limits.title(name)
        if known := self.find(name):
            return known, count or 1
        if _measures(name):
            return name, count or 1
        if _holds_a_count(name):
            refuse("unclear_amount", piece=text[: limits.NAME])
        return nominative(name, count), count or 1

    def refuse_doubtful(self, name: str, typed: str) -> None:
        """A new thing must be no slip for a known one, and no sum of money with a word beside it."""
        if name in self:
            return
        parts, currencies = fold(name).split(), words("words.credit") | words("words.dollar")
        tags = [readings(word)[0].tags for word in parts]
        for n, word in enumerate(parts):
            money = _forms(word) & currencies or (is_money(word) and self.find(word))
            # «Фальшивый доллар», «чемодан с долларами» and «credit card» are things.
            plain = word == parts[-1] and all(one & {"ADJF", "PRTF", "LATN"} for one in tags[:n])
            plain = plain or (word.isascii() and not word.endswith("s"))
            if money and not plain and not any("PREP" in one for one in tags[:n]):
                refuse("money_or_thing", piece=typed[: limits.NAME])
        if len(name) > 4 and "".join(parts).isalpha() and not all(readings(w)[0].known for w in parts):
            lemmas = " ".join(readings(word)[0].lemma for word in parts)
            for _, like in near(fold(name), self._names.keys(), 1) or near(lemmas, self._names.keys(), 1):
                refuse("slip_or_thing", piece=name, like=self._names[like])


def rolled(text: str) -> tuple[str, str]:
    """The dice of «2к6 кредитов», and the text with a plain count in their place. «Меч 1к8» is a name."""
    match = _ROLLED.fullmatch(text)
    if not match or (match[3] and not is_money(match[3])):
        return "", text
    formula = re.sub("[×\u0445x]", "*", match[1] or match[4], flags=re.IGNORECASE)
    read_formula(formula)
    return formula, f"5 {match[2] or match[3]}"


def signed(text: str, known: Things) -> tuple[bool, str]:
    """Whether it is taken away, and the text with no sign: «минус 50 кредитов», «кредиты -50»."""
    first, _, rest = text.partition(" ")
    if rest and fold(first) in words("words.item.less") | words("words.item.more"):
        return fold(first) in words("words.item.less"), rest
    if sign := re.match(r"\+ ?|[-−–—] ?(?=\W?\d)", text):
        return sign[0][0] != "+", text[sign.end() :]
    if (dash := re.match(r"[-−–—]( ?)(?=\w)", text)) and text not in known:
        # Set apart, it may be a list's bullet, and it is one if there is nothing to take away.
        if dash[1] and known.find(rest):
            refuse("unclear_amount", piece=text[: limits.NAME])
        return not dash[1], text[dash.end() :]
    match = _SIGN_AFTER.fullmatch(text)
    if not match or text in known:
        return False, text
    if match[2] == "+" and not (is_money(match[1]) or _is_plural(match[1])):
        # A «меч +1» is a thing of its own, unless it could be one more of the swords that are there.
        return refuse("unclear_amount", piece=text[: limits.NAME]) if known.find(match[1]) else (False, text)
    return match[2] != "+", f"{match[3]} {match[1]}"


def listed_items(text: str, known: Things) -> list[str]:
    """«Нож и 2 гранаты» are two things, while «карта города и окрестностей» is one."""
    entries = []
    for part in _BETWEEN_ITEMS.split(limits.note(text)):
        typed, start, quotes = part.split(), 0, 0
        one_thing = any(known.find(" ".join(typed[n:])) for n in (0, 1))
        for place, word in enumerate([] if one_thing else typed[:-1]):
            quotes += len(re.findall('[«»"]', word))
            if fold(word) in words("words.item.and") and not quotes % 2 and _begins_a_thing(typed[place + 1]):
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
    first, second = fold(one).split(), fold(other).split()
    return len(first) == len(second) and all(
        _forms(a) & _forms(b) for a, b in zip(first, second, strict=True)
    )


def is_called(typed: str, name: str) -> bool:
    """«Граната» is what a «дымовая граната» is, and «стим» is short for «стимулятор»."""
    head, wanted = _head(name), _head(typed)
    short = (
        len(wanted) > 3 and head.startswith(wanted) and (wanted.isascii() or not readings(wanted)[0].known)
    )
    return (short or bool(_forms(wanted) & _forms(head))) and names_part_of(typed, name)


def names_part_of(typed: str, name: str) -> bool:
    parts = re.findall(r"[\w$€₽£¥₡-]+", fold(name)) + re.findall(r"(?<=-)\w+", fold(name))
    return all(
        any(
            part[:1] == word[:1]
            and (
                _forms(word) & _forms(part)
                or any(len(one) > 3 and part.startswith(one) for one in _forms(word))
            )
            for part in parts
        )
        for word in fold(typed).split()
    )


def _head(name: str) -> str:
    """The noun that says what the thing is: the first in Russian, and in English the last before «of»."""
    typed = re.split(r" ?\(| (?:of|with|for|to) ", fold(name))[0].split() or [""]
    if name.isascii():
        return typed[-1]
    return next((word for word in typed if not readings(word)[0].tags & {"ADJF", "PRTF"}), typed[-1])


def is_money(name: str) -> bool:
    return bool(re.fullmatch(_SIGN, name)) or bool(
        _forms(fold(name).rpartition(" ")[2]) & words("words.money")
    )


def with_count(name: str, count: int) -> str:
    """A single Russian noun agrees with its number. Anything else would risk bad grammar."""
    if re.fullmatch(_SIGN, name) or (is_money(name) and len(name) < 3):
        return f"{count} {name}"
    if count == 1 and not is_money(name):
        return name
    noun = next((p for p in parses(name) if {"NOUN", "nomn"} <= p.tag.grammemes and p.is_known), None)
    if noun and name.islower() and not noun.tag.grammemes & {"Pltm", "Sgtm"}:
        return f"{count} {spelt_like(name, (noun.make_agree_with_number(count) or noun).word)}"
    return f"{name} ×{count}"


def _counted(text: str, known: Things) -> tuple[str, int | None]:
    if text in known or _measures(text):
        return text, None
    if grouped := _GROUPED.search(text):
        # «1.500» is a thousand and a half of money, but may be a kilo and a half of flour.
        if is_money(thing := text.replace(grouped[0], "").strip()) and " " not in thing:
            return thing, _count(re.sub("[.,]", "", grouped[0]))
        if not grouped.start():
            refuse("unclear_amount", piece=text[: limits.NAME])
    first, *rest = text.split()
    rest = _unglued(" ".join(rest)).split()
    if is_money(first) and rest and leading_number(rest)[1] == len(rest) and not rest[-1].isdigit():
        text = " ".join([*rest, first])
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
    if not match or known.find(text):
        return text, None
    name, head = match[1], _head(match[1])
    countable = known.find(name) or _is_plural(head if name.islower() else name)
    if text == f"{name} {match[2]}" and not fold(name).endswith(head):
        # And in «ключ от комнаты 12» it may well be the room's.
        return refuse("count_or_name", piece=text[: limits.NAME]) if countable else (text, None)
    return (name, _count(match[2])) if countable or is_money(name) else (text, None)


def _holds_a_count(name: str) -> bool:
    """What is left of an amount must not become a thing's name: «млн кредитов», «около 50 кредитов»."""
    first, *rest = fold(name).split()
    reading = readings(first)[0]
    begins_a_name = not reading.known or reading.tags & {"NOUN", "ADJF", "PRTF"}
    if is_quantity(first) and (rest or not first.isalpha()):
        return True
    return any(map(is_quantity, rest)) and (is_money(first) or not begins_a_name)


def _is_plural(name: str) -> bool:
    reading = readings(fold(name).rpartition(" ")[2])
    return name.islower() and any(
        one.known and {"NOUN", "plur"} <= one.tags and not {"accs", "Fixd"} & one.tags for one in reading
    )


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
    typed = _IN_BRACKETS.sub(r" ×\1", _unglued(text)).split()
    for place, word in enumerate(typed[1:], 1):
        if fold(word).rstrip(".") in words("words.pieces") and (n := leading_number([typed[place - 1]])[0]):
            typed = [*typed[: place - 1], *typed[place + 1 :]]
            return (
                f"{n} {' '.join(typed)}".strip() if place == 1 else f"{' '.join(typed).strip(' -–—:')} ×{n}"
            )
    number, taken = leading_number(typed)
    spelt = not all(map(str.isdigit, typed[:taken]))
    return " ".join([str(number), *typed[taken:]] if spelt else typed)


def _unglued(text: str) -> str:
    glued = _GLUED.match(text)
    if glued and (is_money(glued[2]) or scale_of(fold(glued[2])) or fold(glued[2]) in words("words.pieces")):
        return _GLUED.sub(r"\1 \2", text)
    return text


def _count(digits: str) -> int:
    return int(digits.replace(" ", "")) or refuse("whole_number")


@lru_cache(4096)
def _forms(word: str) -> frozenset[str]:
    """What a folded word may be a form of. A currency's names are all one."""
    if word.isascii():
        forms = {word, word.removesuffix("s"), word.removesuffix("es")}
    else:
        forms = {word, *(reading.lemma for reading in readings(word) if not reading.is_verb)}
    return frozenset(forms | {money for money in ("words.dollar", "words.credit") if forms & words(money)})
