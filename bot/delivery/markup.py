"""Telegram's HTML, and its way of measuring a text."""

import html
import re

LONGEST_TEXT = 4000
# Telegram drops the formatting past these.
MOST_ENTITIES = 100
_EMPHASIS = re.compile(r"</?[biu]>")
_TAG = re.compile(r"<[^>]+>")


class Html(str):
    """Text that is already escaped."""

    __slots__ = ()


def escape(text: str) -> Html:
    return text if isinstance(text, Html) else Html(html.escape(text, quote=False))


def strip(markup: str) -> str:
    return str(html.unescape(_TAG.sub("", markup)))


def entities(markup: str) -> int:
    return markup.count("</")


def within_entities(markup: str) -> str:
    """Gives up emphasis, so that mentions, links and folds are not the ones lost."""
    return _EMPHASIS.sub("", markup) if entities(markup) > MOST_ENTITIES else markup


def length(text: str) -> int:
    """As Telegram counts it."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return (
        text.encode("utf-16-le", errors="replace")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore")
        + "…"
    )
