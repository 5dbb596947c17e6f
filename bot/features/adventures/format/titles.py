"""Scenes' titles, and the scene that a link means: by its title, number or anchor."""

import re
from collections.abc import Iterable, Sequence

from bot.features.adventures.format.lines import Line
from rules.core import limits
from rules.core.limits import fold, look

ARROW = re.compile(r"→|⟶|➔|(?<![-–—=])[-–—=]+>")
_NUMBER = re.compile(r"(\d{1,3})(?:\.\d{1,3})*[.)] +(?=\S)")


def unnumbered(text: str) -> str:
    return text[number.end() :] if (number := _NUMBER.match(text)) else text


class Titles:
    def __init__(self, headings: Sequence[Line], known: Iterable[str] = ()) -> None:
        """`known` are the titles that a table's script has already."""
        self._by_fold = {fold(title): title for title in known}
        plain = [fold(unnumbered(heading.text)) for heading in headings]
        self._of: dict[int, str] = {}
        self._by_look = {look(title): title for title in self._by_fold.values()}
        for heading in headings:
            # Two rooms may differ by their numbers alone.
            keeps = plain.count(fold(unnumbered(heading.text))) > 1 or fold(heading.text) in self._by_fold
            title = self._of[heading.number] = _bare(heading.text if keeps else unnumbered(heading.text))
            number = _NUMBER.match(heading.text)
            self._by_fold[fold(title)] = title
            for name in (heading.text, title, *heading.links, *([number[1]] if number else ())):
                self._by_look.setdefault(look(name[:200]), title)

    def of(self, heading: Line) -> str:
        return self._of[heading.number]

    def find(self, name: str) -> str:
        name = _bare(name[:200])
        return self._by_fold.get(fold(name)) or (look(name) and self._by_look.get(look(name), ""))

    def link(self, text: str, targets: Sequence[str] = ()) -> str:
        """As it is written, if there is no such scene."""
        found = (self.find(name) for name in (*targets, text, unnumbered(text)))
        return next(filter(None, found), None) or limits.title(_bare(text))


def _bare(text: str) -> str:
    """A link may be written in quotes, after an arrow or with a full stop."""
    return ARROW.sub("", text).rstrip(". ").strip('[]«»"“”„ ').rstrip(".")
