"""A scene's closing words and picture, and each player's luck. All of it is public."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import erf, sqrt

from babel.numbers import format_decimal

from bot.storage.chart import Chart, Line, Mark
from bot.ui.flow import MARK
from bot.ui.lines import scene_name
from bot.ui.texts import Html, joined, strip
from bot.ui.view import AnyView
from rules.core.events import TABLE, Event, Who, seen_by
from rules.core.table import Entry, Scene
from rules.core.tracks import StressChanged

_MOST_STRIPS = 12
_ENOUGH_DICE = 10
_MARKS: tuple[Mark, ...] = ("wound", "panic", "break")


@dataclass
class _Story:
    name: str
    points: list[tuple[int, int]] = field(default_factory=list)
    marks: list[tuple[int, Mark]] = field(default_factory=list)


class Recap:
    """Fed a scene's moves in order."""

    def __init__(self, view: AnyView, scene: Scene) -> None:
        self._view = view
        self._title = scene_name(view, scene.number, scene.title)
        # Those whose stress the table may know.
        known = (
            c for c in view.state.characters if view.game.fields.audience(c) == TABLE and not c.claimable
        )
        gauges = {character.who: character.stress for character in known} if view.game.stress else {}
        self._gauges = {who.id: stress for who, stress in gauges.items()}
        self._stories = {who.id: _Story(who.name) for who in gauges}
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
            head = t("recap.stress", name=line.name, first=stress[0], last=stress[-1], peak=max(stress))
            lines.append(joined([head, *(t(f"recap.{mark}", n=count) for mark, count in counts.items())]))
        return joined(lines, "\n")

    def chart(self) -> Chart | None:
        t, lines = self._view.t, self._lines()
        legend = {mark: t.plain(f"chart.{mark}") for mark in _MARKS}
        title = t.plain("chart.title", scene=strip(self._title))
        scale = self._view.game.stress.scale if self._view.game.stress else 0
        return Chart(title, lines, legend, t.plain("chart.axis"), scale) if lines else None

    def _lines(self) -> list[Line]:
        lines = []
        absent = {c.id for c in self._view.state.characters if c.presence in ("away", "gone")}
        took_part = [(id, s) for id, s in self._stories.items() if s.points or s.marks or id not in absent]
        for id, story in took_part[:_MOST_STRIPS]:
            points = story.points or [(0, self._gauges[id])]
            lines.append(Line(story.name, [*points, (self._moves, points[-1][1])], story.marks))
        return lines


@dataclass
class _Tally:
    dice: int = 0
    total: int = 0
    expected: float = 0
    # Each die in standard deviations from its mean, so that a d100 weighs no more than a d6.
    deviation: float = 0


class Luck:
    def __init__(self, journal: Iterable[tuple[int, Entry[Event]]]) -> None:
        self._tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
        for throw in (throw for _, entry in journal for throw in entry.throws):
            if throw.sides > 1:
                tally, count = self._tallies[throw.player], len(throw.faces)
                expected = count * (throw.sides + 1) / 2
                tally.dice += count
                tally.total += sum(throw.faces)
                tally.expected += expected
                tally.deviation += (sum(throw.faces) - expected) / sqrt((throw.sides**2 - 1) / 12)

    def lines(self, view: AnyView) -> list[Html]:
        t, members = view.t, view.table.members
        lines = []
        for player, tally in self._tallies.items():
            if player not in members:
                continue
            mean, fair = (
                format_decimal(n / tally.dice, "0.0", t.language) for n in (tally.total, tally.expected)
            )
            line = t("luck.player", name=members[player], dice=tally.dice, mean=mean, fair=fair)
            # The normal approximation: the share of fair evenings that go worse.
            share = min(max(round(50 + 50 * erf(tally.deviation / sqrt(2 * tally.dice))), 1), 99)
            verdict = t("luck.share", share=share) if tally.dice >= _ENOUGH_DICE else t("luck.too_few")
            lines.append(joined([line, verdict], "\n"))
        return [t("luck.title"), *lines] if lines else [t("luck.none")]
