"""What a sentence says that its speaker does, before any game has made a move of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.features.declarations.suggester.clues import PLAIN_DEED, Clue, reader_for
from bot.features.declarations.suggester.grammar import Grammar, Word

# Each further clue to one theme counts this much of the one before.
FURTHER_CLUE = 0.55
# A deed after the first counts this much.
_LATER_DEED = 0.85
# These are only the way to a deed that follows: «перекатываюсь и стреляю».
_ON_THE_WAY = frozenset({"running", "jumping", "climbing", "dodging", "cover", "drawing", "everyday"})
_PASSING = 0.6
# Lighter clues only lean toward a theme. They order the choices, and call for no roll.
_NAMED_FROM = 1.7
_BARE = 2


class Gist(NamedTuple):
    sentence: tuple[Word, ...]
    themes: Mapping[str, float]
    # The heaviest theme, or "" if the words say too little.
    theme: str
    # The words of the clause that holds the deed.
    clause: tuple[Word, ...]
    # The noun that the deed is aimed at, unless it could be said of anyone: «в лампу», but not «в ногу».
    aim: Word | None
    # 2 for «во второго».
    ordinal: int
    # It is plainly the speaker's own deed: «стреляю» or «выстрел», but not «стреляй!» or «он попал».
    own: bool
    # A question, a memory or a wish.
    remark: bool
    asks: bool

    @property
    def is_idle(self) -> bool:
        """It answers no question of the table."""
        return self.theme == "everyday" or (self.remark and not self.theme)

    @property
    def leaning(self) -> str:
        """The theme of a bare verb that needs an object to settle it, such as «чиню»."""
        loose = self.own and len(self.sentence) <= _BARE and "everyday" not in self.themes
        return max(self.themes, key=self.themes.__getitem__, default="") if loose else ""

    def names(self, *themes: str) -> bool:
        return any(self.themes.get(theme, 0) >= _NAMED_FROM for theme in themes)


@lru_cache(64)
def gist_of(text: str, guesses: bool = True) -> Gist:
    reader = reader_for(text)
    grammar, sentence = reader.grammar, reader.grammar.read(text)
    clues = reader.clues(sentence, guesses)
    themes = _themes(clues)
    theme = max(themes, key=themes.__getitem__, default="")
    main = max((clue for clue in clues if clue.theme == theme), key=lambda clue: clue.weight, default=None)
    clause = tuple(word for word in sentence if not main or word.clause == sentence[main.place].clause)
    acts = any(word.is_own and not word.negated for word in clause)
    unreal = any(word.text in grammar.unreal for word in sentence)
    asks = text.rstrip(" )").endswith("?") or any(word.text in grammar.questions for word in sentence[:1])
    named = themes.get(theme, 0) >= _NAMED_FROM
    offstage = not named and any(map(grammar.is_idle, sentence)) and not any(w.is_own for w in sentence[:1])
    remark = (not acts and unreal) or (asks and not (acts and named)) or (offstage and not themes)
    verbs = [word for word in clause if word.is_verb and word.known and not word.tags & {"INFN", "GRND"}]
    return Gist(
        tuple(sentence),
        themes,
        theme if named and not (remark and unreal) else "",
        clause,
        _aim(grammar, clause, direct=theme in ("melee", "medicine")),
        next((n for word in (*clause[::-1], *sentence) if (n := grammar.ordinals.get(word.key))), 0),
        acts or not (verbs or remark),
        remark,
        asks,
    )


def total(weights: Iterable[float], further: float) -> float:
    return sum(weight * further**n for n, weight in enumerate(sorted(weights, reverse=True)))


def _themes(clues: Sequence[Clue]) -> dict[str, float]:
    deeds = [clue for clue in clues if clue.deed and clue.weight >= PLAIN_DEED]
    purposeful = [clue for clue in deeds if clue.theme not in _ON_THE_WAY]
    main = min((clue.place for clue in purposeful or deeds), default=None)
    weights = defaultdict(list)
    for clue in clues:
        share = 1.0
        if main is not None and clue.deed and clue.place > main:
            share = _LATER_DEED
        elif main is not None and clue.theme in _ON_THE_WAY and clue.place < main and clue.deed:
            share = _PASSING
        weights[clue.theme].append(clue.weight * share)
    return {theme: total(found, FURTHER_CLUE) for theme, found in weights.items()}


def _aim(grammar: Grammar, clause: Sequence[Word], *, direct: bool) -> Word | None:
    """After «в» or «по», or with `direct`, the verb's own object as well."""
    aimed = False
    for word in clause:
        if word.text in grammar.toward or (direct and (word.is_verb or word.text in grammar.determiners)):
            aimed = True
        elif word.key in grammar.anyone or word.tags & {"PREP", "ablt", "loct"}:
            aimed = False
        elif aimed and ("NOUN" in word.tags or not (word.tags or word.text in grammar.determiners)):
            return None if word.key in grammar.ordinals else word
    return None
