"""What the pictures share: a canvas measured in a phone's pixels, and text that fits."""

import io
import unicodedata
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

# Lengths are in the pixels of a phone's screen. Pillow does not smooth shapes, so we draw large and reduce.
WIDTH = 360
SCALE = 4
REDUCTION = 2
MARGIN = 10

FONT = Path(__file__).parent / "fonts" / "DejaVuSans.ttf"
PAPER, BAND, GRID, INK, FAINT = "#ffffff", "#f3f5f8", "#ccd2da", "#1b2230", "#596273"


def as_jpeg(image: Image.Image) -> bytes:
    """Telegram turns every photo into one, and a PNG takes four times as long to make."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._draw.rectangle([round(side * SCALE) for side in (left, top, right, bottom)], colour)

    def text(self, x: float, y: float, text: str, size: int, colour: str = INK, anchor: str = "lm") -> None:
        self._draw.text((x * SCALE, y * SCALE), text, colour, _font(size), anchor)

    def pill(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        sides = [round(side * SCALE) for side in (left, top, right, bottom)]
        self._draw.rounded_rectangle(sides, (bottom - top) * SCALE / 2, colour)

    def picture(self) -> Image.Image:
        return self._image.reduce(REDUCTION)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # From memory: given a path that it cannot open, Pillow would look among the system's fonts.
    return ImageFont.truetype(
        io.BytesIO(FONT.read_bytes()), size * SCALE, layout_engine=ImageFont.Layout.BASIC
    )


def width(text: str, size: int) -> float:
    return _font(size).getlength(text) / SCALE


def printable(text: str) -> str:
    """Leaves out what the font would draw as a box, such as emoji. Decorative letters become plain ones."""
    font = _font(12)
    box = bytes(font.getmask("\uffff"))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    drawn = {
        char for char in {*text, *unicodedata.normalize("NFKC", text)} if bytes(font.getmask(char)) != box
    }
    plain = "".join(char if char in drawn else unicodedata.normalize("NFKC", char) for char in text)
    return " ".join("".join(char for char in plain if char in drawn).split())


def _fitting(text: str, size: int, room: float) -> int:
    """How many leading characters fit."""
    return next((n for n in range(len(text)) if width(text[: n + 1], size) > room), len(text))


def shorten(text: str, size: int, room: float) -> str:
    if width(text, size) <= room:
        return text
    return text[: _fitting(text, size, room - width("…", size))].rstrip() + "…"


def wrap(text: str, size: int, room: float) -> list[str]:
    """At most two rows, broken between words if it can be."""
    fits = _fitting(text, size, room)
    if fits == len(text):
        return [text] if text else []
    cut = max(text.rfind(" ", 0, fits + 1), text.rfind("-", 0, fits)) + 1 or fits
    return [text[:cut].rstrip(), shorten(text[cut:], size, room)]
