"""The menus that lead to everything else, and the first words to a newcomer."""

from collections.abc import Sequence
from types import MappingProxyType

from bot.features.menu import menus, waiting, welcome
from bot.features.menu.menus import Menu
from bot.features.menu.waiting import Waiting
from bot.ui.feature import Feature, Offered
from bot.ui.view import AnyView
from rules.core.events import Event


class Menus(Feature):
    flows = (menus.flow, waiting.flow, welcome.flow)
    released = MappingProxyType(
        {"Menu": Menu.main, "Select": Menu.main, "Resume": Waiting.mine, "Turn": Waiting.mine}
    )

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        if not any(isinstance(event, view.catalog.asides) for event in events):
            yield view.to("button.menu", Menu.main)
            yield view.for_gm(view.to("button.gm_menu", Menu.gm))
