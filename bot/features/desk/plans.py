"""Scenes prepared in advance."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.ui.buttons import Action, go
from bot.ui.filters import Answer, Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.texts import clip, short
from bot.ui.view import AnyView
from rules.core.desk import AddPlan, Discard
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
    plans = [view.button(short(plan.title, 36), go(Plans.plan, plan.id)) for plan in view.table.plans]
    return Page([view.t("plans.title")], plans, finish=view.to("button.add", Plans.new))


@flow.step(Plans.plan)
def one_plan(view: AnyView, plan: int) -> Page:
    view.gm_secret()
    found = _find(view, plan)
    offered = [
        view.to("button.open_plan", OpenPlan(plan)),
        view.to("button.discard", go(Plans.discard, plan)),
    ]
    return Page([view.t("plan", title=found.title, foes=clip(found.foes, 1000))], offered)


@flow.step(Plans.discard)
def discard(view: AnyView, plan: int) -> Page:
    view.gm_secret()
    asked = view.t("discard.sure", text=_find(view, plan).title)
    return Page([asked], [view.do("button.delete_for_good", Discard(plan), go(Plans.all))])


@flow.step(Plans.new)
def new_plan(view: AnyView) -> Page:
    view.gm_secret()
    return Page([view.t("ask.plan"), view.t(f"foes_example.{view.table.game}")], asks=True)


@flow.message(Plans.new, Answer())
async def take_plan(_: Message, text: str, view: AnyView) -> Next:
    title, _line, foes = text.strip().partition("\n")
    if foes.strip():
        # A slip is better found now than in the middle of the evening.
        view.presenter.foes(foes)
    return Onward(AddPlan(title, foes.strip()), go(Plans.all))


@flow.callback_query(Picked(OpenPlan))
async def open_plan(_: CallbackQuery, button: OpenPlan, view: AnyView) -> Next:
    view.rules.gm_only()
    plan = _find(view, button.plan)
    return together(OpenScene(plan.title), *([view.presenter.foes(plan.foes)] if plan.foes else []))


def _find(view: AnyView, plan_id: int) -> Plan:
    return next((plan for plan in view.table.plans if plan.id == plan_id), None) or refuse("settled")
