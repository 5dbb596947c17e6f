"""The words and signs of a game file's formulas, conditions and effects."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.features.sheets.naming import WORD, Names
from bot.language.words import words
from rules.core import limits, refuse

_KEYWORDS = (
    "and", "or", "from", "to", "best", "worst", "max", "min", "half", "explodes", "count_from", "count_to",
    "reroll", "target", "double", "otherwise", "full", "or_more", "or_less", "out", "dead", "roll", "note",
)  # fmt: skip
_VARIABLES = (
    "field", "second", "base", "difficulty", "count", "total", "natural", "same", "top", "gained", "lost",
)  # fmt: skip
_COMPARISONS = {"at_least": ">=", "at_most": "<=", "more": ">", "less": "<", "equal": "="}
_FACES = (*range(1, 11), 12, 20)
_PLAIN = str.maketrans({**dict.fromkeys("−–—‒‑…", "-"), "×": "*", "÷": "/", ",": ";"})
_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "=", "..": "-"}
_SIGN = re.compile(r"[<>=]=|=[<>]|\.\.|[-+*/();!<>=≥≤]")
_DIE = re.compile(
    r"[dдкk](?:(\d{1,4}|%|[fф](?![^\W\d_]))((?:!|[kd][hl]\d{0,2}|ro?\d{1,2})*)|(?= ?\(| [^\W\d_]))",
    re.IGNORECASE,
)
_TIMES = re.compile(r"[x\u0445](?= ?[\d(])", re.IGNORECASE)


class Token(NamedTuple):
    # A sign or a keyword stands for itself. The rest: number, die, name, side, variable, compare.
    kind: str
    value: str = ""
    # As it is written.
    piece: str = ""


END = Token("end")


class Lexicon:
    """A field's name comes before a keyword that is spelt like it."""

    def __init__(self, fields: Iterable[tuple[str, str]], sides: Iterable[str] = ()) -> None:
        named = [(name, Token("side", str(n))) for n, name in enumerate(sides, 1)]
        named += [(spelling, Token("name", name)) for spelling, name in fields]
        self._own = Names(named)

    def tokens(self, text: str) -> list[Token]:
        return list(self._read(limits.phrase(text).rstrip(". ")))

    def _read(self, written: str) -> Iterator[Token]:
        text, at = written.translate(_PLAIN), 0
        while at < len(text):
            if text[at] in ' «»"“”:':
                at += 1
                continue
            token, end = self._at(text, at)
            yield token._replace(piece=written[at:end])
            at = end

    def _at(self, text: str, at: int) -> tuple[Token, int]:
        if sign := _SIGN.match(text, at):
            plain = _SIGNS.get(sign[0], sign[0])
            return Token("compare", plain) if plain[0] in "<>=" else Token(plain), sign.end()
        if number := re.compile(r"[0-9]{1,6}(?![0-9]|\.[0-9])").match(text, at):
            return Token("number", "100" if number[0] == "00" else number[0]), number.end()
        die, named = _DIE.match(text, at), filter(None, (self._own.at(text, at), _keywords().at(text, at)))
        longest = max(named, key=lambda found: found.end, default=None)
        if die and not (longest and longest.end > die.end()):
            return Token("die", f"{die[1] or ''}:{die[2] or ''}".lower()), die.end()
        if longest:
            return longest.value, longest.end + text.startswith(("'s", "’s"), longest.end) * 2
        if times := _TIMES.match(text, at):
            return Token("*"), times.end()
        piece = word[0] if (word := WORD.match(text, at)) and word[0].isalpha() else text[at:].split()[0]
        if (like := self._own.like(piece)) and like.kind == "name":
            refuse("custom.mistyped_word", piece=piece, like=like.value)
        refuse("custom.unknown_word", piece=piece[: limits.NAME])


def parts_of(text: str, between: str = ";") -> list[str]:
    """Split at these signs, except inside brackets."""
    parts, depth = [""], 0
    for sign in text:
        depth += (sign in "(«") - (sign in ")»")
        if sign in between and depth <= 0:
            parts.append("")
        else:
            parts[-1] += sign
    return [part for part in (part.strip(" .") for part in parts) if part]


@cache
def _keywords() -> Names[Token]:
    keys = {f"words.custom.{name}": Token(name) for name in _KEYWORDS}
    keys |= {f"words.custom.{name}": Token("variable", f"${name}") for name in _VARIABLES}
    keys |= {f"words.custom.{name}": Token("compare", sign) for name, sign in _COMPARISONS.items()}
    keys |= {f"words.custom.face.{face}": Token("variable", f"%{face}") for face in _FACES}
    keys["words.custom.among"] = Token("among")
    return Names((word, token) for key, token in keys.items() for word in sorted(words(key)))
