"""The GM's screen: the way to all that is kept in private."""

from bot.features.desk.notes import all_notes
from bot.features.desk.real_dice import ask_faces
from bot.features.desk.whispers import whisper_whom
from bot.features.tables.choosing import list_tables
from bot.ui import AnyView, Flow, Page
from bot.ui.menus import GM_MENU
from bot.ui.view import Menu
from rules.core.rolls import EnterRealDice

flow = Flow()

DESK = Menu()


@flow.secret_step
def desk_menu(view: AnyView) -> Page:
    offered = [
        view.to("button.notes", all_notes(), count=len(view.table.notes)),
        *view.offered(DESK),
        view.to("button.whisper", whisper_whom()),
        view.to("button.real_dice", ask_faces()),
        view.do("button.drop_real_dice", EnterRealDice(), "stay"),
        view.to("button.my_tables", list_tables()),
    ]
    return Page([view.t("desk.title")], offered)


flow.offers(GM_MENU, 90, "button.desk", desk_menu())
