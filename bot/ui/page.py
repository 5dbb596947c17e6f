"""Lines and buttons, and fitting them into Telegram's limits."""

from dataclasses import dataclass, field

from bot.delivery.markup import LONGEST_TEXT
from bot.ui.buttons import Row, keyboard
from bot.ui.texts import Html, clip, escape, length, strip

MOST_BUTTONS = 100


class Legend(Html):
    """A line that explains a sign on the buttons. A page says it once."""


@dataclass
class Page:
    # Each line closes its own tags, so a long page can be cut between any two.
    lines: list[Html] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def __iadd__(self, other: "Page") -> "Page":
        self.lines += [line for line in other.lines if not (isinstance(line, Legend) and line in self.lines)]
        self.rows += other.rows
        return self

    def texts(self) -> list[str]:
        """One text a message."""
        whole = "\n".join(self.lines)
        if len(whole) * 2 <= LONGEST_TEXT:
            return [whole]
        parts: list[list[str]] = [[]]
        used = 0
        for line in self.lines:
            size = length(strip(line)) + 1
            if size > LONGEST_TEXT:
                line, size = escape(clip(strip(line), LONGEST_TEXT)), LONGEST_TEXT
            if used + size > LONGEST_TEXT and parts[-1]:
                parts.append([])
                used = 0
            parts[-1].append(line)
            used += size
        return [text for part in parts if (text := "\n".join(part)).strip()]

    def text(self) -> str:
        """For a message that is edited, and so must be one."""
        first, *rest = self.texts()
        return first + "\n…" if rest else first

    def markup(self) -> str:
        """If there are too many buttons, the last row stays: it leads to the menu, and so to the rest."""
        rows = [row for row in self.rows if row]
        while sum(map(len, rows)) > MOST_BUTTONS:
            del rows[-2]
        return keyboard(rows) if rows else ""
