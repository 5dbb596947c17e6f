"""The scenes of a table's script, as a GM reads, opens and edits them in the chat."""

from functools import partial

from bot.features.adventures import preview
from bot.features.adventures.format.reading import Faulty, read_typed_scene
from bot.features.adventures.leading import SCRIPT, way_to_sort
from bot.features.adventures.words import faults_page
from bot.features.desk.screen import DESK
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page, short
from bot.ui.texts import strip
from rules.core import by_id, changed, refuse
from rules.core.adventure import steps
from rules.core.adventure.leading import OpenScripted
from rules.core.desk import Discard, Planned, write_scene
from rules.core.script import ScriptScene

flow = Flow()


@flow.secret_step
def all_plans(view: AnyView) -> Page:
    plans = [view.button(short(plan.title, 36), one_plan(plan.id)) for plan in view.table.prepared]
    return Page([view.t("plans.title")], plans, finish=view.to("button.add", write_plan()))


@flow.secret_step
def one_plan(view: AnyView, plan: int) -> Page:
    found = _find(view, plan)
    offered = [
        view.to("button.edit_plan", write_plan(plan)),
        view.to("button.discard", discard_plan(plan)),
    ]
    begin = view.do("button.open_plan", OpenScripted(plan, steps.script_of(view.table).edition))
    return Page(preview.opening(view, found), [begin, way_to_sort(view, found), *offered])


@flow.secret_step
def discard_plan(view: AnyView, plan: int) -> Page:
    asked = view.t("discard.sure", text=_find(view, plan).title)
    view.require(Discard(plan))
    return Page([asked], [view.do("button.delete_for_good", Discard(plan), all_plans())])


@flow.secret_step
def write_plan(view: AnyView, plan: int = 0) -> Page:
    if not plan:
        example = f"plan.example.{view.table.game}"
        return Page([view.t("ask.plan"), view.t(example if example in view.t else "plan.example")], asks=True)
    return Page([view.t("plan.edit", source=_find(view, plan).source)], asks=True)


@flow.answer(write_plan)
async def take_plan(req: Request, text: str, plan: int = 0) -> Next:
    view = req.view
    view.peek.gm_only()
    scene_id = plan and _find(view, plan).id
    try:
        scene = changed(read_typed_scene(req.prose.as_markdown(), view), id=scene_id)
    except Faulty as faulty:
        refuse("scene_faults", text=strip(faults_page(view.t, faulty).text()))
    # It is shown as it was understood, so that nothing is read aloud by surprise.
    return req.onward(partial(write_scene, scene), one_plan(scene_id or view.table.serial + 1))


def _find(view: AnyView, plan_id: int) -> ScriptScene:
    return by_id(view.table.prepared, plan_id) or refuse("settled")


flow.offers(SCRIPT, 0, "button.all_scenes", all_plans())
flow.add(DESK, lambda view: [view.to("button.plans", all_plans(), count=len(view.table.prepared))], 20)
flow.events(Planned, role="aside")
