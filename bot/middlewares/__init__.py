"""What a handler is given, what becomes of its answer, and the commit after it."""

from typing import Any

from aiogram import Bot, Dispatcher, Router
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.methods import Response, TelegramMethod

from bot.middlewares.conversation import ButtonMiddleware, FollowMiddleware, MessageMiddleware
from bot.middlewares.table import TableMiddleware
from bot.ui.catalog import Catalog
from bot.ui.filters import AtTable


def build_dispatcher(catalog: Catalog) -> Dispatcher:
    # aiogram's FSM middleware keys by chat and writes at once. Ours keys by table and writes in the commit.
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.update.outer_middleware(TableMiddleware())
    dispatcher.message.outer_middleware(MessageMiddleware())
    dispatcher.callback_query.outer_middleware(ButtonMiddleware())
    for observer in (dispatcher.message, dispatcher.callback_query):
        observer.outer_middleware(FollowMiddleware())
    games = []
    for key, presenter in catalog.games.items():
        router = Router(name=key)
        router.message.filter(AtTable(key))
        router.callback_query.filter(AtTable(key))
        for flow in presenter.flows:
            router.include_router(flow)
        games.append(router)
    # The first feature takes most taps. A game's own commands come before the common ones of the same name.
    first, *rest = catalog.features
    dispatcher.include_routers(*first.flows, *games, *(flow for feature in rest for flow in feature.flows))
    return dispatcher


async def only_reads(
    make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
) -> Response[Any]:
    """For the session of the Bot that handlers get: a write outside the commit could be lost or repeated."""
    if not method.__api_method__.startswith("get"):
        raise RuntimeError(f"A handler called {method.__api_method__}. Write through Reply or Panel.")
    return await make_request(bot, method)
