"""/panel says where a person's panels appear, and /cancel ends a question."""

from typing import get_args

from aiogram.types import CallbackQuery, Message

from bot.storage import tables
from bot.ui.buttons import Action
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply
from bot.ui.surfaces import Surface
from bot.ui.view import AnyView

flow = Flow("preferences")


class SetSurface(Action):
    surface: Surface


@flow.message(ChatCommand("panel", rare=True))
async def offer_surfaces(_: Message, view: AnyView) -> Next:
    """On a card, as whoever asks may be unable to see a panel."""
    offered = [view.to(f"button.surface.{surface}", SetSurface(surface)) for surface in get_args(Surface)]
    return Page([view.t("panel.where")], offered)


@flow.callback_query(Picked(SetSurface))
async def set_surface(_: CallbackQuery, button: SetSurface, caller: Caller, reply: Reply) -> None:
    tables.set_surface(reply.commit, caller.origin.user, button.surface)
    reply.toast(caller.t.plain("panel.chosen", surface=button.surface), insist=True)


@flow.message(ChatCommand("cancel", rare=True))
async def cancel(_: Message, panel: Panel, reply: Reply) -> None:
    """Any command ends a question, so there is nothing left to do but say so."""
    reply.say("cancel.done" if panel.was_asking else "cancel.nothing")
