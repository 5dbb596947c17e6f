"""Anyone's menu, and the GM's. The game and each feature put in their own buttons."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.menu.waiting import Waiting
from bot.ui.board import scene_lines
from bot.ui.buttons import go
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import AnyView

flow = Flow("menus")


class Menu(StatesGroup):
    main = State()
    gm = State()


@flow.message(ChatCommand("menu", ephemeral=True))
async def open_menu(_: Message, view: AnyView) -> Next:
    if view.actor.id > 0:
        return go(Menu.main)
    # Whoever posts as the group has no id of their own until they tap.
    return Page(scene_lines(view), [view.to("button.menu", Menu.main)])


@flow.step(Menu.main)
def main(view: AnyView) -> Page:
    waits = view.to("button.waiting", Waiting.mine) if view.prompts or view.in_fight else None
    offered = [button for feature in view.features for button in feature.menu(view)]
    return Page(scene_lines(view), [view.for_gm(view.to("button.gm_menu", Menu.gm)), waits, *offered])


@flow.step(Menu.gm)
def gm(view: AnyView) -> Page:
    view.rules.gm_only()
    waits = view.to("button.waiting", Waiting.mine) if view.state.prompts else None
    offered = [button for feature in view.features for button in feature.gm_menu(view) if button]
    offered.sort(key=lambda button: button.style != "primary")
    return Page([view.t("gm_menu.title")], [waits, *offered])
