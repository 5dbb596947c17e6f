"""What delivery asks of the layer above it."""

from bot.language.locales import DEFAULT_LANGUAGE
from bot.ui import buttons
from bot.ui.texts import texts


class Screens:
    def table_of(self, button_data: str) -> str:
        tapped = buttons.unpack(button_data)
        return tapped.table if tapped else ""

    def notice(self, key: str) -> str:
        return texts(DEFAULT_LANGUAGE).plain(key)
