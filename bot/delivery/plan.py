"""The picture of a field. Its line runs down the page, as a phone has room for names only that way."""

from PIL import Image

from bot.delivery.canvas import (
    BAND,
    FAINT,
    GRID,
    INK,
    MARGIN,
    PAPER,
    WIDTH,
    Canvas,
    printable,
    shorten,
    width,
)
from bot.storage.chart import Plan, Row, Token

FRIEND, FOE, DOWN, COVER = "#1d5fa8", "#b3261e", "#8a919c", "#7a4f1d"
_TITLE, _NAME, _TEXT, _SMALL = 16, 15, 13, 11
_AXIS, _ASIDE, _LEFT = 62, 24, 80
_HEAD, _CHIP, _GAP = 22, 22, 4
# Past so many at one point, the rest are counted.
_MOST_TOKENS = 16

# A chip's row, its left edge, its width, its name and its note.
_Chip = tuple[int, float, float, str, str, str]


def draw_plan(plan: Plan) -> Image.Image:
    chips = [_chips(row) for row in plan.rows]
    heights = [
        max(_HEAD * bool(row.name) + (_CHIP + _GAP) * (own[-1][0] + 1 if own else 0), _HEAD) + 8
        for row, own in zip(plan.rows, chips, strict=True)
    ]
    # A longer way looks longer, but never so long that the chat shrinks the picture.
    steps = [b.at - a.at for a, b in zip(plan.rows, plan.rows[1:], strict=False)]
    per_metre = min(2, max(440 - sum(heights), 0) / max(sum(steps), 1))
    tops = [40.0]
    for height, metres in zip(heights, steps, strict=False):
        tops.append(tops[-1] + height + 4 + metres * per_metre)
    canvas = Canvas(round(tops[-1] + heights[-1] + MARGIN))
    canvas.text(MARGIN, 20, shorten(printable(plan.title), _TITLE, WIDTH - 2 * MARGIN), _TITLE)
    for row, top, height in zip(plan.rows, tops, heights, strict=True):
        if row.name:
            canvas.box(0, top, WIDTH, top + height, BAND)
    canvas.box(_AXIS - 1.5, tops[0] + 15, _AXIS + 1.5, tops[-1] + 15, GRID)
    for row, top, own in zip(plan.rows, tops, chips, strict=True):
        _draw_row(canvas, row, top + 15, plan.unit)
        for line, x, size, name, note, colour in own:
            y = top + 4 + _HEAD * bool(row.name) + line * (_CHIP + _GAP)
            canvas.pill(x, y, x + size, y + _CHIP, colour)
            canvas.text(x + 8, y + _CHIP / 2, name, _TEXT, PAPER)
            canvas.text(x + size - 8, y + _CHIP / 2 + 0.5, note, _SMALL, PAPER, "rm")
    return canvas.picture()


def _draw_row(canvas: Canvas, row: Row, y: float, unit: str) -> None:
    x, left = _AXIS + _ASIDE * row.aside, _left(row)
    canvas.text(
        _AXIS - 11, y, f"{row.at} {unit}".replace("-", "−"), _TEXT if abs(row.at) < 100 else _SMALL, INK, "rm"
    )
    if row.aside:
        canvas.box(_AXIS, y - 1.5, x, y + 1.5, GRID)
    if row.cover:
        canvas.box(x - 7, y - 7, x + 7, y + 7, COVER)
    else:
        radius = 6 if row.name else 3.5
        canvas.pill(x - radius, y - radius, x + radius, y + radius, FAINT)
    note = printable(row.note)
    name = shorten(printable(row.name), _NAME, WIDTH - MARGIN - left - width(note, _SMALL) - 8)
    canvas.text(left, y, name, _NAME)
    canvas.text(left + width(name, _NAME) + 8, y + 1, note, _SMALL, COVER if row.cover else FAINT)


def _left(row: Row) -> int:
    return _LEFT + _ASIDE * row.aside


def _chips(row: Row) -> list[_Chip]:
    more = len(row.tokens) - _MOST_TOKENS
    tokens = [*row.tokens[:_MOST_TOKENS], *[Token(f"+{more}", "", foe=False, down=True)] * (more > 0)]
    chips: list[_Chip] = []
    line, x, room = 0, float(_left(row)), WIDTH - MARGIN - _left(row) - 16
    for token in tokens:
        note = shorten(printable(token.note), _SMALL, room * 0.6)
        tail = width(note, _SMALL) + 6 if note else 0
        name = shorten(printable(token.name) or "?", _TEXT, room - tail)
        size = width(name, _TEXT) + tail + 16
        if chips and x + size > WIDTH - MARGIN:
            line, x = line + 1, _left(row)
        chips.append((line, x, size, name, note, DOWN if token.down else FOE if token.foe else FRIEND))
        x += size + _GAP
    return chips
