"""A player's own words at a table with no GM: one of the scene's choices, or a question about the scene."""

import re
from collections.abc import Sequence

from aiogram.dispatcher.event.bases import skip

from bot.features.adventures.choosing import choices_card, is_choosing, slow_way, way_button
from bot.features.adventures.words import things
from bot.features.declarations.deeds import (
    ABOUT_THE_SCENE,
    MEANINGS,
    PROPOSALS,
    Choice,
    Deed,
    Meaning,
    Proposal,
)
from bot.features.declarations.fitting import table_fits
from bot.features.declarations.suggester import (
    FOR_A_ROLL,
    Setting,
    asks_for,
    gist_of,
    shared_verbs,
    shared_words,
)
from bot.features.lookup.asking import finds_a_rule
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from bot.ui.waiting import present_question
from rules.core import TABLE
from rules.core.adventure import steps
from rules.core.script import Way

flow = Flow()

_SENTENCE = re.compile(r"[^.!?…\n]+[.!?…»]*")
_CLAUSE = re.compile(r"[^.!?…,;:«»\n]+")
# In words: «второй вариант».
_BY_NUMBER = 2
_LOOKING = ("search", "senses", "study", "looking")
_ALONE = Setting(("alone",))
# How like a choice the words must be to be offered it, and to be asked only «Так?».
_NEAR, _PLAIN = 0.4, 0.7
_SAME_SKILL, _A_NOUN, _ELSEWHERE = 0.7, 0.15, 0.6


@flow.adds(MEANINGS, 0)
def as_choice(view: AnyView, deed: Deed) -> Meaning | None:
    if not is_choosing(view):
        return None
    scene, spent = steps.present_scene(view.peek), view.state.progress.spent
    every = [Choice("way", n) for n in steps.open_choices(view.peek)]
    number = int(deed.text) if re.fullmatch("[1-9]", deed.text) else deed.gist.ordinal
    if 0 < number <= len(every) and len(deed.gist.sentence) <= _BY_NUMBER:
        return Meaning([every[number - 1], *every], sure=True)
    ranked, sure = _ranked(view, deed, scene.choices)
    # A question to a companion is only speech.
    spoken = deed.named and any("2per" in word.tags for word in deed.gist.sentence)
    asks = deed.gist.asks and not (deed.excerpt or spoken)
    looks = deed.gist.theme in _LOOKING and not (sure and _looks_into(deed, scene.choices[ranked[0]]))
    if looks or (asks and (deed.gist.is_idle or not sure)):
        return Meaning(every, line=view.t("adventure.known", text=_known(view, deed.text)))
    if sure and (scene.id, ranked[0]) in spent:
        return Meaning(every, line=view.t("adventure.tried", label=scene.choices[ranked[0]].label))
    if sure:
        return Meaning([Choice("way", ranked[0]), *every], sure=True)
    if deed.gist.theme == "everyday" and not ranked:
        return None
    near = [choice for n in ranked for choice in every if choice.about == n]
    if len(near) == len(every) == 1:
        return Meaning(near, sure=True)
    line = view.t("adventure.which_way" if near else "adventure.no_such_way")
    return Meaning(list(dict.fromkeys([*near, *every])), line=line)


def _looks_into(deed: Deed, way: Way) -> bool:
    """«Осматриваю тропу» does not take it, and «озираюсь» is not «Прочесть следы»."""
    return bool(shared_words(deed.text, f"{way.label if way.trial else ''} {way.words}"))


@flow.adds(ABOUT_THE_SCENE)
def about_the_scene(view: AnyView, text: str) -> bool:
    if not is_choosing(view) or Typed(text).word("words.adventure.of_the_rules"):
        return False
    scene = steps.present_scene(view.peek)
    labels = (f"{way.label} {way.words}" for way in scene.choices)
    told = (*_SENTENCE.findall(scene.aloud(scene.opening.passage)), *labels)
    return (
        text.isdigit()
        or gist_of(text, _ALONE).theme == "looking"
        or any(shared_words(text, one) for one in told)
    )


