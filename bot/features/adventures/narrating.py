"""What the narrator asks and offers: from gathering a party to the ways on after an ending."""

from collections.abc import Sequence
from functools import partial

from bot.features.adventures.choosing import (
    choices_card,
    is_paused,
    laggards,
    who_is_absent,
)
from bot.features.adventures.resuming import put_aside, resume_adventure
from bot.features.adventures.starting import list_adventures, living, sequel_button
from bot.features.heroes.growth import my_growth
from bot.features.tables.opening import confirm_deleting
from bot.ui import AnyView, Button, Flow, Offered, Page, questions
from bot.ui.menus import MENU
from bot.ui.questions import FOLLOW_UP, ONWARD
from rules.core import Event
from rules.core.adventure import steps
from rules.core.adventure.playing import ReadOn, SetOut
from rules.core.cast import Join

flow = Flow()


def narrators_question(view: AnyView) -> Page:
    progress = view.state.progress
    if not progress:
        ways = [Button(view.label("button.i_play"), Join()), view.do("button.begin_adventure", SetOut())]
        return Page([view.t("adventure.gather", names=[hero.who for hero in steps.heroes(view.peek)])], ways)
    if progress.paused:
        return Page([view.t("adventure.paused")], [view.do("button.read_on", ReadOn(progress.beat))])
    if not progress.over:
        return choices_card(view)
    return _ending_card(view)


def _ending_card(view: AnyView) -> Page:
    table, script = view.table, steps.script_of(view.table)
    endings = sum(bool(scene.ending) for scene in script.scenes)
    grows = any(view.story.lives.of(hero.id).growth for hero in living(table))
    offered = [
        sequel_button(view),
        view.to("button.pick_growth", my_growth()) if grows else None,
        view.to("button.open_play", resume_adventure()) if table.open_play else None,
        view.to("button.other_adventure", list_adventures()),
    ]
    lines = [
        view.t("adventure.after", n=endings) if endings > 1 else None,
        view.t("adventure.goes_on" if living(table) else "adventure.again"),
    ]
    return Page(lines, offered)


@flow.adds(MENU, 20)
def in_menu(view: AnyView) -> Offered:
    if not view.table.narrated:
        return
    here = not view.actor.behind_screen
    yield sequel_button(view)
    if here and view.table.open_play:
        yield view.to("button.open_play", resume_adventure())
    elif here and view.table.unfinished:
        yield view.to("button.resume", resume_adventure())
    if laggards(view):
        yield view.to("button.absent", who_is_absent())
    if here and view.table.solo:
        yield view.to("button.put_aside", put_aside())
    yield view.to("button.other_adventure", list_adventures())
    if view.actor.id in view.table.members:
        yield view.to("button.delete_adventure", confirm_deleting())


flow.add(ONWARD, lambda view, _: narrators_question(view) if view.table.narrated else None, 10)


@flow.adds(FOLLOW_UP, 10)
def ask_the_party(view: AnyView, events: Sequence[Event]) -> questions.Question | None:
    draw = partial(narrators_question, view)
    return questions.own(view, f"onward{view.table.moves}", (), draw) if is_paused(view) else None
