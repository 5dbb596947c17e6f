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
    if len(page.buttons) > MOST_BUTTONS or _slow_ways(view):
        page.buttons[MOST_BUTTONS - 1 :] = [view.to("button.other", all_choices())]
    elif view.table.solo and len(page.buttons) < MOST_BUTTONS:
        # It has no board, and this card opens no panel that would lead to the menu.
        page.buttons.append(view.to("button.menu", main_menu()))
    return page


def is_paused(view: AnyView) -> bool:
    return bool(view.table.narrated and view.state.progress and view.state.progress.paused)


def is_choosing(view: AnyView) -> bool:
    progress = view.state.progress
    going_on = progress and not (progress.over or progress.paused)
    return bool(view.table.narrated and going_on and steps.is_quiet(view.peek))


@flow.step
def all_choices(view: AnyView) -> Page:
    page = _choices(view) if is_choosing(view) else refuse("story_moved_on")
    page += Page([], _slow_ways(view))
    return page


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
    missed += [
        view.t("adventure.too_dear", label=way.label, price=price(view, way))
        for n, way in enumerate(steps.present_scene(rules).choices)
        if (progress.scene, n) not in progress.spent and not steps.payers(rules, way)
    ]
    deals = dict.fromkeys(deal.kind for way in steps.open_choices(rules).values() for deal in way.deals)
    missed += [view.t(f"adventure.deal.{kind}") for kind in deals]
    offered = [way_button(view, n, way) for n, way in steps.open_choices(rules).items()]
    first = len(progress.seen) == 1 and not progress.spent
    how = view.t("adventure.how", several=len(steps.heroes(rules)) > 1) if first else None
    slowly = view.t(f"adventure.slowly.{view.table.game}") if first and _slow_ways(view) else None
    return Page([view.t("adventure.ask"), how, slowly, *missed], offered)


def way_button(view: AnyView, n: int, way: Way) -> Button | None:
    choice = ChooseWay(view.state.progress.beat, n, _rolls_at_once(view, way))
    return view.button(way_label(view, way, _detail(view, way)), choice)


def _rolls_at_once(view: AnyView, way: Way) -> bool:
    """A check that names no skill leaves one to be picked."""
    return bool(way.trial and way.trial.skill and steps.lone_odds(view.peek, way))


def slow_way(view: AnyView, n: int, way: Way) -> Button | None:
    """The same check, stopping at its own card, in a game that has more there than the roll."""
    key, label = (
        f"button.way_slowly.{view.table.game}",
        way_label(view, way, price(view, way)).partition(" ")[2],
    )
    slow = key in view.t and _rolls_at_once(view, way)
    return view.do(key, ChooseWay(view.state.progress.beat, n), label=label) if slow else None


def _slow_ways(view: AnyView) -> list[Button]:
    return list(filter(None, (slow_way(view, *pair) for pair in steps.open_choices(view.peek).items())))


def _detail(view: AnyView, way: Way) -> str:
    """Its price, and the odds of a lone hero or else the skill, so that a party can tell who should tap."""
    odds, skill = steps.lone_odds(view.peek, way), way.trial.skill if way.trial else ""
    return " · ".join(filter(None, (price(view, way), percent(odds) if odds else skills(view).get(skill))))
