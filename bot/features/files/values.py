"""What holds for every value of a campaign, whichever game or feature put it there."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from bot.delivery.markup import length

# A feature's own limits are tighter. These keep any text within a message, and any number exact in JSON.
_LONGEST_TEXT = 4096
_LARGEST_NUMBER = 2**53
_LONGEST_LIST = 1000
# They grow with the chat and with the campaign's age.
_GROWING = ("members", "dormant", "undone")

Path = tuple[str | int, ...]


class Fault(NamedTuple):
    kind: Literal["unknown_field", "inconsistent"]
    path: Path


def first_fault(written: Any, read: Any, path: Path = ()) -> Fault | None:
    """Compares what the file says with what was read from it, as decoding skips a misspelt field."""
    parts: list[tuple[Any, Any, Any]]
    if isinstance(written, str):
        return None if length(written) <= _LONGEST_TEXT else Fault("inconsistent", path)
    if isinstance(written, int | float):
        return None if abs(written) < _LARGEST_NUMBER else Fault("inconsistent", path)
    if isinstance(read, Struct) and isinstance(written, dict):
        names = dict(zip(read.__struct_encode_fields__, read.__struct_fields__, strict=True))
        for key in written:
            if key not in names and key != read.__struct_config__.tag_field:
                return Fault("unknown_field", (*path, key))
        parts = [(key, value, getattr(read, names[key])) for key, value in written.items() if key in names]
    elif isinstance(read, Struct):
        fields = [None] * bool(read.__struct_config__.tag) + list(structs.astuple(read))
        if len(written) > len(fields):
            return Fault("inconsistent", path)
        parts = list(zip(range(len(written)), written, fields, strict=False))
    elif not written:
        return None
    elif len(written) > _LONGEST_LIST and not (len(path) == 1 and path[0] in _GROWING):
        return Fault("inconsistent", path)
    elif isinstance(written, dict):
        parts = list(zip(written, written.values(), read.values(), strict=True))
    else:
        parts = list(zip(range(len(written)), written, read, strict=True))
    for step, value, made in parts:
        if fault := first_fault(value, made, (*path, step)):
            return fault
    return None
