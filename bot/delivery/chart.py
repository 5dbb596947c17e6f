"""The picture of a scene: everyone's stress over time, a strip a character, so that no line hides another."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from bot.delivery.canvas import (
    BAND,
    FAINT,
    GRID,
    MARGIN,
    PAPER,
    SCALE,
    WIDTH,
    Canvas,
    printable,
    shorten,
    width,
    wrap,
)
from bot.storage.chart import Line, Mark

NAME_WIDTH = 96
MARK_SIZE = 11
MARK_STEP = 12
TITLE_TEXT, TEXT, SMALL_TEXT = 15, 12, 10

STRESS, STRESS_FILL = "#1d5fa8", "#c3daf2"
COLOURS: dict[Mark, str] = {"wound": "#d1242f", "panic": "#d98200", "break": "#3d1466"}


def draw_chart(
    title: str, lines: Sequence[Line], legend: Mapping[Mark, str], axis: str, ceiling: int
) -> Image.Image:
    """All strips share one scale, which reaches `ceiling` or the highest stress."""
    names = [wrap(printable(line.name) or f"№{n}", TEXT, NAME_WIDTH) for n, line in enumerate(lines, 1)]
    top = max(1, ceiling, *(stress for line in lines for _, stress in line.points))
    last = max((move for line in lines for move, _ in (*line.points, *line.marks)), default=0)
    name_width = max((width(row, TEXT) for name in names for row in name), default=0)
    plot = _Plot(
        left=MARGIN + name_width + 10 + width(str(top), SMALL_TEXT),
        right=WIDTH - MARGIN - 5 - width(str(top), TEXT),
        last=last,
        top=top,
    )
    heading = wrap(printable(title), TITLE_TEXT, WIDTH - 2 * MARGIN)
    occurring = {mark for line in lines for _, mark in line.marks}
    key = _legend_layout({mark: legend[mark] for mark in COLOURS if mark in occurring})
    key_top = MARGIN + 19 * len(heading)
    strips_top = key_top + 18 * len({row for row, *_ in key}) + 6
    # A chat shrinks a tall picture, so a large party gets low strips.
    strip = max(42, min(120, 330 // max(1, len(lines))))
    bottom = strips_top + strip * len(lines)

    canvas = _Canvas(bottom + 38)
    for row, text in enumerate(heading):
        canvas.text(MARGIN, MARGIN + 8 + 19 * row, text, TITLE_TEXT)
    for row, x, mark, text in key:
        canvas.mark(x + MARK_SIZE / 2, key_top + 10 + 18 * row, mark)
        canvas.text(x + MARK_SIZE + 4, key_top + 10 + 18 * row, text, TEXT)
    for index, (line, name) in enumerate(zip(lines, names, strict=True)):
        y = strips_top + strip * index
        canvas.box(0, y, WIDTH, y + strip, PAPER if index % 2 else BAND)
        for row, text in enumerate(name):
            canvas.text(MARGIN, y + strip / 2 + 14 * (row - (len(name) - 1) / 2), text, TEXT)
        _draw_strip(canvas, plot, line, y, y + strip)
    for move in plot.ticks():
        canvas.box(plot.x(move) - 0.4, bottom, plot.x(move) + 0.4, bottom + 3, FAINT)
        canvas.text(plot.x(move), bottom + 11, str(move), SMALL_TEXT, FAINT, "mm")
    caption = shorten(printable(axis), TEXT, plot.right - plot.left)
    canvas.text((plot.left + plot.right) / 2, bottom + 25, caption, TEXT, FAINT, "mm")
    return canvas.picture()


@dataclass(frozen=True)
class _Plot:
    left: float
    right: float
    last: int
    top: int

    def x(self, move: int) -> float:
        # The axis runs past the last move, so that what it changed can be seen.
        return self.left + (self.right - self.left) * move / max(self.last + 1, self.last * 1.04)

    def ticks(self) -> range:
        steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        return range(0, self.last + 1, next(step for step in steps if self.last <= 5 * step))


class _Canvas(Canvas):
    def mark(self, x: float, y: float, mark: Mark) -> None:
        x, y, r, colour = x * SCALE, y * SCALE, MARK_SIZE * SCALE / 2, COLOURS[mark]
        match mark:
            case "wound":
                self._draw.circle((x, y), r * 0.85, colour)
            case "panic":
                self._draw.polygon([(x, y - r * 0.9), (x + r, y + r * 0.85), (x - r, y + r * 0.85)], colour)
            case "break":
                r *= 0.7
                for slope in (r, -r):
                    self._draw.line((x - r, y - slope, x + r, y + slope), colour, round(2.6 * SCALE))


def _draw_strip(canvas: _Canvas, plot: _Plot, line: Line, top: float, bottom: float) -> None:
    roof, floor = top + 6, bottom - MARK_STEP - 2

    def y(stress: int) -> float:
        return floor - (floor - roof) * stress / plot.top

    points = sorted(line.points, key=lambda point: point[0])
    if not points or points[0][0] > 0:
        points.insert(0, (0, 0))
    corners = [(plot.x(move), y(stress)) for move, stress in points]
    corners.append((plot.right, corners[-1][1]))
    steps = list(itertools.pairwise(corners))
    for (x, level), (next_x, _) in steps:
        canvas.box(x, level, next_x, floor, STRESS_FILL)
    # Where there is room, a rule for each point of stress lets the eye count them.
    roomy = y(0) - y(1) >= 6
    for stress in range(0, plot.top + 1, 1 if roomy else plot.top):
        canvas.box(plot.left, y(stress) - 0.2, plot.right, y(stress) + 0.2, GRID)
    for (x, level), (next_x, next_level) in steps:
        canvas.box(x - 0.8, level - 0.8, next_x + 0.8, level + 0.8, STRESS)
        canvas.box(next_x - 0.8, min(level, next_level), next_x + 0.8, max(level, next_level), STRESS)
    for stress in (0, plot.top):
        canvas.text(plot.left - 4, y(stress), str(stress), SMALL_TEXT, FAINT, "rm")
    canvas.text(plot.right + 5, corners[-1][1], str(points[-1][1]), TEXT, STRESS)
    for x, mark in _spread(line.marks, plot):
        canvas.mark(x, floor + 1.5 + MARK_STEP / 2, mark)


def _spread(marks: Sequence[tuple[int, Mark]], plot: _Plot) -> list[tuple[float, Mark]]:
    """Sets marks side by side. Where that would carry one far from its move, neighbours of a kind merge."""
    wanted = [(plot.x(max(0, move)), mark) for move, mark in sorted(marks, key=lambda marked: marked[0])]
    reach = 0
    while True:
        kept: list[tuple[float, Mark]] = []
        latest: dict[Mark, float] = {}
        for x, mark in wanted:
            if mark not in latest or x - latest[mark] >= reach:
                latest[mark] = x
                kept.append((x, mark))
        pushed = itertools.accumulate((x for x, _ in kept), lambda before, x: max(x, before + MARK_STEP))
        places = [min(x, plot.right - MARK_STEP * (len(kept) - n)) for n, x in enumerate(pushed, 1)]
        pairs = list(zip(places, kept, strict=True))
        if all(place >= plot.left and abs(place - x) < 2.5 * MARK_STEP for place, (x, _) in pairs):
            return [(place, mark) for place, (_, mark) in pairs]
        reach += MARK_STEP // 2


def _legend_layout(legend: Mapping[Mark, str]) -> list[tuple[int, float, Mark, str]]:
    """The row, the x, the mark and the text of each entry."""
    entries: list[tuple[int, float, Mark, str]] = []
    row, x = 0, float(MARGIN)
    for mark, label in legend.items():
        text = shorten(printable(label), TEXT, WIDTH - 2 * MARGIN - MARK_SIZE - 4)
        size = MARK_SIZE + 4 + width(text, TEXT)
        if x + size > WIDTH - MARGIN:
            row, x = row + 1, MARGIN
        entries.append((row, x, mark, text))
        x += size + 14
    return entries
