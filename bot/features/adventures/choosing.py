"""The question of a table with no GM: the present scene's choices."""

from bot.features.adventures.words import price, things, way_label
from bot.features.checks.terms import skills
from bot.ui import AnyView, Button, Flow, Page
from bot.ui.cards import MOST_BUTTONS
from bot.ui.menus import main_menu
from bot.ui.view import percent
from rules.core import refuse
from rules.core.adventure import steps
from rules.core.adventure.playing import ChooseWay, GoOnWithout
from rules.core.script import Way

flow = Flow()


def choices_card(view: AnyView) -> Page:
    page = _choices(view)
    if len(page.buttons) > MOST_BUTTONS:
        page.buttons[MOST_BUTTONS - 1 :] = [view.to("button.other", all_choices())]
    page.buttons = [*page.buttons, view.to("button.menu", main_menu())][:MOST_BUTTONS]
    return page


def is_paused(view: AnyView) -> bool:
    return bool(view.table.narrated and view.state.progress and view.state.progress.paused)


def is_choosing(view: AnyView) -> bool:
    progress = view.state.progress
    going_on = progress and not (progress.over or progress.paused)
    return bool(view.table.narrated and going_on and steps.is_quiet(view.peek))


@flow.step
def all_choices(view: AnyView) -> Page:
    return _choices(view) if is_choosing(view) else refuse("story_moved_on")


@flow.step
def who_is_absent(view: AnyView) -> Page:
    return Page([view.t("adventure.absent")], laggards(view) or refuse("nothing_waits"))


def laggards(view: AnyView) -> list[Button]:
    offered = (
        view.do("button.go_on_without", GoOnWithout(one.id), name=view.name(one.name))
        for one in view.state.characters
    )
    return list(filter(None, offered))


def _choices(view: AnyView) -> Page:
    rules, progress = view.peek, steps.progress_of(view.peek)
    missed = [
        view.t("adventure.locked", label=way.label, things=things(lacks))
        for n, way in enumerate(steps.present_scene(rules).choices)
        if (progress.scene, n) not in progress.spent and (lacks := steps.missing(rules, way))
    ]
    offered = [way_button(view, n, way) for n, way in steps.open_choices(rules).items()]
    first = len(progress.seen) == 1 and not progress.spent
    how = view.t("adventure.how", several=len(steps.heroes(rules)) > 1) if first else None
    return Page([view.t("adventure.ask"), how, *missed], offered)


def way_button(view: AnyView, n: int, way: Way) -> Button | None:
    return view.button(way_label(view, way, _detail(view, way)), ChooseWay(view.state.progress.beat, n))


def _detail(view: AnyView, way: Way) -> str:
    """Its price, and the odds of a lone hero or else the skill, so that a party can tell who should tap."""
    heroes, trial, chance = steps.heroes(view.peek), way.trial, ""
    if trial and not trial.opponents:
        alone = len(heroes) == 1
        odds = view.game.checks.odds(view.state, heroes[0], trial.skill, trial.difficulty) if alone else None
        chance = percent(odds) if odds else skills(view).get(trial.skill, "")
    return " · ".join(filter(None, (price(way), chance)))
