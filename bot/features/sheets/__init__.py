"""What sheets have in common in every game: joining, the roster, names, and coming and going."""

from collections.abc import Sequence
from types import MappingProxyType

from bot.features.sheets import joining, presence, sheets
from bot.features.sheets.joining import Joining
from bot.features.sheets.presence import Presences
from bot.features.sheets.sheets import Sheets
from bot.ui.buttons import go
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core import cast
from rules.core.engine import TableOpened
from rules.core.events import Event


class CharacterSheets(Feature):
    flows = (joining.flow, sheets.flow, presence.flow)
    released = MappingProxyType(
        {
            "Seats": Joining.how,
            "Sheets": Sheets.all,
            "Sheet": Sheets.sheet,
            "AskSheet": Sheets.prepare,
            "Status": Presences.status,
            "Retire": Presences.retire,
            "AskName": Presences.name,
        }
    )

    def line(self, view: AnyView, event: Event) -> Html | None:
        if isinstance(event, cast.Joined) and event.waits:
            return said(view, event, "waits")
        if isinstance(event, cast.Joined) and event.player == event.who.name:
            return said(view, event, "namesake")
        return said(view, event, event.presence) if isinstance(event, cast.PresenceChanged) else None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        for event in events:
            if isinstance(event, TableOpened | cast.Joined | cast.SheetPrepared) and not (
                view.actor.behind_screen or view.table.narrated
            ):
                yield view.to("button.join", Joining.how)
            if isinstance(event, cast.Joined):
                yield view.to("button.sheet", go(Sheets.sheet, event.who.id))
            if isinstance(event, cast.PresenceChanged) and event.presence in ("out", "away"):
                yield view.do("button.presence.here", cast.SetPresence(event.who.id, "here"))

    def menu(self, view: AnyView) -> Offered:
        mine = view.table.character_of(view.actor.id)
        if mine and mine.presence != "away":
            yield view.to("button.my_sheet", go(Sheets.sheet, mine.id))
        else:
            yield view.to("button.join", Joining.how)
        yield view.to("button.sheets", Sheets.all)

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.sheets", Sheets.all)
