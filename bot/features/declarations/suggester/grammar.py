"""A sentence as words, each with its dictionary keys and its share in what the speaker does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from bot.language.forms import Language, Rewrite, Rules
from bot.language.morphology import Reading, readings
from bot.language.slips import near
from rules.core.limits import PHRASE

_QUOTES = frozenset('«»"“”')
_PAUSES = frozenset(",.;:!?()—–") | _QUOTES
_SHORTEST_ROOT = 3
_UNLIKELY = 0.05
# How much a word counts, against 1 in the main clause.
_SETTING = 0.25
_AIM = 0.55
_SPEECH = 0.4
_BY_THE_WAY = 0.45
_SOMEONE_ELSE = 0.4


class GrammarFile(msgspec.Struct, forbid_unknown_fields=True):
    negations: str
    joins: str
    settings: str
    aims: str
    speakers: str
    determiners: str
    fillers: str
    chatter: str
    offstage: str
    laughter: str
    toward: str
    anyone: str
    ordinals: str
    cardinals: str
    counted: str
    spelling: dict[str, str]
    unreal: str
    yes: str
    no: str
    yes_idioms: str
    no_idioms: str
    hedges: str
    conditions: str
    refusals: str
    padding: str
    rolling: str
    questions: str
    aspects: Rules


class Word(NamedTuple):
    text: str
    # The same for all its forms and, in a verb, for both aspects.
    key: str
    # A verb's key with each prefix that it may have taken off.
    roots: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()
    known: bool = False
    clause: int = 0
    share: float = 1
    negated: bool = False

    @property
    def is_verb(self) -> bool:
        return bool(self.roots)

    @property
    def keys(self) -> tuple[str, ...]:
        return self.roots or (self.key,)

    @property
    def is_own(self) -> bool:
        return self.is_verb and "1per" in self.tags

    @property
    def is_comment(self) -> bool:
        """«Стреляй!» and «попал» are said of a deed, not as one."""
        return self.known and not self.tags.isdisjoint(("impr", "2per", "past")) and "GRND" not in self.tags


class Grammar:
    def __init__(self, language: Language, file: GrammarFile) -> None:
        self.language = language
        self.negations = frozenset(file.negations.split())
        self.speakers = frozenset(file.speakers.split())
        self.determiners = frozenset(file.determiners.split())
        self.fillers = frozenset(file.fillers.split())
        self._joins = frozenset(file.joins.split())
        self._openers = dict.fromkeys(file.settings.split(), _SETTING)
        self._openers |= dict.fromkeys(file.aims.split(), _AIM)
        self._aspectless = Rewrite(file.aspects)
        self.chatter = frozenset(self.word(text).key for text in file.chatter.split())
        self.offstage = frozenset(self.word(text).key for text in file.offstage.split())
        self._laughter = re.compile(file.laughter)
        self.toward = frozenset(file.toward.split())
        self.anyone = frozenset(self.word(text).key for text in file.anyone.split())
        self.ordinals = {self.word(text).key: n for n, text in enumerate(file.ordinals.split(), 1)}
        self._ordinal_starts = {key[:5]: n for key, n in self.ordinals.items() if len(key) > 5}
        self.cardinals = {
            one: n for n, text in enumerate(file.cardinals.split(), 1) for one in (text, str(n))
        }
        self.counted = frozenset(self.word(text).key for text in file.counted.split())
        self._spelling = file.spelling
        self.unreal = frozenset(file.unreal.split())
        self.padding, self.rolling = frozenset(file.padding.split()), frozenset(file.rolling.split())
        self.questions = frozenset(file.questions.split())
        self.yes, self.no = frozenset(file.yes.split()), frozenset(file.no.split())
        self.yes_idioms, self.no_idioms = (
            frozenset(" ".join(idiom.split()) for idiom in idioms.split(","))
            for idioms in (file.yes_idioms, file.no_idioms)
        )
        self.conditions = frozenset(file.conditions.split())
        self.hedges, self.refusals = frozenset(file.hedges.split()), frozenset(file.refusals.split())

    def is_idle(self, word: Word) -> bool:
        return (
            word.key in self.chatter or word.key in self.offstage or bool(self._laughter.fullmatch(word.text))
        )

    def ordinal(self, word: Word) -> int:
        """2 for «второго», and for «втарого»."""
        if word.known or not self.language.inflected:
            return self.ordinals.get(word.key, 0)
        slips = near(word.text[:5], [*self._ordinal_starts], 1)
        return next((self._ordinal_starts[start] for _, start in slips), 0)

    def respelt(self, text: str) -> str:
        """«Барсук» for "Barsuk"."""
        for theirs, ours in self._spelling.items():
            text = text.replace(theirs, ours)
        return text

    def word(self, text: str) -> Word:
        if not self.language.inflected:
            return Word(text, self.language.stem(text))
        reading = _as_spoken(readings(text))
        if not reading.is_verb:
            key = reading.lemma if reading.known else self.language.stem(text)
            return Word(text, key, (), reading.tags, reading.known)
        # «Пробую» would share its key with «пробиваю».
        if text in self.fillers:
            return Word(text, text, (text,), reading.tags, reading.known)
        key = self._aspectless(reading.lemma)
        bare = (root for root in self.language.unprefixed(key)[1:] if root.find("/") >= _SHORTEST_ROOT)
        roots = (key, *bare)
        if "impr" in reading.tags and "excl" in reading.tags:
            # «Дыши!» calms a friend, and «дышу» oneself.
            key, roots = f"{key}!", (f"{key}!", *roots)
        return Word(text, key, roots, reading.tags, reading.known)

    def read(self, text: str) -> list[Word]:
        clauses = [(share, [self.word(word) for word in words]) for share, words in self._clauses(text)]
        # «Кира вскрывает щиток» is told of oneself; «он стреляет, а я бегу» is not.
        speaks = any(word.is_own for _, words in clauses for word in words)
        sentence = []
        for number, (share, words) in enumerate(clauses):
            negated, local = False, 1.0
            for place, word in enumerate(words):
                if word.is_verb or not self.language.inflected:
                    denied = any(w.text in self.negations for w in words[max(place - 1, 0) : place])
                    negated = denied or (negated and not word.is_own)
                if word.is_verb and "INFN" not in word.tags:
                    other = speaks and word.known and not word.is_own
                    local = _BY_THE_WAY if "GRND" in word.tags else _SOMEONE_ELSE if other else 1
                # «Лечить не полезу», «я не медик».
                refused = "INFN" in word.tags and any(
                    w.text in self.negations for w in words[place + 1 :][:1]
                )
                refused |= "NOUN" in word.tags and any(w.text in self.negations for w in words[:place][-1:])
                sentence.append(word._replace(clause=number, share=share * local, negated=negated or refused))
        return sentence

    def _clauses(self, text: str) -> Iterator[tuple[float, list[str]]]:
        share, quoted = 1.0, False
        words: list[str] = []
        for token in self.language.tokens(text[:PHRASE])[:PHRASE]:
            joins = token in self._joins
            if joins or token in self._openers or token in _PAUSES:
                yield share * (_SPEECH if quoted else 1), words
                quoted ^= token in _QUOTES
                share = self._openers.get(token, share if joins else 1)
                words = [token] if token in self._openers else []
            elif share == _SETTING and words and self._resumes(token):
                # People leave out the comma: «пока он спит обыскиваю стол».
                yield share, words
                share, words = 1, [token]
            elif token.isalpha():
                words.append(token)
        yield share * (_SPEECH if quoted else 1), words

    def _resumes(self, token: str) -> bool:
        return self.word(token).is_own if self.language.inflected else token in self.speakers


def _as_spoken(options: tuple[Reading, ...]) -> Reading:
    """A player speaks in the first person and acts on something: «душу» is a verb, and «лечу» is to heal."""
    own = [one for one in options if one.is_verb and {"1per", "sing"} <= one.tags]
    likely = [one for one in own if one.likelihood > _UNLIKELY]
    return next((one for one in likely if "tran" in one.tags), likely[0] if likely else options[0])
