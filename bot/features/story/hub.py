"""The one entry in the menus that leads to all the things of the story."""

from aiogram.fsm.state import State, StatesGroup

from bot.ui.buttons import Button, Go
from bot.ui.feature import Feature, Offered
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core.refusal import refuse
from rules.core.story import Story

flow = Flow("story")


class Plot(StatesGroup):
    menu = State()


class Thing(Feature):
    def entry(self, view: AnyView) -> Button | None:
        """Its button in the story's menu."""
        return None


class StoryHub(Feature):
    flows = (flow,)

    def menu(self, view: AnyView) -> Offered:
        yield view.to("button.plot", Plot.menu)

    gm_menu = menu


@flow.step(Plot.menu)
def menu(view: AnyView) -> Page:
    things = [feature for feature in view.features if isinstance(feature, Thing)]
    return Page([view.t("plot.title")], [thing.entry(view) for thing in things])


def story(view: AnyView) -> Story:
    return view.rules.story


def behind_the_screen(view: AnyView, step: Go) -> Button | None:
    """Always there in the group, or it would tell whether the GM has any secrets."""
    return None if view.actor.behind_screen else view.for_gm(view.to("button.with_secrets", step))


def players_secret(view: AnyView) -> None:
    """Someone who is only in the chat gets no private panel of its table."""
    if view.actor.id not in view.table.members:
        refuse("join_first")
    view.secret()
