"""Telling the story's words from table talk, in a reply that no command marks."""

from bot.features.declarations.suggester.clues import PLAIN_DEED, reader_for

_ENOUGH = 1.6
_SHORT = 5
_SHORTEST_PASSAGE = 2
# A passage this long is the story, whatever words it has.
_SURELY_A_PASSAGE = 7


def is_declaration(text: str) -> bool:
    """Whether the words say what the speaker does."""
    reader = reader_for(text)
    grammar = reader.grammar
    sentence = grammar.read(text)
    idle = {place for place, word in enumerate(sentence) if grammar.is_idle(word)}
    clues = reader.clues(sentence)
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


def is_chatter(text: str) -> bool:
    """Whether a GM's words are no part of the story. Brackets mark an aside."""
    grammar = reader_for(text).grammar
    sentence = grammar.read(text)
    telling = [word for word in sentence if not (grammar.is_idle(word) or word.text in grammar.fillers)]
    if text.lstrip().startswith(("(", "//")) or len(telling) < _SHORTEST_PASSAGE:
        return True
    offstage = any(
        word.key in grammar.offstage or (word.is_own and grammar.is_idle(word)) for word in sentence
    )
    bids = any("impr" in word.tags and word.is_comment for word in sentence[:2])
    return (offstage or bids) and len(sentence) < _SURELY_A_PASSAGE
