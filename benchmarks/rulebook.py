"""Search in a rulebook with no keywords: python -m benchmarks.rulebook BOOK QUESTIONS

A question's line has the headings that answer it, with | between them, then a tab and its words.
"""

import argparse
import statistics
import time
import tracemalloc
from pathlib import Path

from benchmarks.lookup import share
from bot.features.files.kinds import as_text
from bot.features.lookup.search.book import BookIndex
from bot.features.papers.taking import read_paper
from rules.core.limits import look


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the questions that were missed")
    parser.add_argument("--memory", action="store_true", help="weigh the index too")
    chosen = parser.parse_args()
    started = time.process_time()
    sections = read_paper("rules", as_text(chosen.book.read_bytes(), chosen.book.suffix), "")[1].sections
    index = BookIndex(sections)
    print(f"{len(sections)} sections, read and indexed in {time.process_time() - started:.1f} s of CPU")
    first, offered, times = [], [], []
    for line in filter(str.strip, chosen.questions.read_text(encoding="utf-8-sig").splitlines()):
        headings, question = line.split("\t")
        started = time.process_time()
        hits = index.search(question, 3)
        times.append(1000 * (time.process_time() - started))
        found = [sections[hit.section].title for hit in hits]
        right = [look(title) in map(look, headings.split("|")) for title in found]
        first.append(any(right[:1]))
        offered.append(any(right))
        if chosen.misses and not any(right):
            print(f"miss: {question} | wanted {headings}, got {found}")
    print(f"the right section first: {share(first)}; among the first three: {share(offered)}")
    print(f"ms of CPU a question: median {statistics.median(times):.1f}, max {max(times):.1f}")
    if chosen.memory:
        tracemalloc.start()
        index = BookIndex(sections)
        print(f"the index takes {tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB")


if __name__ == "__main__":
    main()
