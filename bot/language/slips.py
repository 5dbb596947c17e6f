"""What a mistyped word or title may stand for."""

from collections.abc import Collection

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA


def near(typed: str, known: Collection[str], slips: int) -> list[tuple[int, str]]:
    """The words within so many slips, nearest first. A letter added, lost, changed or swapped is one."""
    found = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [(int(count), word) for word, count, _ in found]


def likest(typed: str, known: Collection[str], percent: int) -> str:
    """The one that shares most letters, or "". Unlike a count of slips, it forgives a whole word left out."""
    found = process.extractOne(typed, known, scorer=fuzz.ratio, score_cutoff=percent)
    return found[0] if found else ""
