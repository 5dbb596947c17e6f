"""Telegram's HTML, and its way of measuring a text."""

import html
import re

from rules.core.limits import CODE, SPOILER, STRUCK, STYLES

LONGEST_TEXT = 4000
# Telegram drops the formatting past these.
MOST_ENTITIES = 100
_EMPHASIS = re.compile(r"</?(?:[biu]|strong|em|ins)>")
# Not the tags of our own messages, so that `strip` can tell somebody's own styles.
_TAGS = dict(zip(STYLES, ("strong", "em", "ins", "del", "tg-spoiler", "code"), strict=True))
_STYLE = re.compile(f"([{''.join(STYLES)}])")
_TAG = re.compile(r"<[^>]+>")
_MENTION = re.compile(r'<a href="tg://user\?id=(\d+)">.*?</a>')


class Html(str):
    """Text that is already escaped."""

    __slots__ = ()


def escape(text: str) -> Html:
    if isinstance(text, Html):
        return text
    first, *rest = _STYLE.split(html.escape(text, quote=False))
    on: set[str] = set()
    for style, words in zip(rest[::2], rest[1::2], strict=True):
        on ^= {style}
        # Telegram lets code be in no other style, and a spoiler matters more.
        tags = [_TAGS[one] for one in STYLES if one in on and (one != CODE or len(on) == 1)] if words else []
        first += "".join([*(f"<{tag}>" for tag in tags), words, *(f"</{tag}>" for tag in reversed(tags))])
    return Html(first)


def strip(markup: str) -> str:
    """What was struck out or hidden stays marked so, as it would mean something else without."""
    if "<del>" in markup or "<tg-" in markup:
        markup = re.sub("</?del>", STRUCK, re.sub("</?tg-spoiler>", SPOILER, markup))
    return str(html.unescape(_TAG.sub("", markup)))


def spelt_out(text: str) -> str:
    """For a text file."""
    return _STYLE.sub("", text.replace(STRUCK, "~~").replace(SPOILER, "||"))


def masked(text: str) -> str:
    """For a button or a toast, where a spoiler cannot be opened."""
    return (
        spelt_out(re.sub(f"{SPOILER}[^{SPOILER}]*{SPOILER}?", "▒▒▒", text)) if _STYLE.search(text) else text
    )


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


def mentions(markup: str) -> dict[str, str]:
    """Each mentioned user's first mention, in order."""
    found: dict[str, str] = {}
    for mention in _MENTION.finditer(markup):
        found.setdefault(mention[1], mention[0])
    return found
