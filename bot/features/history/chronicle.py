"""/log: the journal as a text file. Its `#` lines are what `uchast verify` checks."""

from datetime import UTC, datetime

from bot.delivery.markup import spelt_out
from bot.operations.log_check import checksum
from bot.ui import AnyView
from bot.ui.lines import line_of
from bot.ui.texts import strip
from rules.core import TABLE, Event
from rules.core.dice import Throw
from rules.core.scenes import SceneOpened, Sealed, Unsealed
from rules.core.table import Entry


class Chronicle:
    """Fed every move in order, as its reader sees it. With a scene's number, it keeps only that scene."""

    def __init__(self, view: AnyView, scene: int = 0) -> None:
        self._view = view
        self._scene = scene
        self._inside = not scene
        self._dice = 0
        self._day = ""
        self._lines: list[str] = []
        self.size = 0

    def add(self, entry: Entry[Event], undone: bool) -> None:
        t, time = self._view.t, datetime.fromtimestamp(entry.at, UTC)
        margin, throws = f"{time:%H:%M} ", list(entry.throws)
        for event in entry.events:
            if isinstance(event, SceneOpened):
                if self._scene and not undone:
                    self._inside = event.number == self._scene
                self._write("")
            if isinstance(event, Sealed):
                self._dice = 0
                self._write(f"#seal {event.fingerprint}")
            elif isinstance(event, Unsealed):
                # One move may roll both before a seal is opened and under the next.
                while throws and self._dice < event.dice:
                    self._prove(throws.pop(0))
                self._write(f"#seed {event.seed} {event.dice}")
            elif self._inside and (text := spelt_out(strip(line_of(self._view, event))).strip()):
                self._date(f"{time:%Y-%m-%d}")
                text = text if event.to == TABLE else t.plain("log.secret", text=text)
                # No line of the story starts at the edge, so nobody's words can pass for a proof.
                for line in (t.plain("log.undone", text=text) if undone else text).splitlines():
                    self._write(margin + line)
                    margin = " " * len(margin)
        for throw in throws:
            self._prove(throw)

    def file(self) -> tuple[list[str], str] | None:
        """Its lines and its checksum, or None if there was no such scene."""
        if not self._lines:
            return None
        table, t = self._view.table, self._view.t
        head = t.plain("log.title", title=table.title, game=table.game_title)
        first, *rest = lines = [*head.splitlines(), *self._lines]
        # The byte order mark is what makes phones and Notepad read it as UTF-8.
        return [f"\ufeff{first}", *rest, "", f"#checksum {(total := checksum(lines))}"], total

    def _prove(self, throw: Throw) -> None:
        self._write(f"#dice {self._dice + 1} d{throw.sides}: {' '.join(map(str, throw.faces))}")
        self._dice += len(throw.faces)

    def _date(self, day: str) -> None:
        if day != self._day:
            self._day = day
            self._write(f"— {day} (UTC) —")

    def _write(self, line: str) -> None:
        if self._inside:
            self._lines.append(line)
            self.size += len(line)
