"""The ways in which an author says that some words are a secret."""

import re
from itertools import pairwise

from bot.features.story.introductions import LOCKS, unbracketed
from bot.language.words import words
from rules.core.limits import fold

_LABEL = re.compile(
    r"[^\w«\"“]{0,6}([^\W\d_]+(?:[ '’-][^\W\d_]+){0,4})(?: ?[№#]?\d+)? ?(:|[-–—](?= )|[–—\])]|[.!]?$|[.!])"
)
_SENTENCE = re.compile(r" // |(?<=[.!?;…]) |[(\[]")
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]{1,300})[)\]]")
_CLAUSE = re.compile(r"(?<=[.!?;…»\"”]) (?:[-–—] )?| [-–—] ")


def parted(text: str, *, by_label: bool = False) -> tuple[str, str | None]:
    """«Она улыбается. Секрет: она коп.» Unless only `by_label`, an author's remark is a secret too."""
    gaps = ((0, 0), *(gap.span() for gap in _SENTENCE.finditer(text)), (len(text), 0))
    for (start, end), (stop, _) in pairwise(gaps):
        if after_label(text[end : end + 80], alone=False) is not None:
            return text[:start].rstrip(), unbracketed(after_label(text[end:]) or "")
        if not by_label and ("//" in text[start:end] or _keeps_from_players(text[end:stop])):
            return text[:start].rstrip(), unbracketed(text[end:])
    return text, None


def _keeps_from_players(sentence: str) -> bool:
    """«Отравлен, игроки не знают»."""
    folded = fold(sentence)
    return _has(folded, "words.secret.players") and _has(folded, "words.secret.untold")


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
    return _has(folded, "words.adventure.for_gm")


def _has(folded: str, key: str) -> bool:
    spaced = " {} ".format(" ".join(re.findall(r"[\w']+", folded.replace("’", "'"))))
    return any(f" {phrase} " in spaced for phrase in words(key))


def without_verdict(rumour: str) -> tuple[str, str]:
    """Whether it is true, and what is: «(ложь: вор — медсестра)», «— ЛОЖЬ», «[Л]», «На самом деле: …»."""
    truth, verdicts = words("words.draw.truth"), []
    for aside in _BRACKETED.finditer(rumour):
        first, *rest = re.findall(r"\w+", fold(aside[1])) or [""]
        if (
            first in truth
            or (not rest and first in words("words.draw.truth_signs"))
            or _says_what_is(aside[1])
        ):
            verdicts.append(aside[1])
            rumour = rumour.replace(aside[0], "")
    for gap in _CLAUSE.finditer(rumour):
        tail = rumour[gap.end() : gap.end() + 80]
        said = re.findall(r"\w+", fold(re.split(r"[:,(]| [-–—] ", tail)[0]))
        if (said and truth.issuperset(said)) or _says_what_is(tail):
            verdicts.append(rumour[gap.end() :])
            rumour = rumour[: gap.start()]
            break
    return rumour.strip(), " ".join(verdicts)


def _says_what_is(text: str) -> bool:
    return fold(text[:40]).startswith(tuple(words("words.draw.really")))
