"""Telling a saved roll's name from its formula."""

import re
from collections.abc import Mapping

from rules.core import limits, refuse
from rules.core.formula import is_formula
from rules.core.rolls import amended, read_formula

_LONGEST_NAME = 32
_MOST_WORDS = 9
# In characters. Reading a whole long text from each of its words would hold up every table.
_TELLS_A_FORMULA = 500
_SEPARATORS = " =:—–-"
_DICE = re.compile(r"\(*\d*[dдкk][\d%]|\d+[dдк]$", re.I)


def saved_roll(saved: Mapping[str, str], text: str) -> str | None:
    """The formula for the longest name that the text begins with, amended by the rest of it."""
    text = limits.tidy(text)
    for name in sorted(saved, key=len, reverse=True):
        head, rest = text[: len(name)], text[len(name) :]
        if limits.fold(head) == limits.fold(name) and not rest[:1].isalnum():
            return amended(saved[name], name, rest.lstrip(" ,:"))
    return None


def readings(text: str) -> list[tuple[str, str]]:
    """Each name and formula that the text may mean: in «Глок 17 2к6» the number could belong to either."""
    words = limits.tidy(text).split(maxsplit=_MOST_WORDS)
    # The first dice are never part of the name, even if the formula that they begin is wrong.
    heads = (" ".join(words[n:])[:_TELLS_A_FORMULA] for n in range(len(words)))
    start = next((n for n, head in enumerate(heads) if _DICE.match(words[n]) or is_formula(head)), 0)
    if not " ".join(words[:start]).rstrip(_SEPARATORS):
        refuse("save_usage")
    read_formula(" ".join(words[start:]))
    unclear = words[start].isdecimal() and words[start - 1][-1] not in _SEPARATORS
    starts = (start + 1, start) if unclear and _DICE.match(words[start + 1]) else (start,)
    return [
        (limits.phrase(" ".join(words[:n]).rstrip(_SEPARATORS), _LONGEST_NAME), " ".join(words[n:]))
        for n in starts
    ]
