"""The articles about the bot itself. They have their own words, so they never blur the search for a rule."""

from pathlib import Path
from typing import NamedTuple

from bot.features.lookup.search.articles import Article
from bot.features.lookup.search.files import GuideFile
from bot.features.lookup.search.lexicon import Lexicon
from bot.features.lookup.search.ranking import meet
from bot.language.forms import Language
from bot.language.locales import read

# It stands where a rule's article has its game.
GUIDE = "bot"


class Match(NamedTuple):
    article: Article
    # How many of the query's terms its keywords explain, and their share of all. A guess counts for less.
    terms: int
    share: float


class Guide:
    def __init__(self, path: Path, language: Language) -> None:
        file = read(path, GuideFile)
        self._lexicon = Lexicon(language, file)
        self.title = file.title
        self.articles = {
            id: Article(GUIDE, id, entry.title, entry.related, entry.text.strip(), entry.button, entry.opens)
            for id, entry in file.articles.items()
        }
        self._phrases = {
            id: self._lexicon.phrases(f"{entry.title}, {entry.keywords}")
            for id, entry in file.articles.items()
        }

    def match(self, query: str) -> Match | None:
        """The article whose keywords explain most of the query, and of two such, the one with the longer."""
        terms = self._lexicon.read(query)
        weighty = terms.keys() - self._lexicon.weak
        best, found = (0, 0), None
        for id, phrases in self._phrases.items():
            met = [meet(phrase, terms) for phrase in phrases]
            covered = set[str]().union(*met)
            if (score := (len(covered), max(map(len, met)))) > best:
                share = sum(terms[term] for term in covered) / len(covered | weighty)
                best, found = score, Match(self.articles[id], len(covered & weighty), share)
        return found
