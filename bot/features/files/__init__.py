"""Files in and out: the campaign, and a table's own random tables."""

from types import MappingProxyType

from bot.features.files import exporting, importing, own_decks
from bot.features.files.exporting import Export
from bot.features.files.importing import Import
from bot.features.files.own_decks import Decks
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.events import Event
from rules.core.roles import Imported

_MOST_NAMED = 20


class Files(Feature):
    flows = (exporting.flow, importing.flow, own_decks.flow)
    released = MappingProxyType({"Decks": Decks.menu})

    def line(self, view: AnyView, event: Event) -> Html | None:
        if isinstance(event, Imported) and event.awaited:
            return said(view, event, "awaiting", awaited=event.awaited[:_MOST_NAMED])
        return None

    def settings(self, view: AnyView) -> Offered:
        if view.presenter.game.decks:
            yield view.to("button.decks", Decks.menu)
        yield view.to("button.export", Export())
        yield view.to("button.import", Import())
