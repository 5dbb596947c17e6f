"""The catalogs' messages as they are written, and those of them that list words to be understood."""

from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from bot.language.locales import LANGUAGES, LOCALES
from rules.core.limits import fold


@cache
def messages(language: str) -> Catalog:
    """They are read as `.po`, so there is no compiled copy to go stale."""
    whole = Catalog(language)
    for path in sorted((LOCALES / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                whole[message.id] = message
    return whole


@cache
def words(key: str) -> frozenset[str]:
    """The spellings of a word that people type, in every language."""
    listed = (str(messages(language)[key].string) for language in LANGUAGES)
    return frozenset(fold(word) for spellings in listed for word in spellings.split(","))
