"""What reads the journal: undo, revealing a hidden roll, the log, luck and a scene's recap."""

from collections.abc import Sequence
from types import MappingProxyType

from bot.features.history import logs, undo
from bot.features.history.closing import post_recap
from bot.features.history.logs import Logs
from bot.features.history.undo import Reveal, Undo, UndoLast
from bot.ui.caller import Caller
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.reply import Reply
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.engine import Outcome
from rules.core.events import GM, Event
from rules.core.history import Revealed, Undone
from rules.core.scenes import SceneClosed


class History(Feature):
    flows = (undo.flow, logs.flow)
    asides = (Revealed,)
    released = MappingProxyType({"Story": Logs.menu})

    def line(self, view: AnyView, event: Event) -> Html | None:
        return said(view, event, "secret") if isinstance(event, Undone) and not event.headline else None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        number, undoable = view.table.moves - 1, view.table.undoable
        if view.reader == GM and any(event.revealable and event.to == GM for event in events):
            yield view.to("button.reveal", Reveal(number))._replace(style="primary")
        # An undo's own card offers the next step back.
        if undoable and (undoable[-1] == number or any(isinstance(event, Undone) for event in events)):
            yield view.for_gm(view.to("button.undo", Undo(undoable[-1])))

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        for event in outcome.events:
            if isinstance(event, SceneClosed) and not outcome.table.narrated:
                await post_recap(caller, reply, event.scene, outcome)

    def menu(self, view: AnyView) -> Offered:
        yield view.to("button.story", Logs.menu)

    def gm_menu(self, view: AnyView) -> Offered:
        if view.table.undoable:
            yield view.to("button.undo", UndoLast(at_once=True))
