"""A list's items as the entries of a random table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.papers.labels import parted
from bot.features.papers.ranges import Span, leading_span, rises, span_in
from bot.language.markdown import Row


class Entry(NamedTuple):
    line: int
    text: str
    span: Span | None = None
    secret: str = ""
    links: tuple[str, ...] = ()


class Draft(NamedTuple):
    # The best first. A later one tells it from a namesake.
    names: tuple[str, ...]
    entries: list[Entry]
    # The words that may name its dice.
    stated: str = ""
    column: bool = False
    # Another name, by which links may know it.
    alias: str = ""
    header: str = ""


def items_of(rows: Sequence[Row], kind: str) -> list[list[Row]]:
    items: list[list[Row]] = []
    for row in rows:
        # To Markdown «2-3.» begins no item, and only continues the one above.
        ranged = rows[0].bullet[:1].isdigit() and re.match(r"\d+[-–—]\d+[.):]", row.text)
        starts = not row.inset and (kind != "list" or ((row.bullet or ranged) and row.depth <= rows[0].depth))
        items.append([row]) if starts or not items else items[-1].append(row)
    return items


def in_list(rows: Sequence[Row], kind: str, above: tuple[str, ...], stated: str) -> Iterator[Draft]:
    items = items_of(rows, kind)
    heads = [item for item in items if len(item) > 2 and item[1].depth > item[0].depth and item[1].bullet]
    if kind == "list" and len(heads) == len(items) and not rows[0].bullet[:1].isdigit():
        # A list of lists: each item names its own.
        for item in items:
            entries = [entry_of(one) for one in items_of(item[1:], kind)]
            yield Draft((item[0].text, *above), numbered(entries), item[0].text)
    else:
        yield Draft(above, numbered([entry_of(item) for item in items]), stated)


def entry_of(rows: Sequence[Row]) -> Entry:
    """Whatever follows a secret's label is the secret, as is a quote under the entry."""
    first, public, secret = rows[0], list[str](), list[str]()
    labelled = False
    for row in rows:
        said, hidden = ("", row.text) if labelled or row.quote not in ("", first.quote) else parted(row.text)
        labelled |= hidden is not None and not row.quote
        public.append(ended(said) if said and row is not rows[-1] and row.bullet else said)
        secret.append(hidden or "")
    number = span_in(first.bullet.strip()) if first.bullet[:1].isdigit() else None
    text, links = " ".join(filter(None, public)), tuple(link for row in rows for link in row.links)
    return Entry(first.number, text, number, " ".join(filter(None, secret)), links)


def numbered(entries: list[Entry]) -> list[Entry]:
    """Numbers count only if every entry has one and they rise: «3 волка» is no range."""
    own = [leading_span(one.text) for one in entries]
    mixed = [(one.span, one.text) if one.span else found for one, found in zip(entries, own, strict=True)]
    for found in (own, mixed):
        spans = [span for span, _ in found if span]
        if len(spans) == len(entries) and rises(spans):
            return [
                one._replace(span=span, text=text) for one, (span, text) in zip(entries, found, strict=True)
            ]
    return [one._replace(span=None) for one in entries]


def ended(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text
