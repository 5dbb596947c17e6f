"""/recap: what a returning player has missed, on one screen of a phone."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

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
from rules.core.cast import Joined, PresenceChanged
from rules.core.desk import Whispered
from rules.core.diaries import DiaryErased, DiaryWritten
from rules.core.engine import answering_for
from rules.core.events import seen_by
from rules.core.fights import FightEnded
from rules.core.history import Undone
from rules.core.scenes import SceneClosed, SceneOpened
from rules.core.story import belongings, clocks, contests, declarations, handouts, people
from rules.core.table import readable

flow = Flow()
MOVES_READ = 200
MOST_NEWS = 7
_LONGEST_NEWS = 80
_LONGEST_LIST = 120
_TURNING_POINTS = (SceneOpened, FightEnded, Whispered, handouts.HandedOut, clocks.ClockFilled)
_NOTABLE = (
    declarations.Narrated,
    declarations.Described,
    PresenceChanged,
    people.PersonDescribed,
    people.StandingChanged,
    contests.ContestDecided,
    contests.GroupDecided,
)
# Clocks and open checks are listed as they stand, and the rest is no news.
_LEFT_OUT = (
    clocks.ClockStarted, clocks.ChaseStarted, clocks.ClockMoved, contests.ClockStaked,
    contests.ContestCalled, contests.GroupCalled, SceneClosed, Undone, DiaryWritten, DiaryErased,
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
    moves: list[Sequence[Event]] = []
    async for number, entry in req.tables.journal(table, max(table.moves - MOVES_READ, 1)):
        if table.is_undone(number):
            continue
        if entry.by != view.actor.id:
            moves.append(seen_by(view.reader, readable(table, number, entry)))
        elif not _arrives(entry.events):
            moves.clear()
    waiting, seen = _waiting(view), view.story.clocks.seen_by(view.reader)
    dials = [view.label("catchup.clock", name=c.name, filled=c.filled, size=c.size) for c in seen]
    lines = [
        view.t("catchup.title", scene=scene_name(view, scene.number, scene.title)),
        *await asyncio.to_thread(_news, view, moves),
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


def _arrives(events: Sequence[Event]) -> bool:
    """Whoever has just sat down, or come back, is the one who has missed the most."""
    return any(
        isinstance(event, Joined) or (isinstance(event, PresenceChanged) and event.presence == "here")
        for event in events
    )


def _news(view: AnyView, moves: Sequence[Sequence[Event]]) -> list[Html]:
    """All that is notable, and for a move with nothing notable, its rolls or its first line."""
    news: list[_News] = []
    for events in moves:
        told = [
            event
            for event in events
            if not isinstance(event, _LEFT_OUT) and view.role(event) != "restated" and line_of(view, event)
        ]
        rolls = [event for event in told if event.revealable]
        for event in [event for event in told if _weight(view, event)] or rolls or told[:1]:
            news.append(_News(_weight(view, event), len(news), event))
    if not news:
        return [view.t("catchup.no_news")]
    kept = sorted(sorted(news)[-MOST_NEWS:], key=lambda one: one.order)
    lines = dict.fromkeys(_one_line(line_of(view, one.event), one.event) for one in kept)
    more = [view.t("catchup.more", n=len(news) - len(kept))] if len(news) > len(kept) else []
    return [view.t("catchup.since"), *lines, *more]


def _weight(view: AnyView, event: Event) -> int:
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
