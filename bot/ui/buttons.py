"""What a button carries, within Telegram's 64 bytes: a move or a step.

c<table id>.<stamp>.<version>|name:field:field        on a card
f<table id>.<stamp>.<version>|name:field:field        on a page that anyone may turn
p<table id>.<stamp>.<version>.<panel>|<owner>:<mark>  on a panel
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple
from urllib.parse import unquote

import msgspec

from bot.delivery.markup import masked
from rules.core import Command, Frozen

LONGEST_DATA = 64
_LONGEST_HEAD = 20
_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in "%:,|"}
# The longest labels that a phone shows whole, for each number of buttons in a row.
_FITS = {3: 11, 2: 21}


class Step(Frozen, tag=True, array_like=True):
    """A function of a flow, and its arguments: the draft. `Flow.step` makes a kind of it for each."""

    function: ClassVar[Callable[..., Any]]
    is_action: ClassVar[bool]
    makes_move: ClassVar[bool]
    once: ClassVar[bool] = False

    @property
    def draft(self) -> tuple[Any, ...]:
        return msgspec.structs.astuple(self)

    def run(self, context: Any) -> Any:
        return type(self).function(context, *self.draft)


Payload = Command | Step
# What the panel shows after a move. With none of these, it closes.
Then = Step | Literal["stay", "back"] | None


class Button(NamedTuple):
    label: str
    payload: Payload | None = None
    then: Then = None
    url: str = ""
    # Copied to the clipboard by a tap.
    copy: str = ""
    style: str = ""


class Tapped(NamedTuple):
    mode: str
    table: str
    # The journal's length when it was drawn, or 0 if it cannot go stale.
    stamp: int
    version: str
    payload: str
    panel: int = 0

    def data(self) -> str:
        panel = f".{self.panel:x}" if self.mode == "p" else ""
        return f"{self.mode}{self.table}.{self.stamp:x}.{self.version}{panel}|{self.payload}"


def unpack(data: str) -> Tapped | None:
    head, _, payload = data.partition("|")
    table, stamp, version, panel, *_rest = *head[1:].split("."), "", "", ""
    try:
        return Tapped(head[0], table, int(stamp, 16), version, payload, int(panel or "0", 16))
    except (ValueError, IndexError):
        return None


def plain(payload: Payload) -> Sequence[Any]:
    """Its name and its fields. The hook is for texts, which come as a subclass of str."""
    fields: Sequence[Any] = msgspec.to_builtins(payload, enc_hook=str)
    return fields


@lru_cache(4096)
def encode(payload: Payload) -> str:
    """Less its last fields, as far as they have their defaults."""
    fields = list(plain(payload))
    for value, default in zip(
        msgspec.structs.astuple(payload)[::-1], payload.__struct_defaults__[::-1], strict=False
    ):
        if value != default:
            break
        fields.pop()
    return ":".join(map(_token, fields))


def split(text: str) -> list[Any]:
    """The name and the fields, still as text."""
    name, *tokens = text.split(":")
    fields = [token.split(",")[:-1] if token.endswith(",") else unquote(token) for token in tokens]
    return [name, *([] if field == [""] else field for field in fields)]


def fits_a_card(payload: Payload) -> bool:
    try:
        return len(encode(payload).encode()) <= LONGEST_DATA - _LONGEST_HEAD
    except (TypeError, ValueError):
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
        return "".join(f"{number:d}," for number in value) or ","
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
