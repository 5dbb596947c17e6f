"""A free table's dice: its GM picks one of a few common ways to roll a check."""

from collections.abc import Sequence
from functools import partial

from bot.features.settings.menu import SETTINGS
from bot.games.custom.stock import FREE, free_table, stock_game
from bot.games.custom.words import CustomView
from bot.play.request import Request
from bot.ui import Flow, Next, Offered, Page, questions
from bot.ui.cards import REACTIONS
from bot.ui.questions import FOLLOW_UP
from rules.core import Event, changed, refuse
from rules.core.engine import TableOpened, answering_for
from rules.custom.adopting import DiceChosen, adopt

flow = Flow()


def dice_question(view: CustomView) -> Page:
    rolls = stock_game(view.table.language, FREE).system.rolls
    offered = [view.for_gm(view.button(roll.name, use_dice(n))) for n, roll in enumerate(rolls)]
    return Page([view.t("custom.which_dice", gm=view.call_gm())], offered)


@flow.gm_step
def pick_dice(view: CustomView) -> Page:
    return refuse("settled") if view.state.system.edition else dice_question(view)


@flow.action
async def use_dice(req: Request, number: int) -> Next:
    view = req.view
    view.peek.gm_only()
    rolls = stock_game(view.table.language, FREE).system.rolls[number : number + 1]
    if view.state.system.edition or not rolls:
        refuse("settled")
    return partial(adopt, system=changed(free_table(view.table.language), rolls=rolls))


@flow.adds(FOLLOW_UP, 15)
def waiting_check(view: CustomView, events: Sequence[Event]) -> questions.Question | None:
    """The check that had to wait for its dice rings its rollers again."""
    if not (view.prompts and any(isinstance(event, DiceChosen) for event in events)):
        return None
    check = view.prompts[-1]
    return questions.own(
        view,
        str(check.id),
        answering_for(view.table, check.awaited),
        lambda: questions.page_of(view, [check]),
    )


@flow.adds(SETTINGS, 10)
def in_settings(view: CustomView) -> Offered:
    yield None if view.state.system.edition else view.to("custom.button.pick_dice", pick_dice())


@flow.adds(REACTIONS, 45)
def on_opening(view: CustomView, events: Sequence[Event]) -> Offered:
    if any(isinstance(event, TableOpened) for event in events):
        yield from map(view.for_gm, in_settings(view))
