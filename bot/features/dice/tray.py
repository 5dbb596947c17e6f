"""The common dice, a tap each."""

from bot.features.dice.rolling import roll_again
from bot.features.dice.saved import saved_rolls
from bot.features.dice.unrevealed import list_unrevealed
from bot.ui import AnyView, Flow, Offered, Page
from bot.ui.menus import MENU

flow = Flow()
_COMMON_DICE = ("1d6", "2d6", "1d4", "1d10", "1d20", "1d100")


@flow.step
def dice_tray(view: AnyView, hidden: bool = False) -> Page:
    formulas = dict.fromkeys([view.game.usual_dice(view.state), *_COMMON_DICE])
    secret = hidden or (view.by_gm and view.actor.behind_screen)
    offered = [
        *(view.to("button.tray_die", roll_again(hidden, formula), formula=formula) for formula in formulas),
        view.to("button.saved_rolls", saved_rolls(hidden)),
        view.for_gm(view.to("button.unrevealed", list_unrevealed())) if secret else None,
    ]
    return Page([view.t("tray.hidden" if secret else "tray.open")], offered)


@flow.adds(MENU, 50)
def in_menu(view: AnyView) -> Offered:
    yield view.to("button.roll", dice_tray())
    if not view.table.narrated:
        yield view.to("button.hidden_roll", dice_tray(True))
