"""Text files as editors save them."""

import math
import re

from charset_normalizer import from_bytes

# Nearly any bytes are valid Windows-1251. A BOM, a dash, an emoji or two letters betray damaged Unicode.
_UNICODE = re.compile(rb"^\xef\xbb\xbf|^\xff\xfe|^\xfe\xff|\xe2\x80|\xf0\x9f|(?:[\xd0\xd1][\x80-\xbf]){2}")


class NotText(Exception):
    """A damaged file, or one of another kind."""

    def __init__(self, data: bytes) -> None:
        readable = re.split("[\0\ufffd]", data.decode(errors="replace"), maxsplit=1)[0]
        self.line = readable.count("\n") + 1


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1251, with or without a byte order mark."""
    # In UTF-16 every space and line end has a zero byte, and no other text has any.
    encodings = ["utf_16", "utf_16_le", "utf_16_be"] if b"\0" in data else ["utf_8", "cp1251"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # The library's ranking is for prose, and takes some short UTF-8 files with emoji for Windows-1251.
    best = min(readings, key=lambda reading: reading.encoding == "cp1251", default=None)
    if best is None or "\0" in str(best) or (best.encoding == "cp1251" and _UNICODE.search(data)):
        raise NotText(data)
    return str(best).lstrip("\ufeff")
