"""A scene's closing words and picture, and each player's luck. All of it is public."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import erf, sqrt

from babel.numbers import format_decimal

from bot.storage.chart import Chart, Line, Mark
from bot.ui import AnyView, Html, joined
from bot.ui.flow import MARK
from bot.ui.lines import scene_name
from bot.ui.texts import Texts, strip
from rules.core import TABLE, Event, Who
from rules.core.dice import Throw
from rules.core.events import seen_by
from rules.core.table import Entry, Scene
from rules.core.tracks import StressChanged, Track

_MOST_STRIPS = 12
_ENOUGH_DICE = 10
_MARKS: tuple[Mark, ...] = ("wound", "panic", "break")


@dataclass
class _Story:
    name: str
    stress: int
    points: list[tuple[int, int]] = field(default_factory=list)
    marks: list[tuple[int, Mark]] = field(default_factory=list)


class Recap:
    """Fed a scene's moves in order."""

    def __init__(self, view: AnyView, scene: Scene) -> None:
        self._view = view
        self._title = scene_name(view, scene.number, scene.title)
        # Those whose stress the table may know.
        self._stories = {
            c.id: _Story(c.name, view.game.stress.level(c) if view.game.stress else 0)
            for c in view.state.characters
            if view.game.fields.audience(c) == TABLE and not c.claimable
        }
        self._moves = self._dice = 0

    def add(self, entry: Entry[Event]) -> None:
        events = seen_by(TABLE, entry.events)
        self._moves += bool(events)
        self._dice += sum(len(throw.faces) for throw in entry.throws)
        for event in events:
            who, mark = getattr(event, "who", None), self._view.about(MARK, event)
            if not (isinstance(who, Who) and (story := self._stories.get(who.id))):
                continue
            if mark:
                story.marks.append((self._moves, mark))
            if isinstance(event, StressChanged):
                story.points += [(0, event.was)] * (not story.points) + [(self._moves, event.now)]

    def text(self) -> Html:
        t = self._view.t
        lines = [t("recap.title", scene=self._title, moves=self._moves, dice=self._dice)]
        for line in self._lines():
            stress = [value for _, value in line.points]
            counts = Counter(mark for _, mark in line.marks)
            key = "recap.stress" if len(set(stress)) > 1 else "recap.name"
            head = t(key, name=line.name, first=stress[0], last=stress[-1], peak=max(stress))
            lines.append(joined([head, *(t(f"recap.{mark}", n=count) for mark, count in counts.items())]))
        return joined(lines, "\n")

    def chart(self) -> Chart | None:
        t, lines = self._view.t, self._lines()
        legend = {mark: t.plain(f"chart.{mark}") for mark in _MARKS}
        title = t.plain("chart.title", scene=strip(self._title))
        scale = (self._view.game.stress or Track).scale
        return Chart(title, lines, legend, t.plain("chart.axis"), scale) if lines else None

    def _lines(self) -> list[Line]:
        """Only of those whose stress has moved or who have a mark."""
        lines = []
        eventful = [s for s in self._stories.values() if s.marks or len({now for _, now in s.points}) > 1]
        for story in eventful[:_MOST_STRIPS]:
            points = story.points or [(0, story.stress)]
            lines.append(Line(story.name, [*points, (self._moves, points[-1][1])], story.marks))
        return lines


@dataclass
class _Tally:
    dice: int = 0
    total: int = 0
    expected: float = 0
    # Each die in standard deviations from its mean, so that a d100 weighs no more than a d6.
    deviation: float = 0

    def add(self, throw: Throw) -> None:
        expected = len(throw.faces) * (throw.sides + 1) / 2
        self.dice += len(throw.faces)
        self.total += sum(throw.faces)
        self.expected += expected
        self.deviation += (sum(throw.faces) - expected) / sqrt((throw.sides**2 - 1) / 12)

    def line(self, t: Texts, name: str) -> Html:
        mean, fair = (format_decimal(n / self.dice, "0.0", t.language) for n in (self.total, self.expected))
        # The normal approximation: the share of fair evenings that go worse.
        share = min(max(round(50 + 50 * erf(self.deviation / sqrt(2 * self.dice))), 1), 99)
        verdict = t("luck.share", share=share) if self.dice >= _ENOUGH_DICE else t("luck.too_few")
        return joined([t("luck.player", name=name, dice=self.dice, mean=mean, fair=fair), verdict], "\n")


def luck(view: AnyView, journal: Iterable[tuple[int, Entry[Event]]]) -> list[Html]:
    tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
    for throw in (throw for _, entry in journal for throw in entry.throws):
        if throw.sides > 1 and throw.player in view.table.members:
            tallies[throw.player].add(throw)
    lines = [tally.line(view.t, view.table.members[player]) for player, tally in tallies.items()]
    return [view.t("luck.title"), *lines] if lines else [view.t("luck.none")]
