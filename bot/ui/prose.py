"""What Telegram sends beside a message's text: styles, spoilers and the links behind words.

Commands are read from the bare text. A handler passes the part that it keeps as somebody's own words through
`Prose`, which puts all that back. A move that would lose a spoiler, a link or a striking-out is refused.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from aiogram.types import MessageEntity

from bot.delivery.markup import length
from rules.core import limits, refuse

_STYLES = {
    "bold": limits.BOLD, "italic": limits.ITALIC, "underline": limits.UNDERLINED,
    "strikethrough": limits.STRUCK, "spoiler": limits.SPOILER, "code": limits.CODE, "pre": limits.CODE,
}  # fmt: skip
_QUOTES = ("blockquote", "expandable_blockquote")
_MUST_BE_KEPT = ("spoiler", "strikethrough", "text_link")


class _Span(NamedTuple):
    kind: str
    places: range
    url: str


class Prose:
    def __init__(self, text: str, entities: Sequence[MessageEntity]) -> None:
        self._text, self._entities = text, entities
        self._kept: set[int] = set()

    def __call__(self, piece: str) -> str:
        """`piece` is made of the message's words, in their order."""
        if not self._spans:
            return piece
        places = self._places(piece)
        self._kept.update(places)
        styles = {n: "" for span in self._spans for n in span.places}
        for span in (span for span in self._spans if span.kind in _STYLES):
            mark = _STYLES[span.kind]
            styles.update((n, styles[n] + mark) for n in span.places if mark not in styles[n])
        letters = self._letters(piece, places)
        styled = [("" if piece[n] == "\n" else styles.get(at, ""), letters[n]) for n, at in enumerate(places)]
        runs = ((on, "".join(letter for _, letter in run)) for on, run in groupby(styled, lambda one: one[0]))
        return "".join(f"{on}{words}{on}" for on, words in runs)

    def hidden(self) -> list[str]:
        """The words under each spoiler, for a handler to which that means a secret."""
        spoilers = [span.places for span in self._spans if span.kind == "spoiler"]
        return [self._text[places.start : places.stop].strip() for places in spoilers]

    def as_markdown(self) -> str:
        """The whole message, as an adventure's file would have it."""
        marked = self(self._text).replace(limits.SPOILER, "||").replace(limits.STRUCK, "~~")
        return limits.unstyled(marked)

    def refuse_loss(self) -> None:
        for span in (span for span in self._spans if span.kind in _MUST_BE_KEPT):
            kept = [n in self._kept for n in span.places if not self._text[n].isspace()]
            if kept and not (all if span.kind == "strikethrough" else any)(kept):
                refuse("style_lost", kind=span.kind)

    def _letters(self, piece: str, places: list[int]) -> list[str]:
        """With a sign before each quoted line, and each link's address after its words."""
        letters, index = list(piece), {at: n for n, at in enumerate(places)}
        for span in self._spans:
            inside = (
                [index[at] for at in span.places if at in index] if span.url or span.kind in _QUOTES else []
            )
            if inside and span.url:
                letters[inside[-1]] += f" ({span.url})"
            for n in inside if not span.url else ():
                if n == inside[0] or piece[n - 1] == "\n":
                    letters[n] = f"> {letters[n]}"
        return letters

    def _places(self, piece: str) -> list[int]:
        """Of each of its letters in the message, or -1."""
        if (start := self._text.rfind(piece)) >= 0:
            return list(range(start, start + len(piece)))
        places, end = [-1] * len(piece), len(self._text)
        for word in reversed(list(re.finditer(r"\S+", piece))):
            if (start := self._text.rfind(word[0], 0, end)) >= 0:
                places[word.start() : word.end()], end = range(start, start + len(word[0])), start
                # The space after a word is in its style.
                places[word.end() : word.end() + 1] = [start + len(word[0])] * (word.end() < len(piece))
        return places

    @cached_property
    def _spans(self) -> list[_Span]:
        read = [one for one in self._entities if one.type in (*_STYLES, *_QUOTES, "text_link")]
        if not read:
            return []
        # Telegram counts in UTF-16 units.
        place = {unit: n for n, unit in enumerate(accumulate(map(length, self._text), initial=0))}
        end = len(self._text)
        return [
            _Span(
                one.type,
                range(place.get(one.offset, 0), place.get(one.offset + one.length, end)),
                one.url or "",
            )
            for one in read
        ]


def mentioned(text: str, entities: Sequence[MessageEntity]) -> dict[int, str]:
    """People whom it mentions by words rather than by a username."""
    return {one.user.id: limits.tidy(one.extract_from(text)) for one in entities if one.user}
