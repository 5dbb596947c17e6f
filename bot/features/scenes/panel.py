"""/scene, the GM's panel of the scene, and its seal for whoever asks."""

from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Page, per_game, said
from bot.ui.lines import scene_name
from bot.ui.menus import GM_MENU
from bot.ui.reply import headed
from rules.core.dice import fingerprint
from rules.core.engine import together
from rules.core.scenes import OpenScene, SceneClosed, SceneOpened, Sealed, Unsealed
from rules.core.story.declarations import Describe

flow = Flow()


@per_game
def scene_settings(view: AnyView) -> Page:
    return Page()


@flow.gm_step
def scene_menu(view: AnyView) -> Page:
    scene = view.state.scene
    title = view.t("scene.menu", scene=scene_name(view, scene.number, scene.title))
    page = Page([title], [view.to("button.next_scene", next_scene())])
    page += scene_settings(view)
    return page


@flow.gm_step
def next_scene(view: AnyView) -> Page:
    ends = view.t("scene.ends_the_fight") if view.in_fight else None
    return Page([view.t("ask.scene"), ends], [view.do("button.untitled_scene", OpenScene())], asks=True)


@flow.command("scene")
@flow.answer(next_scene)
async def open_scene(req: Request, text: str) -> Next:
    """The first line is the title, and the rest describes the scene."""
    if not text:
        return scene_menu()
    title, _, description = text.strip().partition("\n")
    if not description.strip():
        return OpenScene(title)
    return together(OpenScene(title), Describe(req.prose(description)))


@flow.line
def line(view: AnyView, event: SceneOpened | SceneClosed | Sealed | Unsealed) -> Html | None:
    if isinstance(event, Sealed | Unsealed) or (
        isinstance(event, SceneOpened) and view.table.narrated and not view.table.open_play
    ):
        return Html()
    scene = event.scene if isinstance(event, SceneClosed) else event
    return said(view, event, scene=scene_name(view, scene.number, scene.title))


@flow.action
async def show_seal(req: Request) -> None:
    """It stays in the chat, in its place among the results, to show which dice fell after it."""
    view = req.view
    scene, seal = view.state.scene, view.table.seal
    text = view.t("seal.shown", scene=scene_name(view, scene.number, scene.title), dice=seal.used)
    page = Page([text], [Button(view.label("button.copy_seal"), copy=fingerprint(seal.seed))])
    req.reply.post(req.origin.place, headed(view, page), merges=not req.origin.in_private)


flow.offers(GM_MENU, 80, "button.scene", scene_menu())
