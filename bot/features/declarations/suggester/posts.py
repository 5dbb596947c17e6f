"""Finding the deed in a long post."""

import re
from collections import defaultdict

from bot.features.declarations.suggester.clues import PLAIN_DEED, reader_for
from bot.features.declarations.suggester.gist import FURTHER_CLUE, Gist, gist_of, total
from rules.core import limits

_LONGEST_TITLE = 140
_SENTENCE = re.compile(r"[^.!?…\n]+[.!?…]*")
# A long sentence is cut at its commas, and failing that between words.
_PART = re.compile("|".join(f".{{1,{_LONGEST_TITLE}}}{end}" for end in ("$", "[,;:]", " ", "")))
_SPEECH = re.compile(r"(«[^»]*»|\"[^\"]*\"|“[^”]*”|^[—–-] .*?(?:[,.!?…] [—–-] |$))", re.M)
_SPOILER = re.compile(f"{limits.SPOILER}[^{limits.SPOILER}]*{limits.SPOILER}?")
# What is done by speaking.
_SPOKEN = ("talking", "threats", "lying", "rallying", "cheering", "paying", "bargain")
_MOST_CLAUSES, _RIVAL = 4, 0.5
_SOMEONE_ELSES = 0.35
# The first sentence counts this much, against 1 for the last.
_OPENING = 0.65


def deed_clauses(post: str, speaker: str) -> list[str]:
    """The weightiest part of each theme that the post has much of, the likeliest first."""
    if len(post) <= _LONGEST_TITLE:
        return [post]
    # A title has no styles, so it must not be made of hidden words.
    pieces = enumerate(_SPEECH.split(limits.unstyled(_SPOILER.sub("\n", post))))
    sentences = ((n % 2, one.strip(' «»“”"—–-,')) for n, piece in pieces for one in _SENTENCE.findall(piece))
    parts = [(spoken, part.strip()) for spoken, one in sentences for part in _PART.findall(one)]
    found: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for place, (spoken, part) in enumerate(parts, 1):
        gist = gist_of(part, False)
        share = 1 if spoken or _is_speakers(gist, part, speaker) else _SOMEONE_ELSES
        share *= _OPENING + (1 - _OPENING) * place / len(parts)
        for theme, weight in gist.themes.items():
            if theme in _SPOKEN or not spoken:
                found[theme].append((weight * share * (1 if theme == gist.theme else FURTHER_CLUE), part))
    weights = {theme: total((one[0] for one in parts), FURTHER_CLUE) for theme, parts in found.items()}
    least = max(PLAIN_DEED, max(weights.values(), default=0) * _RIVAL)
    ranked = sorted(
        (theme for theme in weights if weights[theme] >= least), key=lambda theme: -weights[theme]
    )
    return list(dict.fromkeys(max(found[theme])[1].rstrip(".,;:… ") for theme in ranked[:_MOST_CLAUSES]))


def _is_speakers(gist: Gist, part: str, speaker: str) -> bool:
    """It is, unless it has another subject or tells of what is not happening."""
    grammar = reader_for(part).grammar
    if gist.remark or any(word.text in grammar.unreal for word in gist.sentence):
        return False
    if speaker in part or any(word.is_own or word.text in grammar.speakers for word in gist.sentence):
        return True
    first = next((word for word in gist.sentence if word.is_verb or {"NOUN", "nomn"} <= word.tags), None)
    return not first or first.is_verb
