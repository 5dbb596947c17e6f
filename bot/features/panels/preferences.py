"""/panel says where a person's panels appear, and /cancel ends a question."""

from typing import get_args

from aiogram.fsm.storage.base import BaseStorage
from aiogram.types import CallbackQuery, Message

from bot.features.files.pending import PendingImport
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
async def cancel(_: Message, panel: Panel, caller: Caller, reply: Reply, fsm_storage: BaseStorage) -> None:
    """Any command ends a question, but only this one ends an import."""
    importing = await PendingImport(fsm_storage, caller.origin.user).end()
    reply.say("cancel.done" if panel.was_asking or importing else "cancel.nothing")
