"""/evening and /evening конец."""

import asyncio
import time
from functools import partial

from bot.features.heroes.growth import who_grows
from bot.features.history.logs import evening_log, send_evening
from bot.features.history.reading import read_story
from bot.features.story.hub import STORY
from bot.features.story.news import digest, has_a_story
from bot.features.story.recap import as_things_stand, scene_heading, story_so_far
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Page, per_game
from bot.ui.texts import clip
from bot.ui.view import group_view
from bot.ui.waiting import present_question
from rules.core import changed, refuse
from rules.core.story.evenings import EveningBegan, EveningEnded, begin_evening, end_evening, may_keep_time
from rules.core.story.lives import GrantGrowth

flow = Flow()

# After so long with no move, an evening that nobody ended is over all the same.
_A_NIGHT_SECONDS = 6 * 3600
_LONGEST_GOAL = 60
_GOALS_SHOWN = 6


@per_game
def way_to_rest(view: AnyView) -> Button | None:
    return None


@flow.command("evening")
async def evening_typed(req: Request, arguments: str) -> Next:
    view, text = req.view, Typed(arguments)
    evenings, ends = view.story.evenings, text.word("words.end") | text.word("words.evening.end")
    begins, _, number = text.word("words.evening.begin"), text.word("words.evening"), text.number()
    text.done("evening_usage")
    meant = max(evenings.number, 1) if ends else evenings.number + 1
    if (ends and begins) or number not in (None, meant):
        refuse("evening_usage", piece=arguments[:40])
    if ends:
        return close_evening(meant)
    last = await req.tables.entry(view.table, view.table.moves - 1)
    going = evenings.going and last and time.time() - last.at < _A_NIGHT_SECONDS
    return open_evening(meant) if begins or number or (_keeps_time(view) and not going) else this_evening()


@flow.step
def this_evening(view: AnyView) -> Page:
    evenings, keeps = view.story.evenings, _keeps_time(view)
    number = evenings.number
    key = "evening.going" if evenings.going else "evening.over" if number else "evening.none"
    offered = [
        view.to("button.end_evening", close_evening(number), n=number) if keeps and evenings.going else None,
        view.to("button.begin_evening", open_evening(number + 1), n=number + 1) if keeps else None,
        view.to("button.evening_log", evening_log(number)) if number else None,
        view.to("button.story_so_far", story_so_far()),
    ]
    return Page([view.t(key, n=number), None if keeps else view.t("evening.gm_keeps")], offered)


@flow.action
async def open_evening(req: Request, number: int) -> None:
    req.person()
    may_keep_time(req.view.peek)
    view = group_view(req.registry, req.view.table)
    # An evening in which nothing happened has nothing to tell, and the one before it does.
    for first in (0, *view.story.evenings.starts)[:-3:-1]:
        story = await read_story(req, view, first)
        played = number > 1 or await asyncio.to_thread(has_a_story, view, story)
        if told := await asyncio.to_thread(digest, view, story if played else (), scene_heading):
            break
    await req.play(partial(begin_evening, number=number))
    view = group_view(req.registry, req.view.table)
    lines = [view.t("event.core.EveningBegan", number=number)]
    lines += [Html(), view.t("evening.last_time"), *told] if told else [view.t("evening.first")]
    lines += [Html(), *present] if (present := [*as_things_stand(view), *_goals(view)]) else []
    offered = [
        _way_on(view),
        view.to("button.last_evening_log", evening_log(number - 1)) if number > 1 else None,
    ]
    _tell_table(req, Page(lines, offered), "evening.begun")


@flow.action
async def close_evening(req: Request, number: int) -> None:
    req.person()
    was = req.view.table
    await req.play(partial(end_evening, number=number))
    # The journal does not have this move yet.
    view = group_view(req.registry, changed(req.view.table, moves=was.moves))
    story = await read_story(req, view, view.story.evenings.starts[-1])
    told = await asyncio.to_thread(digest, view, story, scene_heading)
    await send_evening(req, view, req.require_table().place, number)
    grows = view.to("button.growth_for_some", who_grows()) if view.may(GrantGrowth()) else None
    offered = [way_to_rest(view), view.do("button.growth_for_all", GrantGrowth()), grows]
    if view.table.narrated and req.view.by_gm:
        offered = [one for one in offered if one is not grows]
    else:
        offered = [view.for_gm(one) for one in offered]
    then = "evening.in_a_fight" if view.in_fight else "evening.then" if any(offered) else "evening.goodnight"
    lines = [
        view.t("event.core.EveningEnded", number=number),
        *told,
        Html(),
        *as_things_stand(view),
        view.t(then),
    ]
    _tell_table(req, Page(lines, offered), "evening.ended")


def _tell_table(req: Request, page: Page, echo: str) -> None:
    req.reply.post(req.require_table().place, page)
    if req.actor.behind_screen:
        req.reply.say(echo, title=req.view.table.title)


def _goals(view: AnyView) -> list[Html]:
    heroes = [one for one in view.state.characters if one.player and one.here]
    goals = [(hero.name, goal) for hero in heroes if (goal := view.story.lives.of(hero.id).goal)]
    return [
        view.t("evening.goal", name=name, goal=clip(goal, _LONGEST_GOAL))
        for name, goal in goals[:_GOALS_SHOWN]
    ]


def _way_on(view: AnyView) -> Button | None:
    waits = view.prompts or view.in_fight or view.table.narrated
    return view.to("button.waiting", present_question()) if waits else None


def _keeps_time(view: AnyView) -> bool:
    return view.by_gm or (view.table.narrated and view.actor.id in view.table.members)


flow.events(EveningBegan, EveningEnded, role="aside")
flow.offers(STORY, 71, "button.evening", this_evening())
