"""The picture of a scene: everyone's stress over time, a strip a character, so that no line hides another."""

import io
import itertools
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.storage.chart import Chart, Line, Mark

# Lengths are in the pixels of a phone's screen. Pillow does not smooth shapes, so we draw large and reduce.
WIDTH = 360
SCALE = 4
REDUCTION = 2
MARGIN = 10
NAME_WIDTH = 96
MARK_SIZE = 11
MARK_STEP = 12
TITLE_TEXT, TEXT, SMALL_TEXT = 15, 12, 10

FONT = Path(__file__).parent / "fonts" / "DejaVuSans.ttf"
PAPER, BAND, GRID, INK, FAINT = "#ffffff", "#f3f5f8", "#ccd2da", "#1b2230", "#596273"
STRESS, STRESS_FILL = "#1d5fa8", "#c3daf2"
COLOURS: dict[Mark, str] = {"wound": "#d1242f", "panic": "#d98200", "break": "#3d1466"}


def as_jpeg(chart: Chart) -> bytes:
    """Telegram turns every photo into one, and a PNG takes four times as long to make."""
    file = io.BytesIO()
    image = draw_chart(chart.title, chart.lines, chart.legend, chart.axis, chart.ceiling)
    image.save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


def draw_chart(
    title: str, lines: Sequence[Line], legend: Mapping[Mark, str], axis: str, ceiling: int
) -> Image.Image:
    """All strips share one scale, which reaches `ceiling` or the highest stress."""
    names = [_wrap(_printable(line.name) or f"№{n}", TEXT, NAME_WIDTH) for n, line in enumerate(lines, 1)]
    top = max(1, ceiling, *(stress for line in lines for _, stress in line.points))
    last = max((move for line in lines for move, _ in (*line.points, *line.marks)), default=0)
    name_width = max((_width(row, TEXT) for name in names for row in name), default=0)
    plot = _Plot(
        left=MARGIN + name_width + 10 + _width(str(top), SMALL_TEXT),
        right=WIDTH - MARGIN - 5 - _width(str(top), TEXT),
        last=last,
        top=top,
    )
    heading = _wrap(_printable(title), TITLE_TEXT, WIDTH - 2 * MARGIN)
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
    caption = _shorten(_printable(axis), TEXT, plot.right - plot.left)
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


class _Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._draw.rectangle([round(side * SCALE) for side in (left, top, right, bottom)], colour)

    def text(self, x: float, y: float, text: str, size: int, colour: str = INK, anchor: str = "lm") -> None:
        self._draw.text((x * SCALE, y * SCALE), text, colour, _font(size), anchor)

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

    def picture(self) -> Image.Image:
        return self._image.reduce(REDUCTION)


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
        text = _shorten(_printable(label), TEXT, WIDTH - 2 * MARGIN - MARK_SIZE - 4)
        width = MARK_SIZE + 4 + _width(text, TEXT)
        if x + width > WIDTH - MARGIN:
            row, x = row + 1, MARGIN
        entries.append((row, x, mark, text))
        x += width + 14
    return entries


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # From memory: given a path that it cannot open, Pillow would look among the system's fonts.
    return ImageFont.truetype(
        io.BytesIO(FONT.read_bytes()), size * SCALE, layout_engine=ImageFont.Layout.BASIC
    )


def _width(text: str, size: int) -> float:
    return _font(size).getlength(text) / SCALE


def _printable(text: str) -> str:
    """Leaves out what the font would draw as a box, such as emoji. Decorative letters become plain ones."""
    font = _font(TEXT)
    box = bytes(font.getmask("\uffff"))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    drawn = {
        char for char in {*text, *unicodedata.normalize("NFKC", text)} if bytes(font.getmask(char)) != box
    }
    plain = "".join(char if char in drawn else unicodedata.normalize("NFKC", char) for char in text)
    return " ".join("".join(char for char in plain if char in drawn).split())


def _fitting(text: str, size: int, width: float) -> int:
    """How many leading characters fit."""
    return next((n for n in range(len(text)) if _width(text[: n + 1], size) > width), len(text))


def _shorten(text: str, size: int, width: float) -> str:
    if _width(text, size) <= width:
        return text
    return text[: _fitting(text, size, width - _width("…", size))].rstrip() + "…"


def _wrap(text: str, size: int, width: float) -> list[str]:
    """At most two rows, broken between words if it can be."""
    fits = _fitting(text, size, width)
    if fits == len(text):
        return [text] if text else []
    cut = max(text.rfind(" ", 0, fits + 1), text.rfind("-", 0, fits)) + 1 or fits
    return [text[:cut].rstrip(), _shorten(text[cut:], size, width)]
