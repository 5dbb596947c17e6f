"""An adventure's file, sent in private: to lead at one's table, or to play alone."""

import asyncio
from functools import partial
from typing import Any

from aiogram import Bot
from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.adventures.format.reading import (
    LARGEST_FILE,
    Adventure,
    Faulty,
    looks_like_adventure,
    read_adventure,
    text_of,
)
from bot.features.adventures.leading import Leading, replaces
from bot.features.adventures.starting import begin, is_unfinished, own_table
from bot.features.adventures.words import fault_page
from bot.features.files.receiving import bare_document, fetch, named
from bot.play.moves import Moves
from bot.play.services import Services
from bot.ui.buttons import Action, go
from bot.ui.caller import Caller
from bot.ui.filters import Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply
from bot.ui.view import AnyView
from rules.core.adventure.writing import load_script
from rules.core.data import Frozen
from rules.core.refusal import refuse

flow = Flow("adventure_loading")


class Sent(Frozen):
    """A sound file. Telegram keeps it, so it is read again once its sender has said what it is for."""

    file_id: str
    game: str
    title: str
    scenes: int
    # Its sender has an adventure of their own unfinished.
    displaces: bool


class UseAdventure(Action):
    file_id: str
    alone: bool


class Loading(StatesGroup):
    use = State()


async def _is_adventure(message: Message, caller: Caller, panel: Panel, bot: Bot) -> bool | dict[str, Any]:
    """Markdown by its name. A `.txt` may be a table's random tables, so it goes by what is in it."""
    document = bare_document(message)
    if not document or panel.answered or not caller.origin.in_private:
        return False
    sure = named(document, ".md", ".markdown", ".md.txt")
    if not (sure or (named(document, ".txt") and (document.file_size or 0) <= LARGEST_FILE)):
        return False
    data = await fetch(bot, document.file_id, document.file_size, LARGEST_FILE)
    return {"file_id": document.file_id, "data": data} if sure or looks_like_adventure(data) else False


@flow.message(_is_adventure)
async def take_file(_: Message, file_id: str, data: bytes, view: AnyView, caller: Caller) -> Next:
    read = await _read(data, view)
    if isinstance(read, Page):
        return read
    own = await own_table(caller)
    displaces = bool(own and is_unfinished(own.table))
    return go(Loading.use, Sent(file_id, read.game, read.script.title, len(read.script.scenes), displaces))


@flow.step(Loading.use)
def use(view: AnyView, sent: Sent) -> Page:
    page = Page([view.t("adventure.sound", title=sent.title, game=sent.game, n=sent.scenes)])
    if _leads(view, sent.game):
        page += Page([replaces(view)], [view.to("button.lead_it", UseAdventure(sent.file_id, alone=False))])
    else:
        page += Page([view.t("adventure.no_table_for", game=sent.game)])
    displaces = view.t("adventure.displaces") if sent.displaces else None
    page += Page([displaces], [view.to("button.play_alone", UseAdventure(sent.file_id, alone=True))])
    return page


@flow.callback_query(Picked(UseAdventure))
async def use_file(
    _: CallbackQuery,
    button: UseAdventure,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
    panel: Panel,
    bot: Bot,
) -> Next:
    if not (panel.in_hand and caller.origin.in_private):
        refuse("settled")
    view = caller.view()
    read = await _read(await fetch(bot, button.file_id, None, LARGEST_FILE), view)
    if isinstance(read, Page):
        return read
    if button.alone:
        await begin(read, caller.language, caller, reply, moves, services, panel)
        return None
    return Onward(partial(load_script, read.script), go(Leading.script))


def _leads(view: AnyView, game: str) -> bool:
    return bool(view.table_if_any) and view.by_gm and view.table.game == game


async def _read(data: bytes, view: AnyView) -> Adventure | Page:
    """In a thread, as the largest file would hold up every other table."""
    try:
        return await asyncio.to_thread(
            lambda: read_adventure(text_of(data), view.catalog, view.t.language, view)
        )
    except Faulty as faulty:
        return fault_page(view.t, faulty)
