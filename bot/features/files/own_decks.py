"""Handing out a table's skill names and random tables, and taking them back edited."""

import asyncio
from typing import Any

from aiogram import Bot
from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Document, Message

from bot.features.files import decks
from bot.features.files.receiving import bare_document, fetch, named
from bot.ui.buttons import Action, go
from bot.ui.caller import Caller
from bot.ui.filters import Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply, headed
from bot.ui.view import AnyView
from rules.core.house import ResetDecks
from rules.core.refusal import refuse

flow = Flow("own_decks")


class SendDecks(Action):
    pass


class Decks(StatesGroup):
    menu = State()
    reset = State()


@flow.step(Decks.menu)
def menu(view: AnyView) -> Page:
    view.rules.gm_only()
    reset = view.to("button.reset_decks", Decks.reset) if view.may(ResetDecks()) else None
    return Page([view.t("decks.title")], [view.to("button.get_decks", SendDecks()), reset])


@flow.step(Decks.reset)
def confirm_reset(view: AnyView) -> Page:
    view.require(ResetDecks())
    titles = [view.label(f"deck.{view.table.game}.{deck}") for deck in view.table.decks]
    titles += [view.label("keywords.title")] if view.table.keywords else []
    return Page(
        [view.t("decks.reset_sure", decks=titles)],
        [
            view.to("button.get_decks", SendDecks())._replace(then="stay"),
            view.button(view.label("button.wipe_decks"), ResetDecks(), go(Decks.menu), style="danger"),
        ],
    )


@flow.callback_query(Picked(SendDecks))
async def send_decks(_: CallbackQuery, view: AnyView, caller: Caller, reply: Reply) -> None:
    view.rules.gm_only()
    name, caption = f"uchast-{view.table.game}-tables.txt", headed(view, Page([view.t("decks.caption")]))
    reply.document(caller.origin.place, name, decks.write_decks(view), caption)


async def _may_be_decks(message: Message, caller: Caller, panel: Panel) -> bool | dict[str, Any]:
    """Not a map or a handout, sent in reply to a card or a question."""
    document, replied = bare_document(message), message.reply_to_message
    if not document or panel.answered:
        return False
    meant = caller.origin.in_private or named(document, ".txt") or (replied and replied.document)
    return {"document": document} if meant else False


@flow.message(_may_be_decks)
async def take_decks(_: Message, document: Document, view: AnyView, bot: Bot) -> Next:
    view.rules.gm_only()
    if not view.presenter.game.decks:
        refuse("file.no_decks")
    data = await fetch(bot, document.file_id, document.file_size, decks.LARGEST_FILE)
    return await asyncio.to_thread(decks.read_decks, view, data)
