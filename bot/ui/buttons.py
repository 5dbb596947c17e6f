"""What a button carries, within Telegram's 64 bytes.

    c<table id>.<stamp>|Name:field:field     on a card: a move or an action
    c<table id>.0|Flow.step:value:value      on a card: opens the tapper's panel
    f<table id>.0|Name:field                 on a page that anyone may turn
    p<table id>.<panel>|<owner>:<mark>       on a panel

Buttons outlive releases, so these forms, the names and the order of their fields never change.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple
from urllib.parse import unquote

import msgspec
from aiogram.fsm.state import State

from bot.delivery.markup import masked
from rules.core.data import Frozen

LONGEST_DATA = 64
_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in "%:,|"}
# The longest labels that a phone shows whole, for each number of buttons in a row.
_FITS = {3: 11, 2: 21}


class Action(Frozen, tag=True, array_like=True):
    """A button that is no move of the rules: its handler needs more than the table."""

    # A second tap on the same button does nothing.
    once: ClassVar[bool] = False


class Close(Action):
    """On a page that anyone may turn."""


class Go(Frozen, array_like=True):
    """A step of a panel, and the draft that it is drawn from."""

    step: str
    draft: tuple[Any, ...] = ()


def go(step: State, *draft: Any) -> Go:
    return Go(str(step.state), draft)


# What the panel shows after a move. With none of these, it closes.
Then = Go | Literal["stay", "back"] | None


class Button(NamedTuple):
    label: str
    payload: Frozen | None = None
    then: Then = None
    url: str = ""
    # Copied to the clipboard by a tap.
    copy: str = ""
    style: str = ""


class Tapped(NamedTuple):
    mode: str
    table: str
    # The journal's length when a card was drawn, or the id of a panel.
    stamp: int
    payload: str


def pack(mode: str, table: str, stamp: int, payload: Frozen | str) -> str:
    return f"{mode}{table}.{stamp:x}|{payload if isinstance(payload, str) else encode(payload)}"


def unpack(data: str) -> Tapped | None:
    """The first release also wrote capital modes, and a screen after a second bar."""
    head, _, body = data.partition("|")
    table, _, stamp = head[1:].partition(".")
    try:
        return Tapped(head[0].lower(), table, int(stamp, 16), body.partition("|")[0])
    except (ValueError, IndexError):
        return None


@lru_cache(4096)
def encode(payload: Frozen) -> str:
    if isinstance(payload, Go):
        return ":".join([payload.step.replace(":", "."), *map(_token, payload.draft)])
    return ":".join(map(_token, msgspec.to_builtins(payload)))


def split(payload: str) -> tuple[str, list[Any]]:
    """The name and the fields, still as text."""
    name, *tokens = payload.split(":")
    fields = [token.split(",")[:-1] if token.endswith(",") else unquote(token) for token in tokens]
    return name, [[] if field == [""] else field for field in fields]


def fits_a_card(payload: Frozen) -> bool:
    try:
        return len(encode(payload).encode()) <= LONGEST_DATA - 16
    except (TypeError, UnicodeError):
        return False


def keyboard(keys: Iterable[tuple[Button, str]], last_row: int = 0, *, force_reply: bool = False) -> str:
    """Each button comes with its data. So many of the last ones keep a row to themselves."""
    listed = [_json(button, data) for button, data in keys]
    body, foot = listed[: len(listed) - last_row], listed[len(listed) - last_row :]
    rows = []
    while body:
        width = next((n for n, most in _FITS.items() if all(len(k["text"]) <= most for k in body[:n])), 1)
        width = 2 if width == 3 and len(body) == 4 else width
        rows.append(body[:width])
        del body[:width]
    markup = {"inline_keyboard": [*rows, foot] if foot else rows} | (
        {"force_reply": True} if force_reply else {}
    )
    return msgspec.json.encode(markup).decode() if listed else ""


def _token(value: Any) -> str:
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    if isinstance(value, tuple | list):
        return ",".join(map(_token, value)) + ","
    return "null" if value is None else str(int(value))


def _json(button: Button, data: str) -> dict[str, Any]:
    key: dict[str, Any] = {"text": masked(str(button.label))}
    if button.url:
        key["url"] = button.url
    elif button.copy:
        key["copy_text"] = {"text": button.copy}
    else:
        key["callback_data"] = data
    return key | {"style": button.style} if button.style else key
