"""A GM's view of the present scene: its secret, and its checks, fights and ways on as one tap each."""

from functools import partial

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery

from bot.features.adventures.plans import Plans
from bot.features.adventures.shelf import built_in
from bot.features.adventures.words import outline, paragraphs, way_label
from bot.ui.buttons import Action, Button, Go, go
from bot.ui.cards import MOST_BUTTONS
from bot.ui.filters import Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.texts import Html, short
from bot.ui.view import AnyView
from rules.core.adventure import steps
from rules.core.adventure.leading import FollowOutcome, LeadOn, LeadWay, OpenScripted
from rules.core.adventure.script import OPENING, Script, ScriptScene
from rules.core.adventure.writing import DropScript, load_script
from rules.core.refusal import refuse

flow = Flow("adventure_leading")


class TakeBuiltIn(Action):
    pass


class Leading(StatesGroup):
    scene = State()
    roller = State()
    script = State()
    built_in = State()
    drop = State()


def leading_card(view: AnyView) -> Page | None:
    """Under the echo of a GM's move in their private chat."""
    if not (scene := _present(view)):
        return None
    ways = _ways(view, scene, 0)[: MOST_BUTTONS - 1]
    return Page(outline(view, scene), [*ways, view.to("button.adventure", Leading.scene)])


def outcomes(view: AnyView) -> list[Button | None]:
    """The one that the dice gave comes first."""
    progress = view.state.progress
    if not (progress and progress.underway and progress.underway.begun):
        return []
    order = (False, True) if progress.underway.success is False else (True, False)
    return [view.do("button.outcome", FollowOutcome(progress.beat, one), success=one) for one in order]


@flow.step(Leading.scene)
def present(view: AnyView, hero: int = 0) -> Page | Go:
    view.gm_secret()
    if not (scene := _present(view)):
        return go(Leading.script)
    heroes = {one.id: one.name for one in steps.heroes(view.rules)}
    hero = hero if hero in heroes else 0
    checks = len(heroes) > 1 and any(way.trial and not way.trial.opponents for way in scene.ways)
    who = view.name(heroes[hero]) if hero else view.label("adventure.everyone")
    more = [
        view.to("button.who_rolls", Leading.roller, who=who) if checks else None,
        view.to("button.all_scenes", Plans.all),
    ]
    lines = [
        view.t("adventure.present", title=scene.title),
        *outline(view, scene),
        *_outcome_texts(view, scene),
    ]
    return Page(
        lines, [*_ways(view, scene, hero), *more], finish=view.to("button.whole_script", Leading.script)
    )


@flow.step(Leading.roller)
def roller(view: AnyView) -> Page:
    view.gm_secret()
    heroes = [view.button(view.name(one.name), go(Leading.scene, one.id)) for one in steps.heroes(view.rules)]
    return Page([view.t("adventure.who_rolls")], [view.to("button.everyone", Leading.scene), *heroes])


@flow.step(Leading.script)
def whole(view: AnyView) -> Page:
    view.gm_secret()
    script: Script = view.table.script or Script()
    stock = built_in(view.catalog, view.table.language).get(view.table.game)
    ways = [view.to("button.all_scenes", Plans.all)]
    if stock and stock.script.title != script.title:
        ways.append(view.to("button.take_built_in", Leading.built_in, title=stock.script.title))
    if not script.title:
        return Page([view.t("adventure.none"), view.t("adventure.send_file")], ways)
    first = None if _present(view) or not script.scenes else OpenScripted(script.scenes[0].id)
    return Page(
        [*_cover(view, script), Html(), view.t("adventure.send_file")],
        [
            view.do("button.begin_adventure", first) if first else None,
            *ways,
            view.to("button.drop_script", Leading.drop),
        ],
    )


@flow.step(Leading.built_in)
def offer_built_in(view: AnyView) -> Page:
    view.gm_secret()
    return Page([*_cover(view, _stock(view)), replaces(view)], [view.to("button.lead_it", TakeBuiltIn())])


@flow.callback_query(Picked(TakeBuiltIn))
async def take_built_in(_: CallbackQuery, view: AnyView) -> Next:
    return Onward(partial(load_script, _stock(view)), go(Leading.script))


@flow.step(Leading.drop)
def drop(view: AnyView) -> Page:
    view.gm_secret()
    asked = view.t("adventure.drop", title=steps.script_of(view.table).title)
    return Page([asked], [view.do("button.delete_for_good", DropScript(), go(Leading.script))])


def replaces(view: AnyView) -> Html | None:
    script = view.table.script
    return view.t("adventure.replaces", n=len(script.scenes)) if script and script.scenes else None


def _cover(view: AnyView, script: Script) -> list[Html | None]:
    return [
        view.t("adventure.cover", title=script.title, n=len(script.scenes)),
        paragraphs(script.about) or None,
        view.t("adventure.secret", text=script.secret) if script.secret else None,
    ]


def _stock(view: AnyView) -> Script:
    return (built_in(view.catalog, view.table.language).get(view.table.game) or refuse("settled")).script


def _present(view: AnyView) -> ScriptScene | None:
    script, progress = view.table.script, view.state.progress
    return script.scene(progress.scene) if script and progress else None


def _ways(view: AnyView, scene: ScriptScene, hero: int) -> list[Button]:
    progress, to = view.state.progress, steps.destination(view.rules)
    ways = [
        view.button(way_label(view, way), LeadWay(progress.beat, n, hero))
        for n, way in enumerate(scene.ways, OPENING)
        if (way.label or way.trial) and (scene.id, n) not in progress.spent
    ]
    onward = view.do("button.lead_on", LeadOn(progress.beat), title=short(to, 28)) if to else None
    return list(filter(None, (*outcomes(view), onward, *ways)))


def _outcome_texts(view: AnyView, scene: ScriptScene) -> list[Html]:
    underway = view.state.progress.underway
    way = underway and scene.way(underway.way)
    if not (way and way.trial):
        return []
    both = ((True, way.trial.success), (False, way.trial.failure))
    return [view.t("adventure.outcome", success=won, text=short(p.text, 500)) for won, p in both if p.text]
