"""Where the texts live. A language is a folder there, and nothing else."""

from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

LOCALES = Path(__file__).resolve().parents[2] / "locales"
DEFAULT_LANGUAGE = "ru"
LANGUAGES = tuple(sorted(path.name for path in LOCALES.iterdir() if path.is_dir()))


def read(path: Path, shape: type[T]) -> T:
    # utf-8-sig: editors on Windows put a byte order mark first.
    return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=shape)
