"""Thin handlers, a router a feature. Each gets the update's Exchange and adds to its commit."""

from aiogram import Dispatcher

from bot.handlers import chats, dice, files, forms, game, history, rules, tables
from bot.handlers.routing import recognise


def build_dispatcher() -> Dispatcher:
    # Drafts are read only by the handlers that use them, which spares every other tap a trip to Redis.
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.message.outer_middleware(recognise)
    dispatcher.callback_query.outer_middleware(recognise)
    # Game moves come first as they are most of the traffic, and plain words last as they take what is left.
    dispatcher.include_routers(
        *(f.router() for f in (game, dice, history, tables, chats, files, forms, rules))
    )
    return dispatcher
