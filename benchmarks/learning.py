"""Fits the suggester's weights to the two tuning sets, and saves them.

    python -m benchmarks.learning [FILE]

FILE stands in for moves/tuning.tsv. A row names a move and not a theme, so it counts for every theme that
the bot would turn into that move. docs/declarations.md describes the model.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy import sparse, special

from benchmarks import declarations
from benchmarks.named_moves import SETS, labels_of
from benchmarks.situations import BORIS, table_for
from bot.app import REGISTRY
from bot.features.declarations.meaning import by_theme
from bot.features.declarations.reading import read, setting_of
from bot.features.declarations.suggester import FOR_A_ROLL, IDLE, load_vocabularies
from bot.features.declarations.suggester.clues import MANNERS, PLAIN_DEED, Theme
from bot.features.declarations.suggester.cues import Cue, cues
from bot.features.declarations.suggester.weights import PATH, SCALE, Weights, load_weights
from bot.language.locales import LOCALES
from bot.language.locales import read as read_file
from bot.ui.view import group_view

THEMES = sorted(load_vocabularies()[0].themes - {*MANNERS})
STEPS, RATE = 120, 0.15
# How hard a weight is pulled toward where it began, and toward exactly nothing.
RIDGE, LASSO = 1e-4, 1e-5
# Before any fitting, a listed word counts this much toward its own theme.
LISTED = 1.2
LISTS = {f"listed:{kind}:{theme}": theme for kind in ("phrase", "deed", "thing") for theme in THEMES}
# Each step hides this share of what the words say, so that no row is learnt by heart.
HIDDEN = 0.4
# With no target in the words, these labels are told apart by nothing.
_ALIKE = {"back": "shoot", "ask": "attack shoot ask", **dict.fromkeys(("close", "retreat", "prone"), "speed")}


class Example(NamedTuple):
    cues: list[Cue]
    facts: Sequence[str]
    themes: Sequence[str]


@cache
def _themes(situation: str, labels: str) -> list[str]:
    view = group_view(REGISTRY, table_for(situation))
    deed = read(view, view.state.names[BORIS.name], "")
    # A label's target goes, but an adventure's choice keeps its number.
    kinds = [re.sub(r":\D.*", "", label.strip()) for label in labels.split(",")]
    wanted = {one for kind in kinds for one in _ALIKE.get(kind, kind).split()}
    offers = {theme: labels_of(view, deed, meaning)[0] for theme, meaning in by_theme(view, deed, THEMES)}
    # The tables' fighters stand too far apart for a blow.
    offers["melee"] |= {"strike"}
    # Many themes come to no move at some tables, but only the idle ones say that there is none.
    return [theme for theme in THEMES if offers[theme] & wanted - (set() if theme in IDLE else {"none"})]


def examples(moves: Path) -> Iterator[Example]:
    rows = [row.split("\t") for row in moves.read_text(encoding="utf-8").splitlines()]
    rows += [
        [f"{row.game}.{row.situation}", "skill", row.text, row.labels[0]]
        for row in declarations.read(declarations.SETS / "tuning.tsv")
    ]
    untaught: Counter[str] = Counter()
    for situation, kind, words, labels in rows:
        if kind == "answer":
            continue
        if not (themes := _themes(situation, labels)):
            untaught[labels.partition(":")[0]] += 1
            continue
        view, text = group_view(REGISTRY, table_for(situation)), words.replace("\\n", "\n")
        setting = setting_of(view, view.state.names[BORIS.name], text)[0]
        row = _narrowed(Example(list(cues(text, dict(setting.cast))), setting.facts, themes))
        yield row
        if kind == "skill":
            yield row._replace(facts=FOR_A_ROLL.facts)
    print("Rows that no theme comes to, and that so teach nothing:", dict(untaught.most_common()))


def _narrowed(row: Example) -> Example:
    """A shot and a punch are both an attack. Where the lists can tell which it was, the row says so."""
    weights: Counter[str] = Counter()
    for name, amount in (said for cue in row.cues for said in cue.says if said[0].startswith("listed")):
        weights[name.rpartition(":")[2]] += amount
    listed = [theme for theme in row.themes if weights[theme] >= PLAIN_DEED]
    return row._replace(themes=listed or row.themes)


def from_the_lists() -> Iterator[Example]:
    """Each verb and phrase that settles the matter, said by itself."""
    for path in sorted(LOCALES.glob("*/declarations/*.toml")):
        for theme, words in read_file(path, dict[str, Theme]).items() if path.stem != "grammar" else ():
            phrases = (re.sub(r"\|\S+", "", one) for one in words.phrases.split(",") if one.strip())
            for text in (*words.verbs.split(), *phrases) if theme in THEMES else ():
                yield Example(list(cues(" ".join(text.split()), {})), FOR_A_ROLL.facts, [theme])


def _matrix(rows: Sequence[Sequence[tuple[str, float]]], names: Sequence[str]) -> sparse.csr_array:
    column = {name: n for n, name in enumerate(names)}
    cells = [(much, n, column[name]) for n, row in enumerate(rows) for name, much in row if name in column]
    amounts, *places = zip(*cells, strict=True)
    return sparse.csr_array((amounts, places), (len(rows), len(names)), dtype="f")


class _Adam:
    def __init__(self, *shape: int) -> None:
        self.value, self._mean, self._square = (np.zeros(shape, "f") for _ in range(3))

    def descend(self, slope: np.ndarray, step: int, rate: float) -> None:
        self._mean += 0.1 * (slope - self._mean)
        self._square += 0.01 * (slope**2 - self._square)
        pace = rate * min(1, 2.04 - 2 * step / STEPS) / (np.sqrt(self._square / (1 - 0.99**step)) + 3e-4)
        self.value -= pace * self._mean / (1 - 0.9**step)
        self.value -= np.clip(self.value, -pace * LASSO, pace * LASSO)


def fit(data: Sequence[Example]) -> Weights:
    """Makes it as likely as it can that each row's theme is one of the right ones."""
    words = [cue for row in data for cue in row.cues]
    facts = [[(f"table:{fact}", 1.0) for fact in ("any", *row.facts)] for row in data]
    seen = Counter(name for says in (*(cue.says for cue in words), *facts) for name, _ in says)
    features = sorted({*LISTS, *(name for name in seen if seen[name] > 2 * name.startswith("pair"))})
    places = sorted({name for cue in words for name in cue.stands})
    says, table = _matrix([cue.says for cue in words], features), _matrix(facts, features)
    stands = _matrix([[(name, 1) for name in cue.stands] for cue in words], places)
    owner = np.repeat(np.arange(len(data)), [len(row.cues) for row in data])
    right = np.array([[theme in row.themes for theme in THEMES] for row in data])
    start = np.array([[LISTED * (LISTS.get(name) == theme) for theme in THEMES] for name in features], "f")
    # The lists were made to fit some of these rows, which would make them look surer than they are.
    ridge = np.array([[RIDGE * (10 if name.startswith(("listed", "form")) else 1)] for name in features], "f")
    learnt, counting, chance = _Adam(*start.shape), _Adam(len(places)), np.random.default_rng(0)
    for step in range(1, STEPS + 1):
        weights, counts, shown = start + learnt.value, 2 * special.expit(stands @ counting.value), says.copy()
        shown.data *= (chance.random(says.nnz) > HIDDEN) / (1 - HIDDEN)
        said = shown @ weights
        pooled = sparse.csr_array((counts, (owner, np.arange(len(words)))), (len(data), len(words)))
        scores = pooled @ said + table @ weights
        wanted = special.softmax(np.where(right, scores, -np.inf), 1)
        errors = (special.softmax(scores, 1) - wanted) / len(data)
        learnt.descend(shown.T @ (pooled.T @ errors) + table.T @ errors + ridge * learnt.value, step, RATE)
        by_word = (errors[owner] * said).sum(1) * counts * (1 - counts / 2)
        counting.descend(stands.T @ by_word + 20 * RIDGE * counting.value, step, RATE / 3)
    rows = (_whole(THEMES, row) for row in start + learnt.value)
    kept = {name: row for name, row in zip(features, rows, strict=True) if row}
    return Weights(THEMES, _whole(places, counting.value), kept)


def _whole(names: Sequence[str], values: np.ndarray) -> dict[str, int]:
    return {name: int(value) for name, value in zip(names, np.rint(values * SCALE), strict=True) if value}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SETS / "tuning.tsv")
    # Which themes come to which move depends on the weights too, and must not depend on the last ones.
    last, sure = load_weights(), round(3 * LISTED * SCALE)
    last.themes, last.stands, last.says = THEMES, {}, {name: {theme: sure} for name, theme in LISTS.items()}
    data = [*examples(parser.parse_args().file), *from_the_lists()]
    weights = fit(data)
    text = json.dumps(msgspec.to_builtins(weights), ensure_ascii=False, separators=(",", ":"))
    # A line for each feature, so that a diff can be read.
    PATH.write_text(text.replace("},", "},\n") + "\n", encoding="utf-8")
    print(f"{len(data)} rows; {len(weights.says)} features; {sum(map(len, weights.says.values()))} weights")


if __name__ == "__main__":
    main()
