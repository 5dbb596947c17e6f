"""Anyone's menu, and the GM's. The game and each feature put in their own buttons."""

from collections.abc import Callable, Iterable

from bot.ui.flow import Flow, Slot
from bot.ui.lines import scene_name
from bot.ui.page import Page
from bot.ui.questions import page_of, topics
from bot.ui.texts import Html, bold
from bot.ui.view import AnyView, Menu
from bot.ui.waiting import present_question

flow = Flow()

MENU, GM_MENU = Menu(), Menu()
# The lines of the scene at a glance.
BOARD = Slot[Callable[[AnyView], Iterable[Html]]]()
_QUESTIONS_SHOWN = 6


@flow.step
def main_menu(view: AnyView) -> Page:
    waits = view.to("button.waiting", present_question()) if view.prompts or view.in_fight else None
    return Page(
        scene_lines(view), [view.for_gm(view.to("button.gm_menu", gm_menu())), waits, *view.offered(MENU)]
    )


@flow.gm_step
def gm_menu(view: AnyView) -> Page:
    waits = view.to("button.waiting", present_question()) if view.state.prompts else None
    offered = sorted(view.offered(GM_MENU), key=lambda button: button.style != "primary")
    return Page([view.t("gm_menu.title")], [waits, *offered])


def scene_lines(view: AnyView) -> list[Html]:
    scene = view.state.scene
    lines = [
        view.t("board.title", game=view.table.game_title, scene=scene_name(view, scene.number, scene.title))
    ]
    lines += [line for draw in view.added(BOARD) for line in draw(view)]
    if not view.state.characters:
        lines.append(view.t("board.empty"))
    for n, prompts in enumerate(list(topics(view).values())[:_QUESTIONS_SHOWN]):
        asked = page_of(view, prompts).lines[:1]
        lines += [Html()] * (not n) + [view.t("board.waits", question=line) for line in asked]
    return lines


flow.add(BOARD, lambda view: [bold(character.name) for character in view.state.characters if character.here])
