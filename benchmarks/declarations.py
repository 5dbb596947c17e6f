"""How often the suggester is right, how long it takes, and the memory that it holds.

    python -m benchmarks.declarations [FILE] [--misses]

A row of FILE: game, language, `calm` or `fight`, the words, and the acceptable answers, best first.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from bot.features.declarations.suggester import load_vocabularies, load_weights, suggest
from bot.games.eden import themes as eden
from bot.games.western import themes as western

SETS = Path(__file__).parent / "declared"


class Row(NamedTuple):
    game: str
    language: str
    situation: str
    text: str
    labels: list[str]


def read(path: Path) -> Iterator[Row]:
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        fields = line.split("\t")
        if len(fields) == len(Row._fields) and fields[2] in ("calm", "fight"):
            yield Row(*fields[:4], [label.strip() for label in fields[4].split(",")])


def suggested(row: Row) -> tuple[list[str], bool]:
    if row.game.lower() in ("eden", "эдем"):
        found = suggest(row.text, eden.THEMES)
        return [eden.SKILL_NAMES[int(key)] for key in found.choices], found.sure
    actions = western.ACTIONS if row.situation == "fight" else {}
    in_place = {theme: (kind, *western.THEMES.get(theme, ())) for theme, kind in actions.items()}
    found = suggest(row.text, western.THEMES | in_place)
    return list(found.choices), found.sure


def marks(row: Row, choices: list[str], sure: bool) -> dict[str, bool]:
    return {
        "first": choices[:1] == row.labels[:1],
        "in three": row.labels[0] in choices[:3],
        "first, any label": bool({*choices[:1]} & {*row.labels}),
        "in three, any label": bool({*choices[:3]} & {*row.labels}),
        "sure": sure,
        "sure and wrong": sure and choices[0] not in row.labels,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SETS / "heldout.tsv")
    parser.add_argument("--misses", action="store_true", help="print them; never for the held-out set")
    arguments, process = parser.parse_args(), psutil.Process()
    rows, before, started = list(read(arguments.file)), process.memory_info().rss, time.perf_counter()
    load_vocabularies()
    load_weights()
    loading = time.perf_counter() - started
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    times = []
    for row in rows:
        started = time.thread_time()
        choices, sure = suggested(row)
        times.append((time.thread_time() - started) * 1000)
        got = marks(row, choices, sure)
        for group in ("all", row.game, row.language):
            totals[group].update({"rows": 1, **got})
        if arguments.misses and not got["first"]:
            print(row.text, row.labels, choices[:3], sep="\t")
    for group, counts in totals.items():
        count = counts.pop("rows")
        print(f"{group} ({count}):", "; ".join(f"{name} {hits / count:.1%}" for name, hits in counts.items()))
    p99 = statistics.quantiles(times, n=100)[-1]
    print(f"CPU ms a suggestion: median {statistics.median(times):.2f}, p99 {p99:.2f}, max {max(times):.2f}")
    grown = (process.memory_info().rss - before) / 2**20
    print(f"Loading: {loading:.2f} s. Memory, with the dictionary of Russian: +{grown:.0f} MB")


if __name__ == "__main__":
    main()