@flow.handles("text", place=50)
async def ask_again(req: Request) -> Next:
    """Alone with the narrator, words that find no rule get the story's question, and not a failed search."""
    table, view = req.table, req.view
    if not (table and table.solo and table.narrated and table.unfinished) or finds_a_rule(
        view, req.message.text or ""
    ):
        skip()
    if not is_choosing(view):
        return present_question()
    return Page(
        [view.t("adventure.known", text=_known(view, req.message.text or ""))], choices_card(view).buttons
    )


@flow.adds(PROPOSALS, 0)
def propose(view: AnyView, deed: Deed, choice: Choice) -> Proposal | None:
    if choice.kind != "way" or not is_choosing(view) or choice.about < 0:
        return None
    if not (way := steps.present_scene(view.peek).way(choice.about)):
        return None
    if button := way_button(view, choice.about, way):
        ways = [button, *filter(None, [slow_way(view, choice.about, way)])]
        pushed = len(ways) > 1 and asks_for(deed.text, "pushing")
        return Proposal(
            button.label,
            [view.t("adventure.meant", label=way.label)],
            ways[:: -1 if pushed else 1],
            pushed=pushed,
        )
    lacks = things(steps.missing(view.peek, way))
    return Proposal("", [view.t("adventure.locked", label=way.label, things=lacks)]) if lacks else None


def _ranked(view: AnyView, deed: Deed, ways: Sequence[Way]) -> tuple[list[int], bool]:
    by_author = [n for n, way in enumerate(ways) if shared_words(deed.text, way.words)]
    if len(by_author) == 1:
        return by_author, True
    scores = [_likeness(view, deed, way) for way in ways]
    ranked = sorted((n for n, score in enumerate(scores) if score >= _NEAR), key=lambda n: -scores[n])
    best, second, *_ = *sorted(scores, reverse=True), 0, 0
    return ranked, best >= _PLAIN and best - second >= _NEAR


def _likeness(view: AnyView, deed: Deed, way: Way) -> float:
    """By the kind of deed, and by the words of the choice and of the scene's first clause about it."""
    scene, theme, aim = steps.present_scene(view.peek), deed.gist.theme, deed.gist.aim
    clauses = _CLAUSE.findall(scene.aloud(scene.opening.passage))
    words = ", ".join([way.label, way.words, *[one for one in clauses if shared_words(way.label, one)][:1]])
    shared, verbs = shared_words(deed.text, words), shared_verbs(deed.text, way.label)
    costs = any(one.kind == "cost" for one in way.passage.happenings)
    served = bool(way.trial and way.trial.skill in table_fits(view).get(theme, ())[:1])
    own = gist_of(way.label, FOR_A_ROLL if way.trial else _ALONE).themes
    # What has neither a roll nor a price is told by its words, as is any choice by two of its own.
    free = not (way.trial or costs) or shared_words(deed.text, way.label) > 1
    if theme == "everyday":
        return _NEAR * (shared + verbs) * (deed.gist.own and (free or verbs > 0))
    alike = own.get(theme, 0) + _SAME_SKILL * (served or (costs and theme == "paying"))
    # A deed of the same kind may be done to something else: «лезу в люк» is not «Влезть по лестнице».
    elsewhere = aim and not deed.excerpt and not shared_words(aim.text, words)
    return alike * (_ELSEWHERE if elsewhere else 1) + shared * (_NEAR if free else _A_NOUN) + _NEAR * verbs


def _known(view: AnyView, question: str) -> str:
    """Only what the table has heard: the sentences that the question bears on, or else the whole scene."""
    scene = steps.present_scene(view.peek)
    text = scene.aloud(scene.opening.passage)
    met = [f"{one.name} — {one.line}." for one in view.story.people.seen_by(TABLE) if one.line]
    told = (one.strip() for one in (*_SENTENCE.findall(text), *met))
    return " ".join(one for one in told if shared_words(question, one)) or text
