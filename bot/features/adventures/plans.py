"""The scenes of a table's script, as a GM reads, opens and edits them in the chat."""

from functools import partial

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.adventures import preview
from bot.features.adventures.format.reading import Faulty, read_typed_scene
from bot.features.adventures.words import slip_lines
from bot.ui.buttons import Action, go
from bot.ui.filters import Answer, Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.texts import clip, short, strip
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.adventure import steps
from rules.core.adventure.leading import OpenScripted
from rules.core.adventure.script import ScriptScene
from rules.core.data import changed
from rules.core.desk import Discard, write_scene
from rules.core.engine import together
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene
from rules.core.table import Plan

flow = Flow("plans")


class OpenPlan(Action):
    plan: int
    once = True


class Plans(StatesGroup):
    all = State()
    plan = State()
    new = State()
    discard = State()


@flow.step(Plans.all)
def all_plans(view: AnyView) -> Page:
    view.gm_secret()
    plans = [view.button(short(plan.title, 36), go(Plans.plan, plan.id)) for plan in view.table.prepared]
    return Page([view.t("plans.title")], plans, finish=view.to("button.add", Plans.new))


@flow.step(Plans.plan)
def one_plan(view: AnyView, plan: int) -> Page:
    view.gm_secret()
    found = _find(view, plan)
    offered = [
        view.to("button.edit_plan", go(Plans.new, plan)),
        view.to("button.discard", go(Plans.discard, plan)),
    ]
    if isinstance(found, Plan):
        foes = view.t("adventure.enemies", names=clip(found.foes, limits.NOTE)) if found.foes else None
        return Page(
            [view.t("plan", title=found.title), foes], [view.to("button.open_plan", OpenPlan(plan)), *offered]
        )
    begin = view.do("button.open_plan", OpenScripted(plan, steps.script_of(view.table).edition))
    return Page(preview.opening(view, found), [begin, preview.way_to_sort(view, found), *offered])


@flow.step(Plans.discard)
def discard(view: AnyView, plan: int) -> Page:
    view.gm_secret()
    asked = view.t("discard.sure", text=_find(view, plan).title)
    view.require(Discard(plan))
    return Page([asked], [view.do("button.delete_for_good", Discard(plan), go(Plans.all))])


@flow.step(Plans.new)
def write(view: AnyView, plan: int = 0) -> Page:
    view.gm_secret()
    if not plan:
        return Page([view.t("ask.plan"), view.t(f"plan.example.{view.table.game}")], asks=True)
    found = _find(view, plan)
    source = _as_source(view, found) if isinstance(found, Plan) else found.source
    return Page([view.t("plan.edit", source=source)], asks=True)


@flow.message(Plans.new, Answer())
async def take_plan(_: Message, text: str, plan: int, view: AnyView, prose: Prose) -> Next:
    view.rules.gm_only()
    scene_id = plan and _find(view, plan).id
    try:
        scene = changed(read_typed_scene(prose.as_markdown(), view), id=scene_id)
    except Faulty as faulty:
        refuse(
            "scene_faults",
            text=strip(Page([view.t("adventure.faults"), *slip_lines(view.t, faulty.slips)]).text()),
        )
    # It is shown as it was understood, so that nothing is read aloud by surprise.
    return Onward(partial(write_scene, scene), go(Plans.plan, scene_id or view.table.serial + 1))


@flow.callback_query(Picked(OpenPlan))
async def open_plan(_: CallbackQuery, button: OpenPlan, view: AnyView) -> Next:
    view.rules.gm_only()
    plan = _find(view, button.plan)
    if isinstance(plan, ScriptScene):
        refuse("settled")
    return together(OpenScene(plan.title), *([view.presenter.foes(plan.foes)] if plan.foes else []))


def _find(view: AnyView, plan_id: int) -> ScriptScene | Plan:
    return next((plan for plan in view.table.prepared if plan.id == plan_id), None) or refuse("settled")


def _as_source(view: AnyView, plan: Plan) -> str:
    foes = ", ".join(filter(str.strip, plan.foes.splitlines()))
    return "\n".join([f"## {plan.title}", *([view.label("plan.enemies_line", foes=foes)] if foes else [])])
