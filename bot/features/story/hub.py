"""The one entry in the menus that leads to all the things of the story."""

from bot.ui import AnyView, Button, Flow, Page, Step
from bot.ui.menus import GM_MENU, MENU
from bot.ui.view import Menu
from rules.core import refuse

flow = Flow()

STORY = Menu()


@flow.step
def story_menu(view: AnyView) -> Page:
    return Page([view.t("plot.title")], view.offered(STORY))


flow.offers(MENU, 71, "button.plot", story_menu())
flow.offers(GM_MENU, 71, "button.plot", story_menu())


def behind_the_screen(view: AnyView, step: Step) -> Button | None:
    """Always there in the group, or it would tell whether the GM has any secrets."""
    return None if view.actor.behind_screen else view.for_gm(view.to("button.with_secrets", step))


def players_secret(view: AnyView) -> None:
    """Someone who is only in the chat gets no private panel of its table."""
    if view.actor.id not in view.table.members:
        refuse("join_first")
    view.secret()
