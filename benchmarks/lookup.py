"""Accuracy and speed of rule search on a set of labelled queries. See docs/lookup.md."""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from bot.features.lookup.search import GUIDE, Article, library
from bot.language.locales import LANGUAGES, LOCALES

NOTHING = "-"
ANY_GAME = "*"


@dataclass(frozen=True)
class Query:
    language: str
    games: tuple[str, ...]
    accepted: frozenset[str]
    text: str

    def accepts(self, found: list[Article]) -> bool:
        if not self.accepted:
            return not found
        return any(article.id in self.accepted for article in found)


def parse(line: str) -> Query:
    fields = line.split("\t")
    if len(fields) != 4:
        raise ValueError("expected 4 fields with tabs between them: language, game, ids, query")
    language, game, ids, text = (field.strip() for field in fields)
    if language not in LANGUAGES:
        raise ValueError(f"unknown language {language!r}; use one of {', '.join(LANGUAGES)}")
    known = sorted(path.stem for path in (LOCALES / language / "articles").glob("*.toml"))
    if game not in (*known, ANY_GAME):
        raise ValueError(f"unknown game {game!r}; use one of {', '.join(known)} or {ANY_GAME}")
    games = tuple(known) if game == ANY_GAME else (game,)
    accepted = frozenset(id.strip() for id in ids.split(",")) - {NOTHING}
    for id in accepted:
        if not any(library(language).article(game, id) for game in (*games, GUIDE)):
            raise ValueError(f"{game} has no article {id!r}")
    return Query(language, games, accepted, text)


def load(path: Path) -> list[Query]:
    queries = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                queries.append(parse(line))
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from None
    if not queries:
        raise ValueError(f"{path} holds no queries")
    return queries


def share(results: list[bool]) -> str:
    return f"{sum(results)}/{len(results)} = {sum(results) / len(results):.1%}"


def report(queries: list[Query], show_misses: bool) -> None:
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    times = []
    for query in queries:
        shelf = library(query.language)
        started = time.perf_counter()
        found = shelf.search(query.text, query.games)
        times.append((time.perf_counter() - started) * 1000)
        right = query.accepts(found[:1])
        for language in (query.language, "all"):
            if query.accepted:
                results["on topic, right article first", language].append(right)
                results["on topic, right article offered", language].append(query.accepts(found))
            else:
                results["off topic, nothing found", language].append(right)
        if show_misses and not right:
            wanted = ",".join(sorted(query.accepted)) or NOTHING
            got = ",".join(article.id for article in found[:3]) or NOTHING
            print(f"miss {query.language} {'+'.join(query.games)}: {query.text} | wanted {wanted}, got {got}")
    for (kind, language), outcomes in sorted(results.items()):
        print(f"{kind:<32} {language:<4} {share(outcomes)}")
    times.sort()
    slow = times[int(len(times) * 0.99)]
    print(f"ms a query: median {statistics.median(times):.2f}, p99 {slow:.2f}, max {times[-1]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a set of queries, such as benchmarks/queries/tuning.tsv")
    parser.add_argument("--misses", action="store_true", help="list the queries that were answered wrongly")
    arguments = parser.parse_args()
    try:
        queries = load(arguments.path)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    report(queries, arguments.misses)


if __name__ == "__main__":
    main()
