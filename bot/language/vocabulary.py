"""Listed words, each with a term for its meaning, and the term of a form or a slip that is not listed."""

from collections.abc import Iterator, Mapping

from bot.language.forms import Language
from bot.language.slips import near

_SHORTEST, _LONGEST = 3, 24
# A shorter word than these lies a slip away from too many others.
_EXPECTED_FROM = 4
_ONE_SLIP_FROM = 5
_STEM_SLIP_FROM = 6
_TWO_SLIPS_FROM = 8
# Spelling by ear is forgiven this many slips.
_BY_EAR = 1.5


class Vocabulary:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.forms: dict[str, str] = {}
        # The forms that people are likeliest to mean.
        self.favoured: set[str] = set()
        self._forms_by_start: dict[str, list[str]] = {}
        self._roots: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        self._forms_by_ear: dict[str, list[str]] = {}
        self._roots_by_ear: dict[str, str] = {}
        self._stems_by_ear: dict[str, str] = {}
        # With no dictionary to tell a real word from a slip, a word must be a letter longer.
        self._doubt = int(not language.inflected)

    def add(self, word: str, term: str) -> None:
        """A `root*` takes any ending."""
        if word.endswith("*"):
            stem = word[:-1]
            self._roots[stem] = self._roots_by_ear[self._language.sound(stem)] = term
        else:
            stem = self._language.stem(word)
            self.forms[word] = term
            self._forms_by_start.setdefault(word[:_ONE_SLIP_FROM], []).append(word)
            self._forms_by_ear.setdefault(self._language.sound(word), []).append(word)
        if len(stem) > 1 and stem not in self._stems:
            self._stems[stem] = term
            self._stems_by_ear.setdefault(self._language.sound(stem), term)

    def listed(self, word: str) -> str | None:
        return self.forms.get(word) or _begun(word, self._roots, _SHORTEST)

    def known(self, word: str) -> str | None:
        """Listed, in this form or another."""
        if term := self.listed(word):
            return term
        # A stemmer may cut a bare word shorter than its other forms: «опыт» to «оп», «опыта» to «опыт».
        stem = self._language.stem(word)
        return self._stems.get(stem) or self.forms.get(stem) if len(stem) > 1 else None

    def corrected(self, word: str, *, bold: bool) -> str | None:
        """«Стойкасть» is a slip, and «стоимость» is not. If `bold`, a favoured form takes almost any slip."""
        if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha()):
            return None
        slips, *_, form = min(self._likely_forms(word, bold), default=(0, ""))
        stem = "" if self._language.has(word) else self._language.sound(self._language.stem(word))
        by_stem = self._stems_by_ear.get(stem) if len(stem) >= _EXPECTED_FROM else None
        if form and (slips <= 1 or not by_stem):
            return self.forms[form]
        if by_stem or len(stem) - self._doubt < _STEM_SLIP_FROM:
            return by_stem
        alike = (other for _, other in near(stem, self._stems_by_ear.keys(), 1) if other[:2] == stem[:2])
        return self._stems_by_ear.get(next(alike, ""))

    def kin(self, word: str, shortest: int) -> str | None:
        """By a stem that it begins with: «отравили» by «отрава». Slang may have a prefix before it."""
        if self._language.has(word):
            return _begun(word, self._stems, shortest)
        for bare in self._language.unprefixed(word):
            if term := _begun(bare, self._stems, shortest):
                return term
        term = _begun(self._language.sound(word), self._roots_by_ear, _ONE_SLIP_FROM)
        return term if term and term in map(self.forms.get, self.favoured) else None

    def completed(self, word: str) -> str | None:
        """Of an unfinished word, if all the ways to finish it agree."""
        begun = self._forms_by_start.get(word[:_ONE_SLIP_FROM], ())
        terms = {self.forms[form] for form in begun if form.startswith(word)}
        return terms.pop() if len(terms) == 1 else None

    def _likely_forms(self, word: str, bold: bool) -> Iterator[tuple[float, bool, bool, bool, str]]:
        """The least is the likeliest."""
        real, length = self._language.has(word), len(word) - self._doubt
        heard = self._forms_by_ear.get(self._language.sound(word), [])
        seen = near(word, self.forms.keys(), 1 + (length >= _TWO_SLIPS_FROM))
        for slips, form in near(word, heard, _LONGEST) + seen:
            favoured, swapped = form in self.favoured, sorted(form) == sorted(word)
            if real:
                fits = bold and slips == 1 and length >= _ONE_SLIP_FROM and (favoured or form in heard)
            elif bold and favoured:
                fits = length + (form in heard or swapped or len(form) != len(word)) >= _EXPECTED_FROM
            else:
                # People seldom miss the first letter.
                evidence = (form in heard or len(form) > len(word)) - (form[0] != word[0])
                fits = length + evidence + swapped >= _ONE_SLIP_FROM
            if fits:
                # Letters are swapped or left out more often than one is put for another.
                yield (
                    slips - _BY_EAR * (form in heard),
                    not favoured,
                    not swapped,
                    len(form) <= len(word),
                    form,
                )


def _begun(word: str, beginnings: Mapping[str, str], shortest: int) -> str | None:
    lengths = range(min(len(word), _LONGEST), shortest - 1, -1)
    return next((beginnings[word[:n]] for n in lengths if word[:n] in beginnings), None)
