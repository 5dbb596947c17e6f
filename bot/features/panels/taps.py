"""A button acts only on the terms that its message shows."""

from aiogram.types import CallbackQuery

from bot.features.menu.waiting import Waiting
from bot.ui.buttons import Close, Go, go
from bot.ui.caller import Caller
from bot.ui.filters import Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.reply import Reply
from bot.ui.view import AnyView, Shortcut, View
from rules.core.history import drawn_for_undone_move
from rules.core.move import Command
from rules.core.refusal import refuse

flow = Flow("taps")


@flow.callback_query(Picked(Command, Shortcut))
async def make_move(
    _: CallbackQuery, button: Command | Shortcut, view: AnyView, caller: Caller, reply: Reply
) -> Next:
    tapped = caller.origin.tapped
    # A panel has checked its own button.
    stamp = tapped.stamp if tapped and tapped.mode != "p" else 0
    if drawn_for_undone_move(view.table, stamp):
        refuse("already_undone")
    move = button.move(view) if isinstance(button, Shortcut) else button
    if isinstance(move, Command) and stamp not in (0, view.table.moves) and (terms := view.terms(button)):
        view.require(move)
        then = await caller.tables.as_it_was(view.table, stamp)
        if not then or View(view.catalog, then, view.t, view.actor).terms(button) != terms:
            reply.toast(view.label("terms_changed"), insist=True)
            afresh = button.afresh() if isinstance(button, Shortcut) else None
            return afresh or go(Waiting.mine, getattr(move, "prompt", 0), not hasattr(move, "prompt"))
    reply.drop_shared_page()
    if stamp and isinstance(move, Command) and move.quiet:
        # The first release had picks on cards. They show nothing there, so the panel does.
        return Onward(move, go(Waiting.mine, getattr(move, "prompt", 0)))
    return move


@flow.callback_query(Picked(Go))
async def open_step(_: CallbackQuery, button: Go) -> Next:
    return button


@flow.callback_query(Picked(Close))
async def close(_: CallbackQuery, reply: Reply) -> None:
    reply.drop_shared_page()
