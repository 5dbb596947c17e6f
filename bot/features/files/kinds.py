"""A text file that someone has sent, and the kinds that it may be of."""

import asyncio
import csv
import io
import re
import zipfile
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import mammoth

from bot.features.files.receiving import fetch, read_text
from bot.language.locales import LOCALES
from bot.language.markdown import Row
from bot.play.request import Request
from bot.ui import Next, Page
from bot.ui.flow import Slot
from bot.ui.reply import headed
from rules.core import Frozen, limits, refuse
from rules.core.papers import LARGEST_TEXT
from rules.core.refusal import Refused

ENDINGS = (".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".csv")
# A file may hold pictures beside its text.
LARGEST_FILE = 10 * 2**20
# Word spends many bytes of XML on each of text.
_LARGEST_XML = 8 * 2**20
_WORD_STYLES = "p.Title => h1:fresh\np.Quote => blockquote > p:fresh"
_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[\w+/=]*", re.ASCII)
_HTML_BLOCK = re.compile(r"(</(?:p|h[1-6]|li|tr|div|style)>)", re.IGNORECASE)


class Sent(Frozen):
    """Telegram keeps the file, so it is read again once its sender has said what it is for."""

    file_id: str
    # Without its ending.
    name: str
    ending: str = ".md"


class FileKind(NamedTuple):
    key: str
    # From 0 to 1, worked out in a thread. Only 1 is sure.
    likeness: Callable[[Sequence[Row]], float]
    take: Callable[[Request, Sent], Awaitable[Next]]


FILE_KIND = Slot[FileKind]()


def sent_as(file_id: str, file_name: str) -> Sent:
    """Notion puts a page's id after its name, and Windows `.txt` after `.md`."""
    ending = next((one for one in ENDINGS if file_name.lower().endswith(one)), "")
    name = re.sub(r"(?: [\da-f]{32})?(?:\.md)?$", "", file_name[: len(file_name) - len(ending)])
    return Sent(file_id, limits.tidy(name.replace("_", " "))[: limits.NAME], ending)


async def text_of(req: Request, sent: Sent, size: int | None = None) -> str:
    return await asyncio.to_thread(
        as_text, await fetch(req.bot, sent.file_id, size, LARGEST_FILE), sent.ending
    )


def send_sample(req: Request, name: str) -> None:
    content = (LOCALES / req.t.language / "samples" / f"{name}.md").read_bytes()
    req.reply.document(
        req.origin.place, f"uchast-{name}.md", content, headed(req.view, Page([req.t("file.sample")]))
    )


def as_text(data: bytes, ending: str) -> str:
    text = _PICTURE.sub("picture", _from_word(data) if ending == ".docx" else read_text(data))
    if len(text.encode(errors="replace")) > LARGEST_TEXT:
        refuse("file.much_text", limit=LARGEST_TEXT // 2**20)
    if ending == ".csv":
        return _from_csv(text)
    return _HTML_BLOCK.sub("\\1\n\n", text) if ending in (".docx", ".html", ".htm") else text


def _from_csv(text: str) -> str:
    """A table with a header, or with one column, a list."""
    lines = text.strip().splitlines(keepends=True)
    try:
        rows = [row for row in csv.reader(lines, delimiter=max(";\t,", key="".join(lines[:1]).count)) if row]
    except csv.Error:
        refuse("file.not_text")
    cells = [[limits.tidy(cell).replace("|", "/") for cell in row] for row in rows]
    width = len(cells[0]) if cells else 0
    if width < 2:
        return "".join(f"- {limits.tidy(line)}\n" for line in lines)
    return "".join(f"|{'|'.join(row)}|\n" for row in (cells[0], ["-"] * width, *cells[1:]))


def _from_word(data: bytes) -> str:
    try:
        with (
            zipfile.ZipFile(io.BytesIO(data)) as archive,
            zipfile.ZipFile(copy := io.BytesIO(), "w") as plain,
        ):
            parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > _LARGEST_XML:
                refuse("file.much_text", limit=LARGEST_TEXT // 2**20)
            for part in parts:
                # The library shows hidden text as any other, while struck text is kept from the table.
                plain.writestr(part.filename, archive.read(part).replace(b"<w:vanish", b"<w:strike"))
        no_pictures = mammoth.images.img_element(lambda _: {})
        return str(mammoth.convert_to_html(copy, convert_image=no_pictures, style_map=_WORD_STYLES).value)
    except Refused:
        raise
    # The library has no error of its own for a damaged file.
    except Exception:
        refuse("file.not_text")
