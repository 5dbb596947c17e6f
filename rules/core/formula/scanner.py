"""Reads typed text as if it had been typed cleanly, while keeping the original for labels and refusals."""

import re
import unicodedata

from rules.core.formula.errors import FormulaError
from rules.core.formula.limits import MAX_FORMULA

_SPELLINGS = {"+": "➕﹢", "-": "−➖⁃˗", "*": "×✕✖⨯∗·⋅∙", "/": "÷➗∕⁄", "≥": "⩾≧", "≤": "⩽≦", "x": "х"}
_PLAIN = {typed: plain for plain, spellings in _SPELLINGS.items() for typed in spellings}
_EMOJI_STYLE = "\ufe0e\ufe0f"


def _fold(char: str) -> str:
    """One plain character, or none for an invisible one."""
    category = unicodedata.category(char)
    if category == "Cf" or char in _EMOJI_STYLE:
        return ""
    if char.isspace():
        return " "
    if category == "Pd":
        return "-"
    # Full-width forms only: folding everything would read d6² as d62.
    if "！" <= char <= "～":
        char = unicodedata.normalize("NFKC", char)
    char = char.lower()[0]
    return _PLAIN.get(char, char)


class Scanner:
    def __init__(self, typed: str) -> None:
        self._typed = typed.strip()
        folded: list[tuple[int, str]] = []
        for index, char in enumerate(self._typed):
            plain = _fold(char)
            # One space for a run of them, or patterns would backtrack through a long run.
            if plain and not (plain == " " and folded and folded[-1][1] == " "):
                folded.append((index, plain))
        self._origins = [index for index, _ in folded] + [len(self._typed)]
        self._text = "".join(plain for _, plain in folded)
        self.position = 0

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self._text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.advance(match.end())
        return match

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).search(self._text, self.position)

    def advance(self, end: int) -> None:
        """Passes a part of the formula. The limit on its length also bounds the parser's depth."""
        if self._origins[end - 1] >= MAX_FORMULA:
            raise FormulaError("formula_too_long", limit=MAX_FORMULA)
        self.position = end

    def typed(self, start: int, end: int | None = None) -> str:
        """The player's own spelling of the text between two positions."""
        return self._typed[self._origins[start] : self._origins[-1 if end is None else end]].strip()

    def whole_words(self, start: int, end: int) -> str:
        return self.typed(self._text.rfind(" ", 0, start + 1) + 1, f"{self._text} ".index(" ", end))

    def next_word(self) -> str:
        return "".join(self.typed(self.position).split()[:1])
