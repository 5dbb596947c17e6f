"""A question of the table once more, on today's terms: its card may be stale or far above."""

from collections.abc import Callable
from typing import Any

from bot.ui import questions
from bot.ui.buttons import Step
from bot.ui.flow import Flow, Slot
from bot.ui.page import Page
from bot.ui.texts import short, strip
from bot.ui.view import AnyView
from rules.core import TABLE, Command, refuse

flow = Flow()

# By the kind of move, for one that answers none of the table's questions.
RENEWAL = Slot[Callable[[Any], Step]]()


@flow.step
def present_question(view: AnyView, prompt: int = 0, turn: bool = False) -> Page | Step:
    if prompt or (turn and view.in_fight):
        return one_question(prompt)
    topics = list(questions.topics(view).values())
    own = [
        t for t in topics if any(user == view.actor.id for _, user in questions.awaited_users(view.table, t))
    ]
    hidden = [p for p in view.state.prompts if p not in view.prompts] if view.by_gm else []
    if len(own) == 1 and not view.by_gm:
        return one_question(own[0][0].id)
    ways = [
        (short(strip(questions.page_of(view, prompts).lines[0]), 40), prompts[0].id) for prompts in topics
    ]
    ways += [(view.label("button.secret_question"), prompt.id) for prompt in hidden]
    ways += [(view.label("button.turn"), 0)] if view.in_fight else []
    if len(ways) > 1:
        offered = [view.button(label, one_question(prompt)) for label, prompt in ways]
        return Page([view.t("waiting.title")], offered)
    if ways:
        return one_question(ways[0][1])
    return (questions.onward(view, ()) or refuse("nothing_waits")).page


@flow.step
def one_question(view: AnyView, prompt: int) -> Page:
    if not prompt:
        return questions.turn_card(view) if view.in_fight else refuse("no_fight")
    if view.by_gm and any(p.id == prompt and p.to != TABLE for p in view.state.prompts):
        view.secret()
    for prompts in questions.topics(view).values():
        if any(one.id == prompt for one in prompts):
            return questions.page_of(view, prompts)
    refuse("settled")


def afresh(view: AnyView, move: Command) -> Step:
    """The step that shows a move's new terms."""
    own = (renew(move) for renew in view.added(RENEWAL, type(move)))
    return next(own, None) or present_question(getattr(move, "prompt", 0), not hasattr(move, "prompt"))
