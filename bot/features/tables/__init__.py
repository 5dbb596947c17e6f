"""A table's life: opening it, who runs it, where it is, and chats and people coming and going."""

from types import MappingProxyType

from bot.features.tables import chats, choosing, opening, takeover
from bot.features.tables.opening import Deleting
from bot.ui.feature import Feature


class TableLife(Feature):
    flows = (opening.flow, takeover.flow, choosing.flow, chats.flow)
    released = MappingProxyType({"AskToDelete": Deleting.confirm})
