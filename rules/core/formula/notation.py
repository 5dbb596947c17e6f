"""The patterns that parts of a formula share. They see text as the scanner folds it."""

import re

from rules.core.formula.result import Comparison

LETTER = r"[^\W\d_]"
WORD_START = rf"(?<!{LETTER})"
WORD_END = rf"(?!{LETTER})"
DIE = "[dдкk]"
SIDES = rf"(?:[0-9]+|%|[fф](?:{WORD_END}|(?=k|d[hl])))"
# A lone «к» before a number is the preposition: «к 3 главе».
OPERAND = rf"(?:[0-9]|(?!к ){DIE} *{SIDES})"
# Labels that open with an operator's sign: <b>удар</b>, *удар*.
MARKUP = rf" +(?:</?{LETTER}[^<>]*>|\*+(?!{OPERAND}){LETTER}[^*]*\*)"
_COMPARISONS: dict[str, Comparison] = {
    "> *=|=>|≥": ">=",
    "< *=|=<|≤": "<=",
    ">": ">",
    "<": "<",
    "==?": "=",
}
COMPARISON = f"(?:{'|'.join(_COMPARISONS)})"


def comparison(sign: str) -> Comparison:
    return next(plain for spellings, plain in _COMPARISONS.items() if re.fullmatch(spellings, sign))


def any_of(words: str) -> str:
    """The scanner reads the Cyrillic «х» as the sign of repeats, in words too."""
    return f"(?:{'|'.join(words.replace('х', 'x').split())})"
