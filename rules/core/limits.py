"""How much a table holds, and the tidying of what people type."""

import re
import unicodedata
from collections.abc import Collection

from rules.core.refusal import refuse

NAME = 64
PHRASE = 300
NOTE = 1000
CHARACTERS = 60
PROMPTS = 60
NOTES = 50
PLANS = 30
GMS = 5
REAL_DICE = 20
UNDO_DEPTH = 30
DECK_CARDS = 100

# Direction overrides would turn the rest of a card around.
_UNSEEN = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF, 0x200B])


def tidy(text: str) -> str:
    """One line, with no control characters, and with accented letters in one piece."""
    spaced = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text.translate(_UNSEEN))
    return unicodedata.normalize("NFC", " ".join(spaced.split()))


def phrase(text: str, limit: int = PHRASE) -> str:
    return _at_most(tidy(text), limit)


def note(text: str) -> str:
    return filled(_at_most("\n".join(map(tidy, text.splitlines())).strip(), NOTE))


def name(text: str) -> str:
    return filled(phrase(text, NAME))


def filled(text: str) -> str:
    if not text:
        refuse("empty_text")
    return text


def fold(text: str) -> str:
    """The form in which two spellings of a word are equal."""
    return tidy(text).casefold().replace("\u0451", "\u0435")


def distinct(wanted: str, taken: Collection[str]) -> str:
    """A namesake gets a number, or nobody could tell their buttons apart."""
    folded = {fold(other) for other in taken}
    # A second «Bandit 1» goes on counting, rather than becoming «Bandit 1 2».
    stem = re.sub(r" [1-9]\d?$", "", wanted)
    result, number = wanted, 1
    while fold(result) in folded:
        number += 1
        result = f"{stem} {number}"
    return result


def _at_most(text: str, limit: int) -> str:
    if len(text) > limit:
        refuse("too_long", limit=limit)
    return text
