"""The common dice, a tap each."""

from aiogram.fsm.state import State, StatesGroup

from bot.features.dice.rolling import RollAgain
from bot.features.dice.saved import SavedRolls
from bot.features.dice.unrevealed import ListUnrevealed
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.view import AnyView

flow = Flow("tray")
_COMMON_DICE = ("1d6", "2d6", "1d4", "1d10", "1d20", "1d100")


class Tray(StatesGroup):
    dice = State()


@flow.step(Tray.dice)
def dice(view: AnyView, hidden: bool = False) -> Page:
    formulas = dict.fromkeys([view.presenter.game.usual_dice(view.state), *_COMMON_DICE])
    secret = hidden or (view.by_gm and view.actor.behind_screen)
    offered = [
        *(view.to("button.tray_die", RollAgain(hidden, formula), formula=formula) for formula in formulas),
        view.to("button.saved_rolls", SavedRolls(hidden)),
        view.for_gm(view.to("button.unrevealed", ListUnrevealed())) if secret else None,
    ]
    return Page([view.t("tray.hidden" if secret else "tray.open")], offered)
