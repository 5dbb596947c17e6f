"""Works out once what an update asks for, so that the routers' filters are plain comparisons."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiogram.types import Message, TelegramObject

from bot.exchange import Exchange
from bot.handlers.commands import Said, read_command
from bot.payloads import payloads
from bot.ui import buttons
from bot.ui.buttons import Action
from rules.core.data import Frozen
from rules.core.move import Command
from rules.core.refusal import refuse

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]
# Filters are coroutines: aiogram would run a plain function in a thread.
Filter = Callable[..., Awaitable[bool]]


async def recognise(handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
    """Gives handlers `said` and its `arguments` for a message, and `button` for a tap."""
    exchange: Exchange = data["exchange"]
    if isinstance(event, Message):
        said = read_command(event.text or event.caption or "")
        if said and (
            event.forward_origin or said.addressee.lower() not in ("", exchange.services.username.lower())
        ):
            return None
        if said and not (said.command or said.addressee or exchange.private):
            return None
        await exchange.load()
        return await handler(event, data | {"said": said, "arguments": said.arguments if said else ""})
    await exchange.load()
    return await handler(event, data | {"button": _button(exchange)})


def asked(*commands: str) -> Filter:
    async def matches(_: Message, said: Said | None) -> bool:
        return said is not None and said.command in commands

    return matches


def pressed(*kinds: type[Frozen]) -> Filter:
    async def matches(_: TelegramObject, button: Frozen) -> bool:
        return isinstance(button, kinds)

    return matches


def _button(exchange: Exchange) -> Frozen:
    tapped, table = exchange.tapped or refuse("settled"), exchange.table
    button: Frozen | None = buttons.decode(tapped.payload, payloads(table.game if table else ""))
    if button is None:
        refuse("table_gone" if tapped.table and not table else "settled")
    once = (
        button.once
        if isinstance(button, Action)
        else isinstance(button, Command) and not (button.quiet or button.shared)
    )
    if once:
        # After an undo the same button may rightly make its move again.
        undone = len(table.undone) if table and isinstance(button, Command) else 0
        exchange.commit.button = f"{exchange.message_id}:{tapped.stamp}:{tapped.payload}:{undone}"
    return button
