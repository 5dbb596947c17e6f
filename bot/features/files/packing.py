"""A campaign too large for Telegram to hand back travels as gzip."""

import gzip
import zlib
from collections.abc import Sequence
from io import BytesIO

from bot.features.files.receiving import read_text
from rules.core import refuse

MEGABYTE = 2**20
# The most that a bot may download from Telegram.
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE


def is_packed(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def pack(pieces: Sequence[bytes]) -> bytes:
    """Gives only what `unpack` takes. Joining a large one's pieces first would hold the GIL for long."""
    size = sum(map(len, pieces))
    if size <= LARGEST_FILE:
        return b"".join(pieces)
    with gzip.GzipFile(fileobj=(packed := BytesIO()), mode="wb", compresslevel=6, mtime=0) as file:
        file.writelines(pieces if size <= LARGEST_UNPACKED else refuse("file.too_large_to_export"))
    return packed.getvalue() if packed.tell() <= LARGEST_FILE else refuse("file.too_large_to_export")


def unpack(data: bytes) -> bytes | bytearray:
    """UTF-8. Only a plain file has been through an editor."""
    if not is_packed(data):
        return read_text(data).encode()
    archive = zlib.decompressobj(wbits=31)
    unpacked = bytearray()
    try:
        # A megabyte at a time, as one call would end by copying it all.
        while len(unpacked) <= LARGEST_UNPACKED and (piece := archive.decompress(data, MEGABYTE)):
            unpacked += piece
            data = archive.unconsumed_tail
    except zlib.error:
        refuse("file.bad_archive")
    if len(unpacked) > LARGEST_UNPACKED:
        refuse("file.unpacks_too_large", limit=LARGEST_UNPACKED // MEGABYTE)
    if not archive.eof or archive.unused_data:
        refuse("file.bad_archive")
    return unpacked
