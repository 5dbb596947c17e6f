"""A question of the table once more, on today's terms: its card may be stale or far above."""

from aiogram.fsm.state import State, StatesGroup

from bot.ui import questions
from bot.ui.buttons import Go, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import short, strip
from bot.ui.view import AnyView
from rules.core.events import TABLE
from rules.core.refusal import refuse

flow = Flow("waiting")


class Waiting(StatesGroup):
    mine = State()
    question = State()


@flow.step(Waiting.mine)
def mine(view: AnyView, prompt: int = 0, turn: bool = False) -> Page | Go:
    if prompt or (turn and view.in_fight):
        return go(Waiting.question, prompt)
    topics = list(questions.topics(view).values())
    own = [
        t for t in topics if any(user == view.actor.id for _, user in questions.awaited_users(view.table, t))
    ]
    hidden = [p for p in view.state.prompts if p not in view.prompts] if view.by_gm else []
    if len(own) == 1 and not view.by_gm:
        return go(Waiting.question, own[0][0].id)
    ways = [
        (short(strip(view.presenter.question(view, prompts).lines[0]), 40), prompts[0].id)
        for prompts in topics
    ]
    ways += [(view.label("button.secret_question"), prompt.id) for prompt in hidden]
    ways += [(view.label("button.turn"), 0)] if view.in_fight else []
    if len(ways) > 1:
        offered = [view.button(label, go(Waiting.question, prompt)) for label, prompt in ways]
        return Page([view.t("waiting.title")], offered)
    if ways:
        return go(Waiting.question, ways[0][1])
    return (questions.onward(view, ()) or refuse("nothing_waits")).page


@flow.step(Waiting.question)
def question(view: AnyView, prompt: int) -> Page:
    if not prompt:
        return view.presenter.turn(view) if view.in_fight else refuse("no_fight")
    if view.by_gm and any(p.id == prompt and p.to != TABLE for p in view.state.prompts):
        view.secret()
    for prompts in questions.topics(view).values():
        if any(one.id == prompt for one in prompts):
            return view.presenter.question(view, prompts)
    refuse("settled")
