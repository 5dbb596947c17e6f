"""Files in and out: the campaign, and a table's own random tables."""

from types import MappingProxyType

from bot.features.files import exporting, importing, own_decks
from bot.features.files.exporting import Export
from bot.features.files.importing import Import
from bot.features.files.own_decks import Decks
from bot.ui.feature import Feature, Offered
from bot.ui.view import AnyView


class Files(Feature):
    flows = (exporting.flow, importing.flow, own_decks.flow)
    released = MappingProxyType({"Decks": Decks.menu})

    def settings(self, view: AnyView) -> Offered:
        if view.presenter.game.decks:
            yield view.to("button.decks", Decks.menu)
        yield view.to("button.export", Export())
        yield view.to("button.import", Import())
