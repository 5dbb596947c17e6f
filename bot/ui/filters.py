"""Filters for handlers. They are coroutines, as aiogram would run a plain function in a thread."""

from typing import TYPE_CHECKING, Any, Literal

from aiogram import Bot
from aiogram.filters import Command, Filter
from aiogram.types import Message, TelegramObject

from bot.language.words import words
from rules.core.data import Frozen
from rules.core.refusal import refuse

if TYPE_CHECKING:
    from bot.ui.caller import Caller
    from bot.ui.panel import Panel

Listed = Literal["anywhere", "group", "private", "nowhere"]


class ChatCommand(Command):
    """A command in any of its spellings. Gives the handler its `arguments`."""

    __slots__ = ("ephemeral", "listed", "name", "rare")

    def __init__(
        self, name: str, listed: Listed = "anywhere", *, rare: bool = False, ephemeral: bool = False
    ) -> None:
        """The rest is for Telegram's menus. An `ephemeral` command only opens a panel."""
        aliases = () if listed == "nowhere" else words(f"alias.{name}")
        # Commands for other bots never get this far.
        super().__init__(name, *aliases, ignore_case=True, ignore_mention=True)
        self.name, self.listed, self.rare, self.ephemeral = name, listed, rare, ephemeral

    async def __call__(self, message: Message, bot: Bot) -> bool | dict[str, Any]:
        found = await super().__call__(message, bot)
        return (
            found | {"arguments": (found["command"].args or "").strip()} if isinstance(found, dict) else False
        )


class Picked(Filter):
    """A button of one of these kinds, on a card or a panel. The handler gets it as `button`."""

    def __init__(self, *kinds: type[Frozen]) -> None:
        self.kinds = kinds

    async def __call__(self, _: TelegramObject, button: Frozen) -> bool:
        return isinstance(button, self.kinds)


class Answer(Filter):
    """Words in answer to the panel's question. The handler gets their `text`, and the draft by name."""

    def __init__(self, *, wordless: bool = False) -> None:
        """`wordless` is for a question that a picture or a file may answer."""
        self.wordless = wordless

    async def __call__(self, message: Message, panel: "Panel") -> bool | dict[str, Any]:
        if not panel.answered:
            return False
        text = message.text or ((message.caption or "") if self.wordless else refuse("words_needed"))
        return {"text": text, **panel.draft()}


class AtTable(Filter):
    def __init__(self, game: str) -> None:
        self.game = game

    async def __call__(self, _: TelegramObject, caller: "Caller") -> bool:
        return bool(caller.table and caller.table.game == self.game)
