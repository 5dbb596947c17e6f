"""The shape of the files in locales/<lang>/. A misspelt key is an error, not a lost paragraph."""

import msgspec


class WordLists(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    stop: str
    weak: str
    synonyms: str
    common: str = ""
    lookalikes: str = ""
    slang_endings: str = ""


class LookupFile(WordLists):
    house_label: str
    example_label: str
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


class GuideFile(WordLists):
    title: str
    articles: dict[str, GuideEntry]


class BookFile(msgspec.Struct, forbid_unknown_fields=True):
    related: str
