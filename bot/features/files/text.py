"""A file that someone has sent, as text."""

from bot.operations.decoding import NotText, decode
from rules.core.refusal import refuse


def read_text(data: bytes) -> str:
    try:
        return decode(data)
    except NotText as error:
        refuse("file.not_text", line=error.line)
