"""The ways in which an author says that some words are a secret."""

import re

from bot.features.story.introductions import LOCKS, unbracketed
from bot.language.words import words
from rules.core.limits import fold

_LABEL = re.compile(
    r"[^\w«\"“]{0,6}([^\W\d_]+(?:[ '’-][^\W\d_]+){0,4})(?: ?[№#]?\d+)? ?(:|[-–—](?= )|[–—\])]|[.!]?$|[.!])"
)
_SENTENCE = re.compile(r"(?<=[.!?;…]) |[(\[]")


def parted(text: str) -> tuple[str, str | None]:
    """«Она улыбается. Секрет: она коп.»"""
    for start, end in ((0, 0), *(gap.span() for gap in _SENTENCE.finditer(text))):
        if after_label(text[end : end + 80], alone=False) is not None:
            return text[:start].rstrip(), unbracketed(after_label(text[end:]) or "")
    return text, None


def after_label(text: str, *, alone: bool = True) -> str | None:
    """The secret, if the text begins by saying that it is one. A label that says more stays in it."""
    if (label := _LABEL.match(text)) and (alone or label[2] not in ("", ".", "!")):
        typed = fold(label[1])
        if typed in words("words.secret") | words("words.adventure.for_gm"):
            return unbracketed(text[label.end() :].lstrip(" :"))
        ends = {typed.split()[0], typed.split()[-1]}
        sentence = label[2] == "." and len(typed.split()) > 3
        if (is_for_gm(typed) and not sentence) or (label[2] == ":" and ends & words("words.secret")):
            return text
    return text[1:].lstrip() if text.startswith(LOCKS) else None


def is_label(text: str) -> bool:
    """With nothing after it: «Только для мастера», but not «🔒 Она коп»."""
    label = _LABEL.fullmatch(text)
    return bool(label and after_label(text[label.start(1) :]) is not None)


def is_for_gm(folded: str) -> bool:
    spaced = " {} ".format(" ".join(re.findall(r"[\w'’]+", folded)))
    return any(f" {phrase} " in spaced for phrase in words("words.adventure.for_gm"))
