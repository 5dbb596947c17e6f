"""How a language is written: its words, and the forms of each. The facts are in its language.toml."""

import re
import unicodedata
from pathlib import Path

import msgspec
import Stemmer

from bot.language.locales import read
from bot.language.morphology import load_dictionary

# A word, or one sign. A plus or a minus is a sign only before a number.
_TOKEN = re.compile(r"[^\W_]+|(?<!\w)[+-](?=\d)|[^\w\s+-]")
_TIDY = [("[\u0301\u00ad\u200b]", ""), (r"(?<!\w)[−–—](?=\d)", "-"), (" - ", " — ")]

# Patterns, and what replaces each, in order.
Rules = list[tuple[str, str]]


class _File(msgspec.Struct, forbid_unknown_fields=True):
    stemmer: str
    letters: str
    inflected: bool
    wrong_keys: str
    right_keys: str
    prefixes: str
    plain: Rules
    by_ear: Rules


class Rewrite:
    def __init__(self, rules: Rules) -> None:
        self._rules = [(re.compile(old), new) for old, new in rules]

    def __call__(self, text: str) -> str:
        for old, new in self._rules:
            text = old.sub(new, text)
        return text


class Language:
    def __init__(self, folder: Path) -> None:
        file = read(folder / "language.toml", _File)
        self.letters = frozenset(file.letters)
        # Whether the dictionary of Russian knows it.
        self.inflected = file.inflected
        # The same for all the ways to spell a word by ear: «колеблется», «калеблица».
        self.sound = Rewrite(file.by_ear)
        self._plain = Rewrite(_TIDY + file.plain)
        self._layout = str.maketrans(file.wrong_keys, file.right_keys)
        self._prefixes = file.prefixes.split()
        self._dictionary = load_dictionary()
        self._stemmer = Stemmer.Stemmer(file.stemmer, 0)

    def plain(self, text: str) -> str:
        return self._plain(unicodedata.normalize("NFKC", text).lower())

    def tokens(self, text: str) -> list[str]:
        return _TOKEN.findall(self.plain(text))

    def layouts(self, text: str) -> list[str]:
        """Also as it was meant, if the keyboard may have been left in another layout."""
        strange = any(key.isalpha() and ord(key) in self._layout for key in text)
        return [text, text.translate(self._layout)] if strange else [text]

    def has(self, word: str) -> bool:
        """Whether it is surely a real word."""
        return self.inflected and bool(self._dictionary.word_is_known(word))

    def stem(self, word: str) -> str:
        return str(self._stemmer.stemWord(word))

    def unprefixed(self, word: str) -> list[str]:
        return [word, *(word[len(prefix) :] for prefix in self._prefixes if word.startswith(prefix))]
