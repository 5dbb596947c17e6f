"""What a button carries, within Telegram's 64 bytes.

    <mode><table id>.<stamp>|Name:field:field|Screen:field

Buttons outlive releases, so this form, the class names and the order of their fields never change.
"""

from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple
from urllib.parse import unquote

import msgspec

from rules.core.data import Frozen

LONGEST_DATA = 64
_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in "%:,|"}

# c: on a card, which stays. f: on a form, which gives way. A capital: with the tapper's selection.
Mode = Literal["c", "f", "C", "F"]


class Action(Frozen, tag=True, array_like=True):
    """A button that is neither a move nor a screen: its handler needs more than the table."""

    # A second tap on the same button does nothing.
    once: ClassVar[bool] = False


class Button(NamedTuple):
    label: str
    data: str = ""
    url: str = ""
    style: str = ""


Row = list[Button]


class Tapped(NamedTuple):
    mode: str
    table: str
    # The journal's length when the button was drawn.
    stamp: int
    payload: str
    # A screen to draw in the same message after the move.
    then: str

    @property
    def on_form(self) -> bool:
        return self.mode in "fF"


def pack(mode: Mode, table: str, stamp: int, payload: Frozen | str, then: Frozen | None = None) -> str:
    return f"{mode}{table}.{stamp:x}|{encode(payload)}" + (f"|{encode(then)}" if then else "")


def unpack(data: str) -> Tapped | None:
    head, _, body = data.partition("|")
    table, _, stamp = head[1:].partition(".")
    payload, _, then = body.partition("|")
    try:
        return Tapped(head[0], table, int(stamp, 16), payload, then)
    except (ValueError, IndexError):
        return None


@lru_cache(4096)
def encode(payload: Frozen | str) -> str:
    """A screen with no fields may be given by its name."""
    return payload if isinstance(payload, str) else ":".join(map(_token, msgspec.to_builtins(payload)))


def decode(payload: str, kinds: dict[str, type[Frozen]]) -> Any:
    """None for what no button of ours carries."""
    name, *tokens = payload.split(":")
    fields = [token.split(",")[:-1] if token.endswith(",") else unquote(token) for token in tokens]
    try:
        return msgspec.convert([name, *([] if f == [""] else f for f in fields)], kinds[name], strict=False)
    except (KeyError, msgspec.ValidationError):
        return None


def keyboard(rows: list[Row]) -> str:
    return msgspec.json.encode({"inline_keyboard": [[_json(b) for b in row] for row in rows]}).decode()


def read_keyboard(markup: dict[str, Any]) -> list[Row]:
    return [
        [
            Button(key["text"], key.get("callback_data", ""), key.get("url", ""), key.get("style", ""))
            for key in row
        ]
        for row in markup.get("inline_keyboard", ())
    ]


def in_rows(buttons: list[Button | None], width: int = 2) -> list[Row]:
    """Leaves out the moves that are not legal."""
    offered = [button for button in buttons if button]
    return [offered[start : start + width] for start in range(0, len(offered), width)]


def _token(value: Any) -> str:
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    if isinstance(value, tuple | list):
        return ",".join(map(str, value)) + ","
    return "null" if value is None else str(int(value))


def _json(button: Button) -> dict[str, str]:
    target = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": str(button.label), **target, **({"style": button.style} if button.style else {})}
