"""How much a table holds, and the tidying of what people type."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rules.core.refusal import refuse

NAME = 64
PHRASE = 300
NOTE = 1000
CHARACTERS = 60
PROMPTS = 60
NOTES = 50
GMS = 5
REAL_DICE = 20
UNDO_DEPTH = 30
DECK_CARDS = 100
KEYWORDS = 40

# Direction overrides would turn the rest of a card around.
_UNSEEN = re.compile("[\u202a-\u202e\u2066-\u2069\ufeff\u200b]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Marks and other signs that are no letters. Normalising a long row of marks takes quadratic time.
_STACK = re.compile(r"([^\w\s\x00-\u02ff\u2000-\u20cf\u2100-\u2bff\U0001f000-\U0001ffff]{30})[^\w\s]+")
# Invisible signs that switch a style on and off in somebody's own words, as they had it in Telegram.
STYLES = BOLD, ITALIC, UNDERLINED, STRUCK, SPOILER, CODE = tuple("\u206a\u206b\u206c\u206d\u206e\u206f")
_STYLE = re.compile(f"[{''.join(STYLES)}]")
# Letters and signs by their category, which are drawn as nothing.
_BLANKS = dict.fromkeys([0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0], " ")
# Small Latin and Greek letters that pass for Cyrillic ones, themselves or as capitals.
_TWINS = str.maketrans(
    {
        "a": "а", "b": "в", "c": "с", "e": "е", "h": "н", "k": "к", "m": "м", "o": "о", "p": "р", "t": "т",
        "x": "х", "y": "у", "α": "а", "β": "в", "ε": "е", "η": "н", "κ": "к", "μ": "м", "ο": "о", "ρ": "р",
        "τ": "т", "χ": "х", "і": "i", "ј": "j", "ѕ": "s", "ё": "е",
    }
)  # fmt: skip
_MOST_MARKS = 3


def tidy(text: str) -> str:
    """One line, with no control characters, and with accented letters in one piece."""
    spaced = " ".join(_CONTROL.sub(" ", _UNSEEN.sub("", text)).split())
    return unicodedata.normalize("NFC", _STACK.sub(r"\1", spaced))


def unstyled(text: str) -> str:
    """As it reads with its struck words left out."""
    return _STYLE.sub("", re.sub(f"{STRUCK}[^{STRUCK}]*{STRUCK}?", "", text))


def phrase(text: str, limit: int = PHRASE) -> str:
    return _at_most(tidy(text), limit)


def note(text: str) -> str:
    return filled(_at_most("\n".join(map(tidy, text.splitlines())).strip(), NOTE))


def title(text: str) -> str:
    return filled(phrase(_STYLE.sub("", text).translate(_BLANKS), NAME))


def name(text: str) -> str:
    """What others will have to read, tell apart and type."""
    tidied = title(text)
    if not _has_letter(tidied) or _unstacked(tidied, _MOST_MARKS) != tidied:
        refuse("unreadable_name")
    return tidied


@lru_cache(4096)
def display_name(*choices: str) -> str:
    """The first choice that can be made into a name. Nobody is refused for what Telegram calls them."""
    for choice in choices:
        tidied = tidy(choice.translate(_BLANKS))
        if _unstacked(tidied, _MOST_MARKS) != tidied:
            tidied = _unstacked(tidied, 0)
        if _has_letter(tidied := tidy(tidied[:NAME])):
            return tidied
    return choices[-1]


def is_file_id(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{1,200}", text, re.ASCII))


def file_id(text: str) -> str:
    return text if is_file_id(text) else refuse("cannot_keep_file")


def filled(text: str) -> str:
    if not text:
        refuse("empty_text")
    return text


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two spellings of a word are equal."""
    return tidy(text).casefold().replace("\u0451", "\u0435")


@lru_cache(maxsize=4096)
def look(text: str) -> str:
    """The form in which two names that look alike are equal: no decoration, and one alphabet."""
    plain = _unstacked(unicodedata.normalize("NFKC", tidy(text.translate(_BLANKS))), 0)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", plain.casefold().translate(_TWINS)))


def distinct(wanted: str, taken: Collection[str]) -> str:
    """A namesake gets a number, or nobody could tell their buttons apart."""
    folded = {look(other) for other in taken}
    # A second «Bandit 1» goes on counting, rather than becoming «Bandit 1 2».
    stem = re.sub(r" [1-9]\d?$", "", wanted)
    result, number = wanted, 1
    while look(result) in folded:
        number += 1
        result = f"{stem} {number}"
    return result


def _has_letter(text: str) -> bool:
    return any(c.isalpha() for c in unicodedata.normalize("NFKC", text))


def _unstacked(text: str, most: int) -> str:
    """With at most so many accents and invisible signs in a row."""
    kept, stacked = [], 0
    for c in text:
        stacked = stacked + 1 if unicodedata.category(c) in ("Mn", "Me", "Cf") else 0
        # The flags of England, Scotland and Wales are spelt with a row of invisible tags.
        if stacked <= most or (most and "\U000e0020" <= c <= "\U000e007f"):
            kept.append(c)
    return "".join(kept)


def _at_most(text: str, limit: int) -> str:
    if len(text) > limit:
        refuse("too_long", limit=limit)
    return text
