"""Putting what was typed in some other case into the nominative."""

from collections.abc import Sequence
from typing import Any

from bot.language.morphology import parses
from bot.language.words import words
from rules.core.limits import fold


def out_of_genitive(name: str) -> str:
    """What follows «против», as a name of its own. Only a noun with its adjectives is declined."""
    *before, last = name.split()
    adjectives = [next((p for p in _parses(word) if p.tag.POS == "ADJF"), None) for word in before]
    found = parses(last)
    nouns = [p for p in found if p.is_known and {"NOUN", "gent"} <= p.tag.grammemes]
    if any({"nomn", "sing"} <= p.tag.grammemes for p in found):
        # «Кира» may have been typed undeclined, while «шерифа» is hardly a woman's name.
        nouns = [p for p in nouns if "anim" in p.tag.grammemes and not p.tag.grammemes & {"Name", "Surn"}]
    return _agreed(name, adjectives, nouns[0], nouns[0].tag.number) if nouns and all(adjectives) else name


def nominative(name: str, count: int | None) -> str:
    """Declines the words up to the first noun: «2 дымовые гранаты», «5 ключей от склада», «отмычку»."""
    typed, adjectives = name.split(), []
    for place, word in enumerate(typed):
        found = _parses(word)
        following = [parses(one)[0].tag.grammemes for one in typed[place + 1 : place + 2]]
        # «Пьяных» is likelier a noun, but not before «матроса» or another adjective.
        likely = found if following and following[0] & {"anim", "ADJF"} else found[: len(following)]
        if adjective := next((p for p in likely if p.tag.POS in ("ADJF", "PRTF")), None):
            adjectives.append(adjective)
            continue
        counted = bool(count and (count % 10 != 1 or count % 100 == 11))
        wanted = [{"gent"}, {"nomn", "plur"}] if counted else [{"nomn"}, {"accs"}]
        noun = next((p for case in wanted for p in found if {"NOUN", *case} <= p.tag.grammemes), None)
        if not noun or (not counted and noun.tag.case == "nomn" and not adjectives):
            return name
        number = "sing" if counted and "Pltm" not in noun.tag.grammemes else noun.tag.number
        return _agreed(name, adjectives, noun, number)
    return name


def spelt_like(typed: str, form: str) -> str:
    """The dictionary has only small letters, and always the dots on its own."""
    kept = "".join(a if fold(a) == fold(b) else b for a, b in zip(typed, form, strict=False))
    return kept + form[len(kept) :]


def _parses(word: str) -> list[Any]:
    """The dictionary finds «больших» as likely a form of «больший» as of «большой», and lists it first."""
    return sorted(parses(word), key=lambda p: p.normal_form in words("words.names.seldom_meant"))


def _agreed(name: str, adjectives: Sequence[Any], noun: Any, number: str) -> str:
    """The name with its first words, which are these, in the nominative. As it is, if one has none."""
    gender = {noun.tag.gender} - {None} if number == "sing" else set()
    forms = [*(one.inflect({"nomn", number, *gender}) for one in adjectives), noun.inflect({"nomn", number})]
    if not all(forms):
        return name
    typed = name.split()
    head = [spelt_like(was, form.word) for was, form in zip(typed, forms, strict=False)]
    return " ".join([*head, *typed[len(head) :]])
