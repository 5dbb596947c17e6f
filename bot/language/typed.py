"""Reading what people type after a command: names, numbers and lists of enemies."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from bot.language import names
from bot.language.names import Named
from bot.language.words import words
from rules.core import limits, refuse
from rules.core.limits import fold

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("−–—‒‑", "-"))
_NUMBER = re.compile(r"(?<!\S)([+-]?) ?(\d{1,6})\+?(?!\S)")
_AFTER_A_NAME = re.compile(r"^[,:;.!]?\s*(?:[-–—]\s+)?")
# The longest text that a command takes, with a name before it.
LONGEST = limits.NOTE + 2 * limits.NAME


class Typed:
    """Each `take` removes what it finds. What nobody takes is `rest`."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            refuse("too_long", limit=limits.NOTE)
        self.rest = limits.tidy(text)
        self._lines = "\n".join(map(limits.tidy, text.splitlines())).strip()
        self._anyone_named = False

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Any dash is read as a minus, while the text keeps its own."""
        if match := pattern.search(self.rest.translate(_DASHES)):
            self._cut(match)
        return match

    def number(self) -> int | None:
        match = self.take(_NUMBER)
        return int(match[1] + match[2]) if match else None

    def word(self, key: str) -> bool:
        return bool(self.named(dict.fromkeys(words(key), True)))

    def one_of(self, keys: Mapping[str, T]) -> T | None:
        """The value whose message lists a word that was typed."""
        return next((value for key, value in keys.items() if self.word(key)), None)

    def named(self, things: Mapping[str, T]) -> list[T]:
        """Longer names first, so that «Бандит 2» is not taken for «Бандит»."""
        found = []
        for name in sorted(things, key=len, reverse=True):
            whole = rf"(?<![^\s,;]){names.pattern_for(name)}(?![^\s,;])"
            if match := re.search(whole, self.rest, re.IGNORECASE):
                self._cut(match)
                found.append(things[name])
        return found

    def people(self, people: Sequence[Named], replied: int | None = None) -> tuple[int, ...]:
        """Those named, in the order typed, or else the one `replied` to. Refuses a name that fits several."""
        text = self.rest
        found = names.addressed(text, people)
        ids = tuple(dict.fromkeys(names.owner(text, mention) for mention in found))
        if found:
            self._anyone_named = True
            between = [text[one.end : other.start] for one, other in pairwise(found)]
            kept = [piece for piece in between if fold(piece).strip(" ,;") not in words("words.names.and")]
            pieces = [text[: found[0].start].rstrip("@"), *kept, text[found[-1].end :]]
            self.rest = " ".join(filter(None, (piece.strip(" ,;:") for piece in pieces)))
        elif replied is not None:
            return (replied,)
        return ids

    def leading(self, people: Sequence[Named], *, alone: bool = False) -> int | None:
        """The one whose name the text begins with. The rest is free text, and keeps its line breaks."""
        text = self._lines if limits.tidy(self._lines) == self.rest else self.rest
        mention = names.opening(text, people)
        if not mention:
            return None
        person = names.owner(text, mention)
        if alone:
            names.refuse_second(text[mention.end :], people)
        self._anyone_named = True
        self.rest = _AFTER_A_NAME.sub("", text[mention.end :])
        return person

    def several(self, people: Sequence[Named]) -> list[int]:
        """As `leading`, with the names that follow the first: «Кире и Борису по ножу»."""
        text, end = self._lines if limits.tidy(self._lines) == self.rest else self.rest, 0
        found: list[int] = []
        for mention in names.mentions(text, people):
            gap = re.findall(r"\w+", fold(text[end : mention.start]))
            if gap and not (found and len(gap) == 1 and gap[0] in words("words.names.and")):
                break
            names.refuse_numbered(text, mention, people)
            found.append(names.owner(text, mention))
            end = mention.end
        if found:
            self.rest, self._anyone_named = _AFTER_A_NAME.sub("", text[end:]), True
        return list(dict.fromkeys(found))

    def person(self, people: Sequence[Named]) -> int:
        """The whole text is one name."""
        typed, found = self.rest, self.leading(people)
        if found is None or self.rest:
            names.refuse_unknown(typed, people)
        return found

    def no_stranger(self, people: Sequence[Named]) -> None:
        """Call it once all else is taken: an unknown name must not pass for a purpose."""
        names.refuse_stranger(self.rest, people, anyone_named=self._anyone_named)

    def done(self, usage: str) -> None:
        if self.rest:
            refuse(usage, piece=self.rest[:40])

    def _cut(self, match: re.Match[str]) -> None:
        self.rest = " ".join(f"{self.rest[: match.start()]} {self.rest[match.end() :]}".split()).strip(" ,;")


def says_only(text: str, key: str) -> bool:
    typed = Typed(text)
    return typed.word(key) and not typed.rest


def by_name(named: Iterable[tuple[str, T]], typed: str) -> T | None:
    return next((value for name, value in named if fold(name) == fold(typed)), None)
