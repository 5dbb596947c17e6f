"""Markdown as a row of numbered lines, each a heading, a secret, a keyed line or plain text."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.ui.texts import words
from rules.core.limits import fold, tidy

KEYS = (
    "game", "companion", "secret", "person", "enemies", "clock", "loot", "needs", "cost", "check", "fight",
    "reinforcements", "success", "failure", "next", "anyway", "ending",
    "stress", "wound", "pressure", "panic", "rest",
)  # fmt: skip

# In a notes app an indent is no code, and a row of dashes does not make a heading of the line above it.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["code", "lheading", "reference"])
_LOOSE_HEADING = re.compile(r"^[^\S\n]*(#{1,6})(?:[^\S\n]+|(?<=##)(?=[^#\s]))", re.MULTILINE)
_KEYED = re.compile(r"^[•◦‣–—]? ?([^\W\d_][^:]{1,24}?) ?: ?(.*)$")
_NEAR_MISS = 0.82


class Line(NamedTuple):
    number: int
    kind: Literal["heading", "key", "misspelt", "text"]
    text: str
    # A keyed line's key, or the one that a misspelt line was meant to have.
    key: str = ""
    # That key as it is written.
    word: str = ""
    level: int = 0
    # A blank line stands before it.
    apart: bool = False


def lines_of(source: str) -> Iterator[Line]:
    """`source` has only \\n between its lines."""
    raw = _LOOSE_HEADING.sub(r"\1 ", source).split("\n")
    tokens = _MARKDOWN.parse("\n".join(raw))
    quoted, bullet = 0, ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        quoted += (token.type == "blockquote_open") - (token.type == "blockquote_close")
        if token.type == "list_item_open":
            bullet = f"{token.info}{token.markup} " if token.info else "— "
        if token.type not in ("inline", "fence") or not token.map:
            continue
        level = int(before.tag[1]) if before and before.type == "heading_open" else 0
        texts = token.content.split("\n") if token.type == "fence" else _plain(token).split("\n")
        for at, text in enumerate(map(tidy, texts), token.map[0] + (token.type == "fence")):
            if not (text or level):
                continue
            apart = at > 0 and not raw[min(at, len(raw)) - 1].strip("> \t")
            line = _keyed(at + 1, text) or Line(at + 1, "text", bullet + text)
            # Markdown lets a quote run on into the next line, but a keyed line there is meant to stand.
            if quoted and (line.kind == "text" or raw[at].lstrip().startswith(">")):
                line = Line(at + 1, "key", text, "secret")
            elif level:
                line = Line(at + 1, "heading", text, level=level)
            yield line._replace(apart=apart)
            bullet = ""


def _plain(inline: Token) -> str:
    """Emphasis and the addresses of links are dropped, and their words stay."""
    return "".join("\n" if t.type.endswith("break") else t.content for t in inline.children or ())


def _keyed(number: int, text: str) -> Line | None:
    if not (match := _KEYED.match(text)):
        return None
    word, spellings = fold(match[1]), _spellings()
    if word in spellings:
        return Line(number, "key", match[2], spellings[word], match[1])
    near = difflib.get_close_matches(word, spellings, 1, _NEAR_MISS)
    return Line(number, "misspelt", match[2], spellings[near[0]], match[1]) if near else None


@cache
def _spellings() -> dict[str, str]:
    return {word: key for key in KEYS for word in words(f"words.adventure.{key}")}
