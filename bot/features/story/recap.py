"""/recap: what a returning player has missed, on one screen of a phone."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.features.history.bookkeeping import is_bookkeeping
from bot.features.history.revisions import Revisions
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, per_game, questions
from bot.ui.flow import MARK
from bot.ui.lines import line_of, scene_name
from bot.ui.menus import MENU, main_menu
from bot.ui.questions import page_of
from bot.ui.reply import headed
from bot.ui.texts import clip, escape, length, strip
from bot.ui.waiting import present_question
from rules.core import Event, Who
from rules.core.adventure.steps import ReadAloud, SceneReached
from rules.core.cast import Joined, PresenceChanged
from rules.core.desk import Whispered
from rules.core.diaries import DiaryErased, DiaryWritten
from rules.core.engine import answering_for
from rules.core.events import seen_by
from rules.core.fights import FightEnded
from rules.core.rolls import Rolled, RolledInSecret
from rules.core.scenes import SceneOpened
from rules.core.story import belongings, clocks, contests, handouts, people
from rules.core.story.declarations import Described, Narrated
from rules.core.table import readable

flow = Flow()
MOVES_READ = 200
MOST_NEWS = 7
_LONGEST_NEWS = 80
_LONGEST_LIST = 120
# Of the scene's text and the story's words together, so that the rest still fits the message.
_MOST_WORDS = 2800
_SHORTEST_SETTING = 600
# A longer text is folded, to be opened by a tap.
_FOLDED_FROM = 200
_TURNING_POINTS = (SceneOpened, FightEnded, Whispered, handouts.HandedOut, clocks.ClockFilled)
_NOTABLE = (
    Described,
    ReadAloud,
    PresenceChanged,
    people.PersonDescribed,
    people.StandingChanged,
    contests.ContestDecided,
    contests.GroupDecided,
)
# Clocks and open checks are listed as they stand, and the rest is no news.
_LEFT_OUT = (
    clocks.ClockStarted, clocks.ChaseStarted, clocks.ClockMoved, contests.ClockStaked,
    contests.ContestCalled, contests.GroupCalled, DiaryWritten, DiaryErased,
)  # fmt: skip


class _News(NamedTuple):
    """Of two the greater is kept: the weightier, and then the later."""

    weight: int
    order: int
    event: Event


@flow.action
async def show_recap(req: Request) -> Next:
    view = req.view
    table, scene = view.table, view.state.scene
    first, revisions = max(table.moves - MOVES_READ, 1), Revisions()
    journal = [move async for move in req.tables.journal(table, first)]
    if scene.first_move < first and (opening := await req.tables.entry(table, scene.first_move)):
        journal.insert(0, (scene.first_move, opening))
    seen_in = {number: seen_by(view.reader, readable(table, number, entry)) for number, entry in journal}
    for number, events in seen_in.items():
        revisions.note(number, events, undone=table.is_undone(number))
    moves: list[Sequence[Event]] = []
    setting: list[Described | ReadAloud] = []
    for number, entry in journal:
        events = tuple(revisions.happened(number, seen_in[number], undone=table.is_undone(number)))
        setting = _setting(events, setting)
        if number >= first and entry.by != view.actor.id:
            moves.append(events)
        elif _takes_part(entry.events) and not table.is_undone(number):
            moves.clear()
    waiting, seen = _waiting(view), view.story.clocks.seen_by(view.reader)
    dials = [view.label("catchup.clock", name=c.name, filled=c.filled, size=c.size) for c in seen]
    lines = [
        view.t("catchup.title", scene=scene_name(view, scene.number, scene.title)),
        *await asyncio.to_thread(_story, view, setting, moves),
        Html(),
        _listed(view, "catchup.clocks", dials),
        _listed(view, "catchup.hurt", _conditions(view)),
        _listed(view, "catchup.waits", waiting) or view.t("catchup.nothing_waits"),
    ]
    way = (
        view.to("button.recap_answer", present_question()) if waiting else view.to("button.menu", main_menu())
    )
    return headed(view, Page(lines, [way]))


flow.opens("recap", show_recap(), ephemeral=True)
flow.offers(MENU, 70, "button.recap", show_recap())


def _takes_part(events: Sequence[Event]) -> bool:
    """Whoever has only come back, said something, rolled idly or tended their sheet has not caught up."""
    if any(
        isinstance(e, Joined) or (isinstance(e, PresenceChanged) and e.presence == "here") for e in events
    ):
        return False
    idle = (Rolled, RolledInSecret, Narrated)
    return any(isinstance(e, SceneOpened) or not (isinstance(e, idle) or is_bookkeeping(e)) for e in events)


def _setting(events: Sequence[Event], so_far: list[Described | ReadAloud]) -> list[Described | ReadAloud]:
    """What was read out as the present scene opened."""
    opened = [n for n, event in enumerate(events) if isinstance(event, SceneOpened | SceneReached)]
    return [e for e in events[opened[-1] :] if isinstance(e, Described | ReadAloud)] if opened else so_far


def _story(
    view: AnyView, setting: Sequence[Described | ReadAloud], moves: Sequence[Sequence[Event]]
) -> list[Html]:
    """The scene's text, then the news. The latest words are the last to be cut."""
    news = _news(view, [[event for event in events if event not in setting] for events in moves])
    kept = sorted(sorted(news)[-MOST_NEWS:], key=lambda one: one.order)
    text = "\n".join(event.text for event in setting)
    room, lines = _MOST_WORDS - min(length(text), _SHORTEST_SETTING), []
    for event in (one.event for one in reversed(kept)):
        line = line_of(view, event)
        if isinstance(event, Narrated | Described | ReadAloud) and room > _LONGEST_NEWS:
            words = clip(strip(line), room)
            room, line = room - length(words), _folded(view, words)
        else:
            line = _one_line(line, event)
        lines.append(line)
    scene = [_folded(view, clip(text, room + min(length(text), _SHORTEST_SETTING)))] if text else []
    if not news:
        return [*scene, view.t("catchup.no_news")]
    more = [view.t("catchup.more", n=len(news) - len(kept))] if len(news) > len(kept) else []
    return [*scene, view.t("catchup.since"), *dict.fromkeys(reversed(lines)), *more]


