"""What a text says that its speaker does, before any game has made a move of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.features.declarations.suggester.clues import reader_for
from bot.features.declarations.suggester.cues import SELF, Cue, cues
from bot.features.declarations.suggester.grammar import Grammar, Word
from bot.features.declarations.suggester.weights import load_weights

# These call for no roll.
IDLE = ("everyday", "going")
# A theme less likely than this is not tried.
_UNLIKELY = 0.01
_MOST_THEMES = 5


class Setting(NamedTuple):
    """Where the words are said."""

    # Such as "fight", and the kinds of move that the table has ready for the speaker.
    facts: tuple[str, ...] = ()
    # The words that name somebody, each with SELF, ALLY or FOE.
    cast: tuple[tuple[str, str], ...] = ()


# The words are known to call for a roll, as the purpose of a check does.
FOR_A_ROLL = Setting(("roll",))


class Gist(NamedTuple):
    sentence: tuple[Word, ...]
    # The chance of each theme that is worth trying, the likeliest first.
    themes: Mapping[str, float]
    # The one that is being tried.
    theme: str
    # The sentence that holds the deed, and the words of its clause.
    part: str
    clause: tuple[Word, ...]
    # The noun that the deed is aimed at, unless it could be said of anyone: «в лампу», but not «в ногу».
    aim: Word | None
    # 2 for «во второго».
    ordinal: int
    # It is plainly the speaker's own deed: «стреляю» or «выстрел», but not «стреляй!» or «он попал».
    own: bool
    asks: bool

    @property
    def is_idle(self) -> bool:
        return self.theme in IDLE


@lru_cache(64)
def gist_of(text: str, setting: Setting = Setting()) -> Gist:  # noqa: B008
    grammar, weights, read = reader_for(text).grammar, load_weights(), list(cues(text, dict(setting.cast)))
    likeliest = list(weights.odds(read, setting.facts).items())[:_MOST_THEMES] if read else [(IDLE[0], 1.0)]
    themes = {theme: chance for theme, chance in likeliest if chance >= _UNLIKELY}
    deed = next((theme for theme in themes if theme != IDLE[0]), IDLE[0])
    part, clause = _deed(read, [weights.toward(cue, deed) for cue in read])
    sentence = tuple(cue.word for cue in read)
    asks = text.rstrip(" )").endswith("?") or any(word.text in grammar.questions for word in sentence[:1])
    remark = asks or any(word.text in grammar.unreal for word in sentence)
    told = any(word.is_verb and word.known and not word.tags & {"INFN", "GRND"} for word in clause)
    # «Борис выбил дверь» is told of oneself.
    by_name = not remark and any(dict(setting.cast).get(word.text) == SELF for word in clause)
    acts = by_name or any(word.is_own and not word.negated for word in clause)
    return Gist(
        sentence,
        themes,
        next(iter(themes)),
        part,
        clause,
        _aim(grammar, clause),
        next((n for word in (*clause[::-1], *sentence) if (n := grammar.ordinal(word))), 0),
        acts or not (told or remark),
        asks,
    )


def _deed(read: Sequence[Cue], added: Sequence[float]) -> tuple[str, tuple[Word, ...]]:
    """The part that adds most to the theme, and the clause in it that does."""
    parts: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for cue, amount in zip(read, added, strict=True):
        parts[cue.part][cue.word.clause] += max(amount, 0)
    part = max(parts, key=lambda one: sum(parts[one].values()), default="")
    clause = max(parts[part], key=parts[part].__getitem__, default=0)
    return part, tuple(cue.word for cue in read if (cue.part, cue.word.clause) == (part, clause))


def _aim(grammar: Grammar, clause: Sequence[Word]) -> Word | None:
    """The noun after «в» or «по», or one who is the verb's own object."""
    after = ""
    for word in clause:
        noun = "NOUN" in word.tags or not (word.tags or word.text in grammar.determiners)
        if word.text in grammar.toward or word.is_verb:
            after = "verb" if word.is_verb else "toward"
        elif word.key in grammar.anyone or word.tags & {"PREP", "ablt", "loct"} or grammar.ordinal(word):
            after = ""
        elif noun and (after == "toward" or (after and "anim" in word.tags and "nomn" not in word.tags)):
            return word
    return None
