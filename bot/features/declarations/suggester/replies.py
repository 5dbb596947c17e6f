"""A typed answer to a card: a yes, a no, or a button's own words."""

import re
from collections.abc import Sequence

from bot.features.declarations.suggester.clues import asks_for, reader_for
from bot.features.declarations.suggester.gist import IDLE, gist_of
from bot.features.declarations.suggester.grammar import Grammar
from bot.language.slips import near

LONGEST_ANSWER = 80
_SIGN = re.compile("[-+👍👌✅🎲👎❌]")
_PAUSE = re.compile(r"[,.;:!…()\n]|\s[-—–]\s")
_SLIPS_FROM = 5
# A remark beside a yes or a no is taken for a deed if it is this likely to be one.
_A_DEED = 0.6


def is_yes(text: str, about: str = "") -> bool | None:
    """None if it is more than a yes or a no. About a deed's theme, it may go on with a harmless remark."""
    grammar = reader_for(text).grammar
    if not (clauses := [clause for clause in _PAUSE.split(text) if _said(clause) and _said(text)]):
        return _verdict(grammar, _SIGN.findall(text) if len(text) < _SLIPS_FROM and "?" not in text else [])
    verdicts = [_verdict(grammar, [_spelt(grammar, word) for word in _said(one)]) for one in clauses]
    rest = ", ".join(clause for clause, verdict in zip(clauses, verdicts, strict=True) if verdict is None)
    gist, said = gist_of(rest), set(_said(rest))
    acts = gist.theme not in (*IDLE, about) and gist.themes[gist.theme] >= _A_DEED and gist.own
    if (rest and not about) or acts or said & grammar.hedges:
        return None
    # A no spends nothing, so its reason needs no comma before it.
    if False in verdicts or (grammar.no - grammar.negations).intersection(_said(text)[:2]):
        return None if gist.asks or True in verdicts else False
    doubts = said & (grammar.no | grammar.conditions) or any(map(grammar.ordinal, gist.sentence))
    return True if True in verdicts and not doubts else None


def is_push(text: str) -> bool:
    """A reply that asks for one more die, with no question or condition to it."""
    said = _said(text)
    plain = said and reader_for(text).grammar.hedges.isdisjoint(said) and not gist_of(text).asks
    return bool(plain) and asks_for(text, "pushing")


def _verdict(grammar: Grammar, said: Sequence[str]) -> bool | None:
    telling = [word for word in said if word not in grammar.padding]
    answers = (grammar.yes_idioms, grammar.yes, True), (grammar.no_idioms, grammar.no, False)
    for idioms, plain, verdict in answers:
        forms = (telling, said, said[1:] if plain.intersection(said[:1]) else ())
        if any(" ".join(form) in idioms for form in forms):
            return verdict
    if telling and set(telling) <= grammar.yes | grammar.no:
        return grammar.no.isdisjoint(telling)
    return None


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
    tokens = reader_for(text).grammar.language.tokens(text) if len(text) <= LONGEST_ANSWER else []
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