def _folded(view: AnyView, text: str) -> Html:
    return view.t("catchup.folded", text=text) if length(text) > _FOLDED_FROM else escape(text)


def _news(view: AnyView, moves: Sequence[Sequence[Event]]) -> list[_News]:
    """All that is notable, and for a move with nothing notable, its rolls or its first line."""
    news: list[_News] = []
    for events in moves:
        told = [
            event
            for event in events
            if isinstance(event, SceneOpened) or not (isinstance(event, _LEFT_OUT) or is_bookkeeping(event))
            if view.role(event) != "restated" and line_of(view, event)
        ]
        rolls = [event for event in told if event.revealable]
        for event in [event for event in told if _weight(view, event)] or rolls or told[:1]:
            news.append(_News(_weight(view, event), len(news), event))
    return news


def _weight(view: AnyView, event: Event) -> int:
    if isinstance(event, Narrated):
        return 3 if event.author in view.table.gms or not event.speaker else 1
    if isinstance(event, _TURNING_POINTS):
        return 3
    if isinstance(event, _NOTABLE) or view.about(MARK, event) is not None:
        return 2
    mine = view.table.character_of(view.actor.id)
    return int(bool(mine and _taker(event) == mine.who))


def _taker(event: Event) -> Who | None:
    if isinstance(event, belongings.ItemGained):
        return event.owner
    return event.taker if isinstance(event, belongings.ItemHanded) else None


def _one_line(line: Html, event: Event) -> Html:
    """A whisper's words are on its second line, and a roll's second line is only its arithmetic."""
    lines = strip(line).splitlines()
    return escape(clip(lines[0] if event.revealable else " — ".join(lines), _LONGEST_NEWS))


@per_game
def condition(view: AnyView, character: Any) -> str:
    """How a player's character is hurt, in a word or two. Nothing if they are well."""
    return ""


def _conditions(view: AnyView) -> list[str]:
    found = []
    for character in view.state.characters:
        if character.player:
            absent = None if character.here else view.label(f"catchup.{character.presence}")
            hurt = None if character.presence == "gone" else condition(view, character)
            if words := ", ".join(filter(None, (hurt, absent))):
                found.append(f"{character.name} — {words}")
    return found


def _waiting(view: AnyView) -> list[str]:
    table, me = view.table, view.actor.id
    pages = [
        page_of(view, prompts)
        for prompts in questions.topics(view).values()
        if any(user == me for _, user in questions.awaited_users(table, prompts))
    ]
    if not (view.in_fight or view.prompts) and (onward := questions.onward(view, ())):
        pages.append(onward.page)
    mine = view.in_fight and me in answering_for(table, view.game.fights.to_act(view.state))
    turn = [view.label("catchup.your_turn")] if mine else []
    return [*(strip(line) for page in pages for line in page.lines[:1]), *turn]


def _listed(view: AnyView, key: str, parts: Sequence[str]) -> Html | None:
    """As many as fit, and the number of the rest."""
    if not parts:
        return None
    fit = max(sum(length("; ".join(parts[: n + 1])) <= _LONGEST_LIST for n in range(len(parts))), 1)
    more = [view.label("catchup.and_more", n=len(parts) - fit)] if fit < len(parts) else []
    return view.t(key, list="; ".join([*(clip(part, _LONGEST_LIST) for part in parts[:fit]), *more]))
