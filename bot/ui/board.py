"""The board: the scene at a glance."""

from bot.ui.menus import gm_menu, main_menu, scene_lines
from bot.ui.page import Page
from bot.ui.view import AnyView
from bot.ui.waiting import present_question


def board(view: AnyView) -> Page:
    waits = view.prompts or view.in_fight
    ways = [
        view.to("button.waiting", present_question()) if waits else None,
        view.to("button.menu", main_menu()),
    ]
    return Page(scene_lines(view), [*ways, view.for_gm(view.to("button.gm_menu", gm_menu()))])
