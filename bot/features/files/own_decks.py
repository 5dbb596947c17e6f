"""Handing out a table's skill names and random tables, and taking them back edited."""

import asyncio

from aiogram.dispatcher.event.bases import skip

from bot.features.files import decks
from bot.features.files.receiving import document_in, fetch, named
from bot.features.settings.menu import SETTINGS
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, said
from bot.ui.reply import headed
from rules.core import refuse
from rules.core.house import DecksReplaced, ResetDecks

flow = Flow()


@flow.gm_step
def decks_menu(view: AnyView) -> Page:
    reset = view.to("button.reset_decks", reset_decks()) if view.may(ResetDecks()) else None
    return Page([view.t("decks.title")], [view.to("button.get_decks", send_decks()), reset])


@flow.step
def reset_decks(view: AnyView) -> Page:
    view.require(ResetDecks())
    titles = [view.label(f"deck.{view.table.game}.{deck}") for deck in view.table.decks]
    titles += [view.label("keywords.title")] if view.table.keywords else []
    save = view.to("button.get_decks", send_decks())._replace(then="stay")
    wipe = view.button(view.label("button.wipe_decks"), ResetDecks(), decks_menu(), style="danger")
    return Page([view.t("decks.reset_sure", decks=titles)], [save, wipe])


@flow.action
async def send_decks(req: Request) -> None:
    view = req.view
    view.peek.gm_only()
    name, caption = f"uchast-{view.table.game}-tables.txt", headed(view, Page([view.t("decks.caption")]))
    req.reply.document(req.origin.place, name, decks.write_decks(view), caption)


flow.add(SETTINGS, lambda view: [view.to("button.decks", decks_menu())] if view.game.decks else [], 60)


@flow.line
def replaced(view: AnyView, event: DecksReplaced) -> Html:
    return said(view, event, decks=[view.t(f"deck.{view.table.game}.{deck}") for deck in event.decks])


@flow.handles("document", place=2)
async def take_decks(req: Request) -> Next:
    """Not a map or a handout, sent in reply to a card."""
    document, replied = document_in(req), req.message.reply_to_message
    if not (req.origin.in_private or named(document, ".txt") or (replied and replied.document)):
        skip()
    if "." in (document.file_name or "") and not named(document, ".txt"):
        refuse("file.unread_kind")
    view = req.view
    view.peek.gm_only()
    if not view.game.decks:
        refuse("file.no_decks")
    data = await fetch(req.bot, document.file_id, document.file_size, decks.LARGEST_FILE)
    return await asyncio.to_thread(decks.read_decks, view, data)
