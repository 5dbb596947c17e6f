"""/scene, and the GM's panel of the scene."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.ui.buttons import go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.lines import scene_name
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.view import AnyView
from rules.core.engine import Play, together
from rules.core.scenes import OpenScene
from rules.core.story.declarations import Narrate

flow = Flow("scenes")


class Scenes(StatesGroup):
    menu = State()
    title = State()


@flow.message(ChatCommand("scene"))
async def open_scene(_: Message, arguments: str, prose: Prose) -> Next:
    return _opened(arguments, prose) if arguments else go(Scenes.menu)


@flow.step(Scenes.menu)
def menu(view: AnyView) -> Page:
    view.rules.gm_only()
    scene = view.state.scene
    page = Page([view.t("scene.menu", scene=scene_name(view, scene.number, scene.title))])
    page += Page([], [view.to("button.next_scene", Scenes.title)])
    page += view.presenter.scene_settings(view)
    return page


@flow.step(Scenes.title)
def title(view: AnyView) -> Page:
    view.rules.gm_only()
    ends = view.t("scene.ends_the_fight") if view.in_fight else None
    return Page([view.t("ask.scene"), ends], [view.do("button.untitled_scene", OpenScene())], asks=True)


@flow.message(Scenes.title, Answer())
async def take_title(_: Message, text: str, prose: Prose) -> Next:
    return _opened(text, prose)


def _opened(text: str, prose: Prose) -> Play:
    """The first line is the title, and the rest describes the scene."""
    title, _, description = text.strip().partition("\n")
    if not description.strip():
        return OpenScene(title)
    return together(OpenScene(title), Narrate(prose(description), describes=True))
