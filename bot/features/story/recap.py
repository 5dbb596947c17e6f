"""/recap: what a returning player has missed, or for a newcomer the story so far, on one screen."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.features.history.bookkeeping import is_bookkeeping
from bot.features.history.finding import find_in_story
from bot.features.history.reading import Happened, read_story
from bot.features.history.revisions import Revisions
from bot.features.story.news import LONGEST_NEWS, digest, news_of, one_line
from bot.language.typed import says_only
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined, per_game, questions
from bot.ui.lines import line_of, scene_name
from bot.ui.menus import MENU, main_menu
from bot.ui.questions import page_of
from bot.ui.reply import headed
from bot.ui.texts import bold, clip, escape, length, strip
from bot.ui.waiting import present_question
from rules.core import Event
from rules.core.adventure.steps import ReadAloud, SceneReached
from rules.core.carrying import HeroArrived
from rules.core.cast import Joined, PresenceChanged
from rules.core.engine import answering_for
from rules.core.events import seen_by
from rules.core.rolls import Rolled, RolledInSecret
from rules.core.scenes import SceneOpened
from rules.core.story.declarations import Described, Narrated
from rules.core.story.lives import HeroTold, PortraitSet
from rules.core.table import readable

flow = Flow()
MOVES_READ = 200
MOST_NEWS = 7
_LONGEST_LINE = 60
_HEROES_SHOWN = 6
_LONGEST_LIST = 120
# Of the scene's text and the story's words together, so that the rest still fits the message.
_MOST_WORDS = 2800
_SHORTEST_SETTING = 600
# A longer text is folded, to be opened by a tap.
_FOLDED_FROM = 200


@flow.command("recap", ephemeral=True)
async def recap_typed(req: Request, arguments: str) -> Next:
    if not arguments:
        return show_recap()
    return (
        story_so_far() if says_only(arguments, "words.whole_story") else await find_in_story(req, arguments)
    )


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
    caught_up = view.by_gm
    for number, entry in journal:
        events = tuple(revisions.happened(number, seen_in[number], undone=table.is_undone(number)))
        setting = _setting(events, setting)
        if number >= first and entry.by != view.actor.id:
            moves.append(events)
        elif _takes_part(entry.events) and not table.is_undone(number):
            moves.clear()
            caught_up = caught_up or entry.by == view.actor.id
    if not caught_up and _is_newcomer(view, story := await read_story(req, view)):
        return await _so_far(view, story)
    lines = [
        view.t("catchup.title", scene=scene_name(view, scene.number, scene.title)),
        *await asyncio.to_thread(_story, view, setting, moves),
    ]
    page = _with_present(view, lines)
    page.buttons.append(view.to("button.story_so_far", story_so_far()))
    return page


@flow.action
async def story_so_far(req: Request) -> Next:
    return await _so_far(req.view, await read_story(req, req.view))


async def _so_far(view: AnyView, story: Sequence[Happened]) -> Page:
    by_evenings = len({move.evening for move in story} - {0}) > 1

    def heading(move: Happened) -> Html:
        # With no GM an adventure's own title heads its story.
        if view.table.narrated and move.scene != view.label("open_play.name"):
            return Html()
        if not by_evenings:
            return scene_heading(move)
        return bold(
            view.label("evening.name", n=move.evening) if move.evening else view.label("evening.prologue")
        )

    scene, told = view.state.scene, await asyncio.to_thread(digest, view, story, heading)
    heroes = [one for one in view.state.characters if one.player and one.presence in ("here", "out")]
    cast = [
        joined([bold(one.name), clip(view.story.lives.of(one.id).line, _LONGEST_LINE)], " — ")
        for one in heroes[:_HEROES_SHOWN]
    ]
    met = [person.name for person in view.story.people.seen_by(view.reader)]
    lines = [
        view.t("catchup.so_far"),
        *(told or [view.t("storybook.empty")]),
        Html(),
        None
        if view.table.open_play
        else view.t("catchup.now", scene=scene_name(view, scene.number, scene.title)),
        view.t("catchup.heroes", list=joined(cast, "; ")) if cast else None,
        _listed(view, "catchup.people", met[::-1]),
    ]
    return _with_present(view, lines, apart=False)


def scene_heading(move: Happened) -> Html:
    return bold(move.scene) if move.scene else Html()


def _is_newcomer(view: AnyView, story: Sequence[Happened]) -> bool:
    """They have taken no part, and the story had begun when they sat down, if they have at all."""
    mine, begun = view.table.character_of(view.actor.id), False
    for move in story:
        if move.by == view.actor.id and _takes_part(move.events):
            return False
        sat_down = (e for e in move.events if isinstance(e, Joined | HeroArrived))
        if mine and not begun and any(event.who.id == mine.id for event in sat_down):
            return False
        told = any(isinstance(event, Narrated) for event in move.events)
        begun = begun or told or (move.number > 0 and _takes_part(move.events))
    return begun


def _with_present(view: AnyView, lines: Sequence[Html | None], *, apart: bool = True) -> Page:
    waiting = _waiting(view)
    waits = _listed(view, "catchup.waits", waiting) or view.t("catchup.nothing_waits")
    way = (
        view.to("button.recap_answer", present_question()) if waiting else view.to("button.menu", main_menu())
    )
    return headed(
        view, Page([*lines, Html() if apart else None, *as_things_stand(view, full_too=True), waits], [way])
    )


def as_things_stand(view: AnyView, *, full_too: bool = False) -> list[Html]:
    """The clocks, by default those that are still going, and who is hurt."""
    going = [clock for clock in view.story.clocks.seen_by(view.reader) if full_too or not clock.full]
    dials = [view.label("catchup.clock", name=c.name, filled=c.filled, size=c.size) for c in going]
    fights = view.game.fights
    standing = fights.standing(view.state) if view.in_fight else ()
    ours = {fights.side(one) for one in view.state.characters if one.player}
    foes = [one.name for one in standing if fights.side(one) not in ours]
    lines = (
        _listed(view, "catchup.fight", foes),
        _listed(view, "catchup.clocks", dials),
        _listed(view, "catchup.hurt", _conditions(view)),
    )
    return list(filter(None, lines))


flow.offers(MENU, 70, "button.recap", show_recap())


def _takes_part(events: Sequence[Event]) -> bool:
    """Whoever has only come back, said something, rolled idly or tended their sheet has not caught up."""
    if any(
        isinstance(e, Joined | HeroArrived) or (isinstance(e, PresenceChanged) and e.presence == "here")
        for e in events
    ):
        return False
    idle = (Rolled, RolledInSecret, Narrated, HeroTold, PortraitSet)
    return any(isinstance(e, SceneOpened) or not (isinstance(e, idle) or is_bookkeeping(e)) for e in events)


def _setting(events: Sequence[Event], so_far: list[Described | ReadAloud]) -> list[Described | ReadAloud]:
    """What was read out as the present scene opened."""
    opened = [n for n, event in enumerate(events) if isinstance(event, SceneOpened | SceneReached)]
    return [e for e in events[opened[-1] :] if isinstance(e, Described | ReadAloud)] if opened else so_far


def _story(
    view: AnyView, setting: Sequence[Described | ReadAloud], moves: Sequence[Sequence[Event]]
) -> list[Html]:
    """The scene's text, then the news. The latest words are the last to be cut."""
    news = news_of(view, [[event for event in events if event not in setting] for events in moves])
    kept = sorted(sorted(news)[-MOST_NEWS:], key=lambda one: one.order)
    text = "\n".join(event.text for event in setting)
    room, lines = _MOST_WORDS - min(length(text), _SHORTEST_SETTING), []
    for event in (one.event for one in reversed(kept)):
        line = line_of(view, event)
        if isinstance(event, Narrated | Described | ReadAloud) and room > LONGEST_NEWS:
            words = clip(strip(line), room)
            room, line = room - length(words), _folded(view, words)
        else:
            line = one_line(line, event)
        lines.append(line)
    scene = [_folded(view, clip(text, room + min(length(text), _SHORTEST_SETTING)))] if text else []
    if not news:
        return [*scene, view.t("catchup.no_news")]
    more = [view.t("catchup.more", n=len(news) - len(kept))] if len(news) > len(kept) else []
    return [*scene, view.t("catchup.since"), *dict.fromkeys(reversed(lines)), *more]


def _folded(view: AnyView, text: str) -> Html:
    return view.t("catchup.folded", text=text) if length(text) > _FOLDED_FROM else escape(text)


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
