"""Reading what follows /clock: «тревога на 6», «+1 тревога», «Обвал 2/8», «мы против копов»."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.language.declension import out_of_genitive
from bot.language.numbers import leading_number
from bot.language.typed import Typed
from bot.language.words import words
from rules.core.limits import fold

_STEP = re.compile(r"([+-]) ?(\d{1,6})$|^([+-]) ?(\d{1,6})(?!\S)")
_PLUSES = re.compile(r"\++$")
_PART_FILLED = re.compile(r"(?<!\S)(\d{1,6}) ?/ ?(\d{1,6})$")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*\d[^()\[\]]*)[)\]]$")
_VERBS = {f"words.clock.{verb}": verb for verb in ("hide", "show", "reset")} | {"words.remove": "remove"}


class Order(NamedTuple):
    name: str
    size: int | None = None
    filled: int | None = None
    by: int | None = None
    secret: bool | None = None
    verb: str = ""

    @property
    def only_names(self) -> bool:
        return self == Order(self.name)


def read_order(typed: str, is_clock: Callable[[str], object]) -> Order:
    """«Убрать свидетеля 6» starts a clock of that name, while «убрать Отсек 7» may remove one."""
    order, parts = read_numbers(typed), typed.split() or [""]
    if order.by is None and order.filled is None and is_clock(typed):
        return Order(typed)
    for word, rest in ((parts[0], parts[1:]), (parts[-1], parts[:-1])):
        name = " ".join(rest).strip(" :,")
        verb = next((verb for key, verb in _VERBS.items() if fold(word) in words(key)), "")
        if verb and (order.only_names or is_clock(name)):
            return Order(name, verb=verb)
    return order


def read_numbers(typed: str) -> Order:
    text = Typed(typed)
    secret = text.one_of({"words.secretly": True, "words.openly": False})
    text.rest = _plain(text.rest)
    size = filled = by = None
    if part := text.take(_PART_FILLED):
        filled, size = int(part[1]), int(part[2])
    elif step := text.take(_STEP):
        by = int("".join(filter(None, step.groups())))
    elif pluses := text.take(_PLUSES):
        by = len(pluses[0])
    elif len(parts := text.rest.split()) and (places := [n for n in (-1, 0) if _is_number(parts[n])]):
        size = int(parts.pop(places[0]))
        text.rest = " ".join(parts)
    parts = text.rest.split()
    if len(parts) > 1 and (size, by) != (None, None) and fold(parts[-1]) in words("words.clock.by"):
        parts.pop()
    return Order(" ".join(parts).strip(" :,-–—"), size, filled, by, secret)


def racers(name: str) -> tuple[str, str] | None:
    """The two sides of a chase."""
    parts = name.split()
    for n, word in enumerate(parts[1:-1], 1):
        if fold(word) in words("words.names.against"):
            titled = n > 1 and fold(parts[0]).rstrip(":,.") in words("words.clock.chase")
            return " ".join(parts[titled:n]), out_of_genitive(" ".join(parts[n + 1 :]))
    return None


def _plain(text: str) -> str:
    """With its last number in digits and signs, and no word after it."""
    parts = _BRACKETS.sub(r" \1", text).split()
    if len(parts) > 1 and fold(parts[-1]) in words("words.clock.segments"):
        parts.pop()
    if len(parts) > 1 and parts[-1].isalpha() and (number := leading_number(parts[-1:])[0]):
        parts[-1] = str(number)
    if len(parts) > 1 and _is_number(parts[-1]):
        link = fold(parts[-2])
        if link in words("words.clock.plus") | words("words.clock.minus"):
            parts[-2] = "+" if link in words("words.clock.plus") else "-"
        elif link in words("words.out_of") and len(parts) > 2 and _is_number(parts[-3]):
            parts[-2] = "/"
    return " ".join(parts)


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= 6
