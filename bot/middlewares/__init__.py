"""What a handler is given, what becomes of its answer, and the commit after it."""

from typing import Any

from aiogram import Bot, Dispatcher
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.methods import Response, TelegramMethod

from bot.middlewares.conversation import on_message, on_other, on_refusal
from bot.middlewares.table import TableMiddleware
from bot.middlewares.taps import on_tap


def build_dispatcher() -> Dispatcher:
    """One handler for each kind of update. It looks the flow's own up, so no flow slows another down."""
    # aiogram's FSM middleware keys by chat and writes at once. Ours keys by table and writes in the commit.
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.update.outer_middleware(TableMiddleware())
    dispatcher.message.register(on_message)
    dispatcher.callback_query.register(on_tap)
    for observer in (dispatcher.inline_query, dispatcher.my_chat_member):
        observer.register(on_other)
    dispatcher.errors.register(on_refusal)
    return dispatcher


async def only_reads(
    make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
) -> Response[Any]:
    """For the session of the Bot that handlers get: a write outside the commit could be lost or repeated."""
    if not method.__api_method__.startswith("get"):
        raise RuntimeError(f"A handler called {method.__api_method__}. Write through Reply or Panel.")
    return await make_request(bot, method)
