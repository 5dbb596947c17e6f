"""Text files as editors save them."""

import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1251, with or without a byte order mark."""
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.decode("cp1251", errors="replace")
