"""A campaign too large for Telegram to hand back travels as gzip."""

import gzip
import zlib

from bot.features.files.receiving import read_text
from rules.core import refuse

MEGABYTE = 2**20
# The most that a bot may download from Telegram.
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE


def is_packed(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def pack(data: bytes) -> bytes:
    """Gives only what `unpack` takes."""
    if LARGEST_FILE < len(data) <= LARGEST_UNPACKED:
        data = gzip.compress(data, compresslevel=6, mtime=0)
    if len(data) > LARGEST_FILE:
        refuse("file.too_large_to_export")
    return data


def unpack(data: bytes) -> bytes:
    """UTF-8. Only a plain file has been through an editor."""
    if not is_packed(data):
        return read_text(data).encode()
    archive = zlib.decompressobj(wbits=31)
    try:
        unpacked = archive.decompress(data, LARGEST_UNPACKED + 1)
    except zlib.error:
        refuse("file.bad_archive")
    if len(unpacked) > LARGEST_UNPACKED:
        refuse("file.unpacks_too_large", limit=LARGEST_UNPACKED // MEGABYTE)
    if not archive.eof or archive.unused_data:
        refuse("file.bad_archive")
    return unpacked
