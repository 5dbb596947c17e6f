"""How likely each theme is, by weights that benchmarks/learning.py has fitted to the tuning sets."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import exp
from pathlib import Path

import msgspec

from bot.features.declarations.suggester.cues import Cue

PATH = Path(__file__).with_name("weights.json")
# The file has whole numbers, of which this many make 1.
SCALE = 20


class Weights(msgspec.Struct):
    themes: list[str]
    stands: dict[str, int]
    # For what a word says, and for each fact of the table.
    says: dict[str, dict[str, int]]

    def odds(self, cues: Sequence[Cue], facts: Iterable[str]) -> dict[str, float]:
        """The likeliest first."""
        scores = dict.fromkeys(self.themes, 0.0)
        counted = [(1.0, [(f"table:{fact}", 1.0) for fact in ("any", *facts)])]
        for count, says in (*counted, *((self._count(cue), cue.says) for cue in cues)):
            for feature, amount in says:
                for theme, weight in self.says.get(feature, {}).items():
                    scores[theme] += count * amount * weight
        best = max(scores.values())
        chances = {theme: exp((score - best) / SCALE) for theme, score in scores.items()}
        whole = sum(chances.values())
        return {theme: chances[theme] / whole for theme in sorted(chances, key=lambda one: -chances[one])}

    def toward(self, cue: Cue, theme: str) -> float:
        """What this word adds to the theme."""
        said = sum(amount * self.says.get(feature, {}).get(theme, 0) for feature, amount in cue.says)
        return self._count(cue) * said / SCALE

    def _count(self, cue: Cue) -> float:
        return 2 / (1 + exp(-sum(self.stands.get(one, 0) for one in cue.stands) / SCALE))


@cache
def load_weights() -> Weights:
    return msgspec.json.decode(PATH.read_bytes(), type=Weights)
