"""An article is a template, filled in with the numbers that a table plays by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape

CHOICE = re.compile(r"\[(\w+)\?([^|\]]*)\|([^\]]*)\]")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, slots=True)
class Article:
    game: str
    id: str
    title: str
    related: tuple[str, ...]
    template: str = field(repr=False)
    # An article about the bot has a button that does the thing.
    button: str = ""
    opens: str = ""

    def render(self, values: Mapping[str, int | bool | str]) -> str:
        """Telegram HTML, with the title in bold on the first line."""
        # Choices go first, so that nothing in a value is ever read as template syntax.
        text = CHOICE.sub(lambda match: match[2] if values[match[1]] else match[3], self.template)
        text = PLACEHOLDER.sub(lambda match: escape(str(values[match[1]]), quote=False), text)
        return f"<b>{escape(self.title, quote=False)}</b>\n{text}"


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    articles: tuple[Article, ...]
