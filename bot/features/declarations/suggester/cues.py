"""A text as the learnt weights see it: what each word says, and where it stands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.features.declarations.suggester.clues import PLAIN_DEED, Clue, reader_for
from bot.features.declarations.suggester.grammar import Grammar, Word

# A longer text is a post, whose deed has to be picked out.
LONGEST_TITLE = 140
# Who a word names, whatever their name is.
SELF, ALLY, FOE = "SELF", "ALLY", "FOE"

_SENTENCE = re.compile(r"[^.!?…\n]+[.!?…]*")
# A long sentence is cut at its commas, and failing that between words.
_PART = re.compile("|".join(f".{{1,{LONGEST_TITLE}}}{end}" for end in ("$", "[,;:]", " ", "")))
_SPEECH = re.compile(r"(«[^»]*»|\"[^\"]*\"|“[^”]*”|(?:^|(?<=[,.!?…] ))[—–] [^\n]*?(?:[,.!?…] [—–] |$))", re.M)
_KINDS = ("VERB", "INFN", "GRND", "NOUN", "ADJF", "ADVB", "PREP", "NPRO", "PRCL", "CONJ", "PRTF", "PRTS")
_VERB_FORMS = ("1per", "2per", "3per", "past", "impr", "futr", "masc", "plur")
_CASES = ("nomn", "datv", "ablt")
# These may be only the way to a deed that follows: «перекатываюсь и стреляю».
_ON_THE_WAY = ("running", "jumping", "climbing", "dodging", "cover", "drawing", "going", "everyday")
# A word's first letters stand for its kin and its slips.
_BEGINNINGS = (4, 6)


class Cue(NamedTuple):
    word: Word
    # The sentence that it is in, or the piece of a long one.
    part: str
    # Each leans toward some themes, by so much.
    says: list[tuple[str, float]]
    # Together they settle how much the word counts.
    stands: list[str]


def cues(text: str, cast: Mapping[str, str]) -> Iterator[Cue]:
    """`cast` has the words that name somebody."""
    reader, post, parts = reader_for(text), len(text) > LONGEST_TITLE, list(_parts(text))
    for n, (spoken, part) in enumerate(parts):
        # Looking for slips in every word of a post would take too long.
        words, trust = reader.corrected(reader.grammar.read(part), guess=not post)
        keys = [cast.get(word.text) or word.key for word in words]
        tone = _tone(reader.grammar, part, words, spoken)
        place = [f"from_end:{min(len(parts) - 1 - n, 3)}", f"quarter:{4 * n // len(parts)}"] * post
        whole = [*tone, *place, *["opening"] * (post and not n), _subject(reader.grammar, words, keys)]
        clues = reader.clues(words, trust)
        says, passing = _says(words, keys, cast, clues), _passing(words, clues)
        for first in says[:1]:
            first += [(f"tone:{one}", 1) for one in tone]
        own = {word.clause for word in words if word.is_own}
        for word, said in zip(words, says, strict=True):
            local = {
                _form(word, cast): True,
                f"share:{word.share:.1f}": True,
                f"clause:{min(word.clause, 2)}": True,
                "last_clause": word.clause == words[-1].clause,
                "own_clause": word.clause in own,
                "own_sentence": bool(own),
                "passing": word.clause in passing,
                "negated": word.negated,
            }
            stands = (*whole, *filter(local.get, local))
            yield Cue(word, part, said, [f"post:{one}" if post else one for one in stands])


def _parts(text: str) -> Iterator[tuple[bool, str]]:
    """Each with whether it is somebody's speech."""
    for n, piece in enumerate(_SPEECH.split(text)):
        for sentence in _SENTENCE.findall(piece):
            for part in _PART.findall(sentence.strip(' «»“”"—–-,')):
                if any(map(str.isalpha, part)):
                    yield bool(n % 2), part.strip()


def _tone(grammar: Grammar, part: str, words: Sequence[Word], spoken: bool) -> list[str]:
    marks = {
        "spoken": spoken,
        "question": part.rstrip(" )").endswith("?"),
        "call": part.endswith("!"),
        "unreal": any(word.text in grammar.unreal for word in words),
    }
    return list(filter(marks.get, marks))


def _subject(grammar: Grammar, words: Sequence[Word], keys: Sequence[str]) -> str:
    for word, key in zip(words, keys, strict=True):
        if key == SELF or word.text in grammar.speakers:
            return f"subject:{SELF}"
        if "nomn" in word.tags and word.tags & {"NOUN", "NPRO"}:
            return f"subject:{key if key in (ALLY, FOE) or 'NPRO' in word.tags else 'noun'}"
    return "subject:none"


def _passing(words: Sequence[Word], clues: Sequence[Clue]) -> set[int]:
    deeds = [(clue, words[clue.place].clause) for clue in clues if clue.deed]
    ends = (clause for clue, clause in deeds if clue.theme not in _ON_THE_WAY and clue.weight >= PLAIN_DEED)
    last = max(ends, default=0)
    return {clause for clue, clause in deeds if clue.theme in _ON_THE_WAY and clause < last}


def _says(
    words: Sequence[Word], keys: Sequence[str], cast: Mapping[str, str], clues: Sequence[Clue]
) -> list[list[tuple[str, float]]]:
    says: list[list[tuple[str, float]]] = []
    for word, key, before in zip(words, keys, ["^", *keys], strict=False):
        said = [f"{'not' if word.negated else 'word'}:{key}", f"pair:{before} {key}", _form(word, cast)]
        if not (word.negated or word.text in cast):
            said += [f"root:{root.rstrip('+')}" for root in word.roots[-1:]]
            said += [f"begins:{word.text[:length]}" for length in _BEGINNINGS if len(word.text) > length]
        says.append([(one, 1) for one in said])
    for clue in clues:
        kind = "phrase" if clue.phrase else "deed" if clue.deed else "thing"
        says[clue.place].append((f"listed:{kind}:{clue.theme}", clue.weight))
    return says


def _form(word: Word, cast: Mapping[str, str]) -> str:
    kind = cast.get(word.text) or next((kind for kind in _KINDS if kind in word.tags), "other")
    marks = _VERB_FORMS if kind == "VERB" else _CASES if word.text in cast else ()
    return " ".join([f"form:{kind}", *(mark for mark in marks if mark in word.tags)])
