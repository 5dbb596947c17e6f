"""Inline keyboards as the sender has them: JSON, which it reads only to merge, retire or shorten one."""

from typing import Any

import msgspec

Row = list[dict[str, Any]]

_MOST_BUTTONS = 100
# Telegram is reported to refuse at about 6.5 KB of labels and data. This counts the JSON around them too.
_MOST_BYTES = 6000


def rows_of(markup: str) -> list[Row]:
    return msgspec.json.decode(markup).get("inline_keyboard", []) if markup else []


def markup_of(rows: list[Row]) -> str:
    return msgspec.json.encode({"inline_keyboard": rows}).decode() if rows else ""


def lasting(markup: str) -> list[Row]:
    """The buttons that hold something to copy: a seal or its key is published nowhere else."""
    if "copy_text" not in markup:
        return []
    return [kept for row in rows_of(markup) if (kept := [key for key in row if "copy_text" in key])]


def fits(rows: list[Row]) -> bool:
    return sum(map(len, rows)) <= _MOST_BUTTONS and len(msgspec.json.encode(rows)) <= _MOST_BYTES


def shortened(markup: str) -> str:
    """The first rows that fit and the last one, which has the way back. Nothing, if size is not the fault."""
    rows = rows_of(markup)
    if fits(rows):
        return ""
    while rows and not fits(rows):
        del rows[-2 if len(rows) > 1 else -1]
    return markup_of(rows)
