"""Searching the chronicle: «когда мы видели Мадам Ю». Each reader's search sees only what they may."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from aiogram.dispatcher.event.bases import skip

from bot.features.history.bookkeeping import is_bookkeeping
from bot.features.history.reading import MOST_READ, Happened, read_story
from bot.language.forms import Language
from bot.language.locales import LOCALES
from bot.language.morphology import parses
from bot.language.slips import near
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined
from bot.ui.lines import line_of
from bot.ui.reply import headed
from bot.ui.texts import strip
from rules.core import TABLE, limits, refuse
from rules.core.limits import fold
from rules.core.scenes import SceneOpened

flow = Flow()

MOST_WORDS = 8
_SHOWN = 5
_BEFORE, _AFTER = 50, 110
_SLIPS_FROM = 5
_WORD = re.compile(r"[^\W_]+")


class _Passage(NamedTuple):
    move: Happened
    text: str
    secret: bool

    @property
    def words(self) -> set[str]:
        """Not kept, as a long chronicle's would take many times its size."""
        return set(_WORD.findall(self.text.casefold().replace("\u0451", "\u0435")))


@flow.step
def ask_what_to_find(view: AnyView) -> Page:
    return Page([view.t("find.ask")], asks=True)


@flow.answer(ask_what_to_find)
async def find_in_story(req: Request, text: str) -> Next:
    view, typed = req.view, {fold(word): word for word in _WORD.findall(limits.phrase(text))}
    wanted = {word: as_typed for word, as_typed in typed.items() if word not in words("words.find.filler")}
    if not 0 < len(wanted) <= MOST_WORDS:
        refuse("find_usage", limit=MOST_WORDS)
    lines = await asyncio.to_thread(_answer, view, await read_story(req, view), wanted)
    cut = view.t("find.only_latest", n=MOST_READ) if view.table.moves > MOST_READ else None
    return headed(view, Page([*lines, cut]))


@flow.handles("text", place=5)
async def asked_in_private(req: Request) -> Next:
    text = req.message.text or ""
    opening = " ".join(_WORD.findall(fold(text[:40]))) + " "
    about_the_past = any(opening.startswith(f"{phrase} ") for phrase in words("words.find.question"))
    if not (req.table and req.origin.in_private and about_the_past and len(text) <= limits.PHRASE):
        skip()
    return await find_in_story(req, text)


def _answer(view: AnyView, story: Sequence[Happened], wanted: dict[str, str]) -> list[Html | None]:
    """The passages that have most of the words, and of those, the rarest."""
    passages = list(_passages(view, story))
    known = {word for one in passages for word in one.words}
    forms = {word: _forms(_language(view.t.language), word, known) for word in wanted}
    spoken = (one.words for one in passages)
    met = [frozenset(word for word in wanted if forms[word] & its) for its in spoken]
    counts = Counter(word for found in met for word in found)
    if not counts:
        return [view.t("find.nothing", words=" ".join(wanted.values()))]
    best = max(dict.fromkeys(met), key=lambda found: (len(found), -sum(counts[word] for word in found)))
    # One move may name a thing several times.
    hits = {
        (one.move.number, one.move.scene): one
        for one, found in zip(passages[::-1], met[::-1], strict=True)
        if found == best
    }
    first, *later = reversed(hits.values())
    shown, left_out = set[str]().union(*(forms[word] for word in best)), len(later) - _SHOWN + 1
    missed = [wanted[word] for word in wanted if word not in best]
    return [
        view.t("find.found", n=len(hits), words=" ".join(wanted[word] for word in wanted if word in best)),
        view.t("find.without", words=missed) if missed else None,
        _quoted(view, first, shown),
        view.t("find.between", n=left_out) if left_out > 0 else None,
        *(_quoted(view, one, shown) for one in later[1 - _SHOWN :]),
    ]


def _passages(view: AnyView, story: Sequence[Happened]) -> Iterator[_Passage]:
    for move in story:
        for event in move.events:
            if isinstance(event, SceneOpened) or not is_bookkeeping(event):
                text = " ".join(strip(line_of(view, event)).split())
                yield _Passage(move, text, event.to != TABLE)


@cache
def _language(code: str) -> Language:
    return Language(LOCALES / code)


def _forms(language: Language, word: str, known: set[str]) -> set[str]:
    """The chronicle's words that are forms of this one, or failing that, a slip away from it."""
    stem = language.stem(word)
    declined = {fold(form.word) for one in parses(word)[:3] for form in one.lexeme if one.is_known}
    alike = (one for one in known if one[:2] == word[:2])
    found = {one for one in alike if stem in (one, language.stem(one)) or word == language.stem(one)}
    if (found := found | (declined & known)) or len(word) < _SLIPS_FROM or language.has(word):
        return found
    slips = {language.stem(one) for _, one in near(word, known, 1)}
    return {one for one in known if language.stem(one) in slips} if slips else set()


def _quoted(view: AnyView, passage: _Passage, found: set[str]) -> Html:
    text, move = passage.text, passage.move
    at = next((word.start() for word in _WORD.finditer(text) if fold(word[0]) in found), 0)
    start = text.rfind(" ", 0, at - _BEFORE) + 1 if at > _BEFORE else 0
    start = max(start, at - 2 * _BEFORE)
    end = text.find(" ", at + _AFTER, at + 2 * _AFTER)
    end = min(len(text), at + 2 * _AFTER) if end < 0 else end
    # A spoiler that began before the cut goes on after it.
    styles = "".join(style for style in limits.STYLES if text.count(style, 0, start) % 2)
    piece = "…" * bool(start) + styles + text[start:end] + "…" * (end < len(text))
    evening = view.label("evening.name", n=move.evening) if view.story.evenings.starts else ""
    evening = view.label("evening.prologue") if evening and not move.evening else evening
    where = joined([evening, move.scene]) or view.t("find.at_first")
    return view.t("find.secret" if passage.secret else "find.place", where=where, text=piece)
