"""What the GM keeps behind the screen: notes, whispers and real dice."""

from types import MappingProxyType

from bot.features.desk import notes, real_dice, screen, whispers
from bot.features.desk.notes import Notes
from bot.features.desk.real_dice import RealDice
from bot.features.desk.screen import Desk
from bot.features.desk.whispers import Whispers
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core import desk
from rules.core.events import Event
from rules.core.rolls import RealDiceEntered


class GmDesk(Feature):
    flows = (screen.flow, notes.flow, whispers.flow, real_dice.flow)
    asides = (desk.Whispered, desk.Noted, desk.Planned, desk.Discarded, RealDiceEntered)
    released = MappingProxyType(
        {
            "Desk": Desk.menu,
            "Notes": Notes.all,
            "ShowNote": Notes.note,
            "AskNote": Notes.new,
            "Whispers": Whispers.who,
            "AskWhisper": Whispers.text,
            "AskRealDice": RealDice.faces,
        }
    )

    def line(self, view: AnyView, event: Event) -> Html | None:
        return said(view, event, "none") if isinstance(event, RealDiceEntered) and not event.faces else None

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.desk", Desk.menu)
