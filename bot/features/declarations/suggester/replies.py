"""A typed answer to a card: a yes, a no, or a button's own words."""

import re
from collections.abc import Sequence

from bot.features.declarations.suggester.clues import reader_for
from bot.features.declarations.suggester.gist import gist_of
from bot.features.declarations.suggester.grammar import Grammar
from bot.language.slips import near

_LONGEST = 60
_NOD = re.compile("^[+👍👌✅]")
_SLIPS_FROM = 5


def is_yes(text: str) -> bool | None:
    """None if the words are anything more than a yes or a no."""
    grammar = reader_for(text).grammar
    said = [_spelt(grammar, word) for word in _said(text) or _NOD.findall(text)[:1]]
    if not (telling := set(said) - grammar.padding):
        return None
    if telling <= grammar.yes | grammar.no:
        return grammar.no.isdisjoint(telling)
    # A no spends nothing, so it may go on with its reason, though not with another deed.
    return (
        False
        if (said[0] in grammar.no or grammar.no.intersection(said[1:2]) - grammar.negations)
        and not gist_of(text).theme
        else None
    )


def button_named(text: str, labels: Sequence[str], *, loosely: bool) -> int | None:
    """The one whose label the words are, less its odds. `loosely`, some of its words will do, in any form."""
    grammar, said = reader_for(text).grammar, _said(text)
    heads = [(_said(label), _said(label.split(" · ")[0]), _said(label.split(":")[0])) for label in labels]
    fitting = [n for n, forms in enumerate(heads) if said and said in forms]
    if not fitting and said and (rolls := set(said) - grammar.padding) and rolls <= grammar.rolling:
        fitting = [n for n, forms in enumerate(heads) if forms[1] and set(forms[1]) <= grammar.rolling]
    if loosely and not fitting and grammar.no.isdisjoint(said):
        keys = _keys(grammar, [word for word in said if word not in grammar.yes | grammar.padding])
        fitting = [n for n, forms in enumerate(heads) if keys and _all_among(keys, _keys(grammar, forms[1]))]
    return fitting[0] if len(fitting) == 1 else None


def _said(text: str) -> list[str]:
    """Nothing, for a question or a long text."""
    tokens = reader_for(text).grammar.language.tokens(text) if len(text) <= _LONGEST else []
    return [] if "?" in text else [token for token in tokens if token.isalnum()]


def _all_among(keys: set[str], known: set[str]) -> bool:
    return all(key in known or (len(key) >= _SLIPS_FROM and near(key, known, 1)) for key in keys)


def _spelt(grammar: Grammar, word: str) -> str:
    if len(word) < _SLIPS_FROM or grammar.language.has(word):
        return word
    return next((known for known in sorted(grammar.no | grammar.yes) if near(word, [known], 1)), word)


def _keys(grammar: Grammar, said: Sequence[str]) -> set[str]:
    keys = (word if word.isdigit() else grammar.word(word).key for word in said if word not in grammar.toward)
    return {str(grammar.ordinals.get(key, key)) for key in keys}
