"""Plain dice: typed, from the tray or saved, in the open or in secret."""

from types import MappingProxyType

from bot.features.dice import rolling, saved, tray, unrevealed
from bot.features.dice.text import roll_text
from bot.features.dice.tray import Tray
from bot.ui.buttons import go
from bot.ui.feature import Feature, Offered
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.events import Event
from rules.core.rolls import Rolled, RolledInSecret


class PlainDice(Feature):
    flows = (rolling.flow, saved.flow, tray.flow, unrevealed.flow)
    asides = (Rolled, RolledInSecret)
    released = MappingProxyType({"DiceTray": Tray.dice})

    def line(self, view: AnyView, event: Event) -> Html | None:
        return roll_text(view.t, event.by, event.label, event.results) if isinstance(event, Rolled) else None

    def menu(self, view: AnyView) -> Offered:
        yield view.to("button.roll", Tray.dice)
        if not view.table.narrated:
            yield view.to("button.hidden_roll", go(Tray.dice, True))
