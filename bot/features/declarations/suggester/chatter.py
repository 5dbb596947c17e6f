"""Telling the story's words from table talk, in a reply that no command marks."""

import re

from bot.features.declarations.suggester.clues import PLAIN_DEED, reader_for
from bot.language.words import words
from rules.core.limits import fold, unstyled

_ENOUGH = 1.6
_SHORT = 5
_LONGEST_INTERJECTION = 40


def is_declaration(text: str) -> bool:
    """Whether the words say what the speaker does."""
    reader = reader_for(text)
    grammar = reader.grammar
    sentence = grammar.read(text)
    idle = {place for place, word in enumerate(sentence) if grammar.is_idle(word)}
    clues = reader.clues(*reader.corrected(sentence))
    deeds = [
        clue
        for clue in clues
        if clue.deed and (clue.phrase or clue.place not in idle) and not sentence[clue.place].is_comment
    ]
    if any(word.key in grammar.offstage for word in sentence) and not any(clue.phrase for clue in deeds):
        return False
    if any(clue.weight >= PLAIN_DEED for clue in deeds):
        return True
    if "?" in text or (idle and (len(sentence) < _SHORT or any(sentence[place].is_verb for place in idle))):
        return any(clue.weight > 1 for clue in deeds) and len({clue.place for clue in clues}) > 1
    if grammar.language.inflected:
        own = any(word.is_own and word.known and not word.negated for word in sentence)
    else:
        opens = any(clue.place == 0 for clue in deeds)
        own = len(sentence) > 2 and (
            opens or (sentence[0].text in grammar.speakers and not sentence[2].negated)
        )
    return own or (bool(deeds) and sum(clue.weight for clue in clues) >= _ENOUGH)


def speaks_of_self(text: str) -> bool:
    grammar = reader_for(text).grammar
    return any(word.is_own or word.text in grammar.speakers for word in grammar.read(text)[:3])


def is_aside(text: str) -> bool:
    return unstyled(text).lstrip().startswith(("(", "[", "{", "//"))


def is_interjection(text: str) -> bool:
    """Nothing but «ок», laughter and signs. A word that could answer anything, such as «нет», is none."""
    said = re.findall(r"[^\W_]+", fold(text))
    if sum(map(len, said)) > _LONGEST_INTERJECTION:
        return False
    known, laughter = set(map(_undrawn, words("words.interjections"))), words("words.laughter")
    return all(
        word in known or (len(word) > 3 and any(set(word) <= set(letters) for letters in laughter))
        for word in map(_undrawn, said)
    )


def _undrawn(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
