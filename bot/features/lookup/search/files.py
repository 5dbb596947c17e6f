"""The shape of the files in locales/<lang>/. A misspelt key is an error, not a lost paragraph."""

from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")


class LanguageFile(msgspec.Struct, forbid_unknown_fields=True):
    stemmer: str
    house_label: str
    example_label: str
    fold: dict[str, str]
    wrong_keys: str
    right_keys: str
    keyboard: str
    sound_alike: str
    by_ear: dict[str, str]
    prefixes: str
    slang_endings: str
    stop: str
    weak: str
    common: str
    lookalikes: str
    synonyms: str
    absent: str


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    section: str
    title: str
    related: tuple[str, ...]
    rule: str
    example: str
    keywords: str
    house: str = ""


class GameFile(msgspec.Struct, forbid_unknown_fields=True):
    names: str
    absent: str
    sections: dict[str, str]
    articles: dict[str, Entry]


class GuideEntry(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    related: tuple[str, ...]
    text: str
    button: str
    # What the button carries: a step of a panel, or an action.
    opens: str
    keywords: str


class GuideFile(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    stop: str
    weak: str
    synonyms: str
    articles: dict[str, GuideEntry]


def read(path: Path, shape: type[T]) -> T:
    # utf-8-sig: editors on Windows put a byte order mark first.
    return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=shape)
