"""Calling a check, in any game. How it is rolled is each game's own."""

from collections.abc import Sequence

from bot.features.checks import calling, stakes
from bot.features.checks.calling import Calling
from bot.ui.feature import Feature, Offered
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.cast import Joined
from rules.core.events import Event
from rules.core.scenes import SceneOpened


class Checks(Feature):
    flows = (calling.flow, stakes.flow)

    def line(self, view: AnyView, event: Event) -> Html | None:
        return stakes.verdict(view, event)

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        if view.state.characters and any(isinstance(event, Joined | SceneOpened) for event in events):
            yield view.for_gm(view.to("button.check", Calling.who))

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.check", Calling.who)._replace(style="" if view.in_fight else "primary")
