"""Lines and buttons, and fitting the lines into Telegram's limits."""

from collections.abc import Iterable

from bot.delivery.markup import LONGEST_TEXT
from bot.ui.buttons import Button
from bot.ui.texts import Html, clip, escape, length, strip

# Telegram drops the formatting, mentions included, past about a hundred pieces.
_MOST_ENTITIES = 90


class Page:
    """What is None is left out, as is a button for a move that is not legal."""

    def __init__(
        self,
        lines: Iterable[Html | None] = (),
        buttons: Iterable[Button | None] = (),
        *,
        finish: Button | None = None,
        asks: bool = False,
    ) -> None:
        # Each line closes its own tags, so a long page can be cut between any two.
        self.lines = [line for line in lines if line is not None]
        self.buttons = [button for button in buttons if button]
        # In a panel, it stays in sight however many other buttons there are to leaf through.
        self.finish = finish
        # In a panel, it awaits an answer in words.
        self.asks = asks
        self.turns = False

    def turning(self) -> "Page":
        """As a page that anyone may turn: it takes the place of the one that was tapped."""
        self.turns = True
        return self

    def __iadd__(self, other: "Page") -> "Page":
        self.lines += other.lines
        self.buttons += other.buttons
        return self

    def texts(self) -> list[str]:
        """One text a message."""
        whole = "\n".join(self.lines)
        if len(whole) * 2 <= LONGEST_TEXT and whole.count("</") <= _MOST_ENTITIES:
            return [whole]
        parts: list[list[str]] = [[]]
        used = entities = 0
        for line in self.lines:
            size = length(strip(line)) + 1
            if size > LONGEST_TEXT:
                line, size = escape(clip(strip(line), LONGEST_TEXT)), LONGEST_TEXT
            if parts[-1] and (used + size > LONGEST_TEXT or entities + line.count("</") > _MOST_ENTITIES):
                parts.append([])
                used = entities = 0
            parts[-1].append(line)
            used, entities = used + size, entities + line.count("</")
        return [text for part in parts if (text := "\n".join(part)).strip()]

    def text(self) -> str:
        """For a message that is edited, and so must be one. It gives up its markup before its lines."""
        first, *rest = self.texts()
        return escape(clip(strip("\n".join(self.lines)), LONGEST_TEXT)) if rest else first
