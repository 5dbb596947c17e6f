"""One language's articles for every game: by id, by section and by search."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from bot.features.lookup.search.articles import Article, Section
from bot.features.lookup.search.files import Entry, GameFile, LookupFile
from bot.features.lookup.search.guide import GUIDE, Guide
from bot.features.lookup.search.lexicon import Lexicon
from bot.features.lookup.search.ranking import Index
from bot.language.forms import Language
from bot.language.locales import LOCALES, read

MAX_RESULTS = 5
# A runner-up is offered only if it scores this share of the best.
RUNNER_UP = 0.3
# An article about the bot is offered if it explains more than this share of the query, or two of its words.
# It comes before a rule if it does both, or explains the whole.
ABOUT_THE_BOT = 0.7


class Library:
    def __init__(self, folder: Path) -> None:
        language, lists = Language(folder), read(folder / "lookup.toml", LookupFile)
        self._lexicon = Lexicon(language, lists)
        self._articles: dict[str, dict[str, Article]] = {}
        self._contents: dict[str, list[Section]] = {}
        self._indexes: dict[str, Index] = {}
        self._games_by_name: dict[str, str] = {}
        self._titles: dict[frozenset[str], list[Article]] = {}
        self._guide = Guide(folder / "guide.toml", language)
        self._articles[GUIDE] = self._guide.articles
        self._contents[GUIDE] = [Section(self._guide.title, tuple(self._guide.articles.values()))]
        absent = self._lexicon.phrases(lists.absent)
        for path in sorted((folder / "articles").glob("*.toml")):
            file = read(path, GameFile)
            self._shelve(path.stem, file, lists)
            self._indexes[path.stem] = Index(file, self._lexicon, absent)
            self._games_by_name |= dict.fromkeys(self._lexicon.learn(file.names), path.stem)

    def article(self, game: str, id: str) -> Article | None:
        return self._articles.get(game, {}).get(id)

    def contents(self, game: str) -> list[Section]:
        return list(self._contents.get(game, ()))

    def search(self, query: str, games: Sequence[str], *, wary: bool = False) -> list[Article]:
        """The best articles first, or none when these games and the bot lack the subject.

        `wary` is for a question that may be about anything: a rule must then fit it well.
        """
        rules, titled = self._rules(query, games, wary)
        match = self._guide.match(query)
        if not match or not (match.share > ABOUT_THE_BOT or match.terms > 1):
            return rules
        if (match.share == 1 or (match.share > ABOUT_THE_BOT and match.terms > 1)) and not titled:
            # A rule that was found by guessing at «поиграть» is only noise.
            guessed = 1 not in self._lexicon.read(query).values()
            return [match.article, *(() if guessed or wary else rules)][:MAX_RESULTS]
        return [*rules[:1], match.article, *rules[1:]][:MAX_RESULTS]

    def _rules(self, query: str, games: Sequence[str], wary: bool) -> tuple[list[Article], bool]:
        """Also whether the query is the first one's title."""
        terms = self._lexicon.read(query)
        names = [term for term, trust in terms.items() if term in self._games_by_name and trust == 1]
        named = {self._games_by_name[name] for name in names}
        games = [game for game in games if game in self._indexes and (game in named or not named)]
        for name in names:
            del terms[name]
        if named and not terms:
            listed = [article for game in games for article in self._articles[game].values()]
            return listed[:MAX_RESULTS], True

        scores = {
            self._articles[game][id]: score
            for game in games
            for id, score in self._indexes[game].scores(terms, wary=wary).items()
        }
        cutoff = RUNNER_UP * max(scores.values(), default=0)
        ranked = sorted(
            (article for article, score in scores.items() if score >= cutoff),
            key=lambda article: (-scores[article], games.index(article.game), article.id),
        )
        titled = self._titles.get(frozenset(terms), [])
        exact = [article for game in games for article in titled if article.game == game]
        return list(dict.fromkeys(exact + ranked))[:MAX_RESULTS], bool(exact)

    def _shelve(self, game: str, file: GameFile, lists: LookupFile) -> None:
        self._articles[game] = {}
        sections: dict[str, list[Article]] = {key: [] for key in file.sections}
        for id, entry in file.articles.items():
            article = Article(game, id, entry.title, entry.related, _template(entry, lists))
            self._articles[game][id] = article
            sections[entry.section].append(article)
            self._titles.setdefault(frozenset(self._lexicon.learn(entry.title)), []).append(article)
        self._contents[game] = [Section(file.sections[key], tuple(held)) for key, held in sections.items()]


def _template(entry: Entry, lists: LookupFile) -> str:
    parts = [entry.rule.strip()]
    if entry.house:
        parts.append(f"<b>{lists.house_label}</b>\n{entry.house.strip()}")
    parts.append(f"<b>{lists.example_label}</b>\n<i>{entry.example.strip()}</i>")
    return "\n\n".join(parts)


@cache
def library(language: str) -> Library:
    return Library(LOCALES / language)
