"""The GM's screen: the way to all that is kept in private."""

from aiogram.fsm.state import State, StatesGroup

from bot.features.desk.notes import Notes
from bot.features.desk.real_dice import RealDice
from bot.features.desk.whispers import Whispers
from bot.features.tables.choosing import ListTables
from bot.ui.buttons import Go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core.rolls import EnterRealDice

flow = Flow("desk")

# A step of the adventures' flows, which stand above the desk.
_PLANS = Go("Plans:all")


class Desk(StatesGroup):
    menu = State()


@flow.step(Desk.menu)
def menu(view: AnyView) -> Page:
    view.gm_secret()
    offered = [
        view.to("button.notes", Notes.all, count=len(view.table.notes)),
        view.to("button.plans", _PLANS, count=len(view.table.prepared)),
        view.to("button.whisper", Whispers.who),
        view.to("button.real_dice", RealDice.faces),
        view.do("button.drop_real_dice", EnterRealDice(), "stay"),
        view.to("button.my_tables", ListTables()),
    ]
    return Page([view.t("desk.title")], offered)
