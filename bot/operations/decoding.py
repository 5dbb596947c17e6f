"""Text files as editors save them."""

from charset_normalizer import from_bytes


class NotText(Exception):
    """A damaged file, or one of another kind."""


def decode(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1251"]).best()
    if best is None:
        raise NotText
    return str(best)
