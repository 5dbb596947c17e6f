"""The board: the scene at a glance."""

from bot.ui.buttons import Go
from bot.ui.lines import scene_name
from bot.ui.page import Page
from bot.ui.questions import topics
from bot.ui.texts import Html
from bot.ui.view import AnyView

# Steps of the menu's flows, which stand above this layer.
WAITING, MENU, GM_MENU = Go("Waiting:mine"), Go("Menu:main"), Go("Menu:gm")
_QUESTIONS_SHOWN = 6


def board(view: AnyView) -> Page:
    waits = view.prompts or view.in_fight
    ways = [view.to("button.waiting", WAITING) if waits else None, view.to("button.menu", MENU)]
    return Page(scene_lines(view), [*ways, view.for_gm(view.to("button.gm_menu", GM_MENU))])


def scene_lines(view: AnyView) -> list[Html]:
    scene = view.state.scene
    lines = [view.t("board.title", game=view.table.game, scene=scene_name(view, scene.number, scene.title))]
    lines += [line for feature in view.features for line in feature.board(view)]
    if not view.state.characters:
        lines.append(view.t("board.empty"))
    for n, prompts in enumerate(list(topics(view).values())[:_QUESTIONS_SHOWN]):
        asked = view.presenter.question(view, prompts).lines[:1]
        lines += [Html()] * (not n) + [view.t("board.waits", question=line) for line in asked]
    return lines
