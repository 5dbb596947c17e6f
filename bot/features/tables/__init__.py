"""A table's life: opening it, who runs it, where it is, and chats and people coming and going."""

from types import MappingProxyType

from bot.features.tables import chats, choosing, opening, takeover
from bot.features.tables.opening import Deleting
from bot.ui.caller import Caller
from bot.ui.feature import Feature
from bot.ui.reply import Reply
from rules.core.cast import Joined
from rules.core.engine import Outcome, TableOpened
from rules.core.roles import Imported, TakenOver


class TableLife(Feature):
    flows = (opening.flow, takeover.flow, choosing.flow, chats.flow)
    released = MappingProxyType({"AskToDelete": Deleting.confirm})

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        if any(isinstance(event, Joined | TableOpened | TakenOver | Imported) for event in outcome.events):
            await choosing.sit_down(caller, reply)
