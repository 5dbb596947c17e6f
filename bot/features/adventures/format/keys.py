"""Which rows of the form «Key: value» do something. Prose has colons too."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from bot.language.morphology import likeliest, readings
from bot.language.slips import likest
from bot.language.words import words
from rules.core.limits import fold
from rules.core.script import DEALS

KEYS = (
    "game", "companion", "person", "enemies", "clock", "loot", "needs", "cost", "check", "fight",
    "reinforcements", "success", "failure", "next", "anyway", "ending",
    "stress", "wound", "pressure", "panic", "rest", "words", "field", "flashback", "bargain", "nice",
)  # fmt: skip

_KEYED = re.compile(r"[^\w«\"“(]{0,6}([^\W\d_][^:]{1,24}?) ?: ?(.*)")
_NEAR_MISS = 82
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*|[$€₽«\"]")
_NAMES = ("enemies", "fight", "reinforcements", "person")
_BEFORE_A_NOUN = frozenset({"ADJF", "PRTF", "NUMR"})
_WORDS_READ = 12


class Keyed(NamedTuple):
    # Prose only looks like it: «Цена: высокая».
    kind: Literal["key", "misspelt", "prose"]
    key: str
    # The key as it is written.
    word: str
    value: str


def keyed(text: str) -> Keyed | None:
    if not (match := _KEYED.fullmatch(text)):
        return None
    word, value = fold(match[1]), match[2]
    if key := _spellings().get(word):
        return Keyed("key" if _is_value(key, value) else "prose", key, match[1], value)
    meant = _meant(word)
    return Keyed("misspelt", meant, match[1], value) if meant else None


@lru_cache(256)
def _meant(word: str) -> str:
    """«Текст» is a word of its own, and no slip for «тест»."""
    if not (near := likest(word, _spellings().keys(), _NEAR_MISS)):
        return ""
    own, key = likeliest(word), likeliest(near)
    return "" if own.known and own.lemma != key.lemma else _spellings()[near]


def _is_value(key: str, value: str) -> bool:
    """For the keys that would take any words. The others refuse what they cannot read."""
    typed = _WORD.findall(re.split(r"\s[-–—]\s|[:.(]", value)[0] if key == "person" else value)[:_WORDS_READ]
    if key in (*DEALS, "nice"):
        return len(typed) <= 2 and any(word.isdigit() for word in typed)
    if key in ("panic", "rest"):
        return all(word.isdigit() or fold(word) in words("words.adventure.at_once") for word in typed)
    if key == "field":
        return any(sign.isdigit() for sign in value) or fold(" ".join(typed)) in words(
            "words.adventure.ready_fields"
        )
    if key not in (*_NAMES, "loot", "needs", "cost") or not typed:
        return True
    if fold(typed[0]) in words("words.adventure.vague"):
        return False
    lowered = (likeliest(word) for word in typed if word.islower())
    if key in _NAMES and any(reading.known and "VERB" in reading.tags for reading in lowered):
        return False
    for word in typed:
        if any(sign.isdigit() for sign in word) or not (reading := likeliest(word)).known:
            return True
        if key in _NAMES and word.istitle() and reading.tags & {"ADJF", "NOUN"}:
            return True
        if not reading.tags & _BEFORE_A_NOUN:
            small = reading.tags & {"PREP", "CONJ", "PRCL", "NPRO", "ADVB", "PRED"}
            return not small and any("NOUN" in one.tags for one in readings(fold(word)))
    return False


@cache
def _spellings() -> dict[str, str]:
    return {word: key for key in KEYS for word in words(f"words.adventure.{key}")}
