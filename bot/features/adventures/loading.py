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
from bot.features.adventures.starting import at_stake, begin, own_table
from bot.features.adventures.words import slip_lines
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
from bot.ui.texts import Html, escape, strip
from bot.ui.view import AnyView
from rules.core.adventure.script import Script
from rules.core.adventure.writing import load_script
from rules.core.data import Frozen
from rules.core.refusal import refuse

flow = Flow("adventure_loading")

_MOST_NOTES = 5
_LONGEST_SECRETS = 2000


class Sent(Frozen):
    """A sound file. Telegram keeps it, so it is read again once its sender has said what it is for."""

    file_id: str
    game: str
    title: str
    scenes: int
    name: str
    # The game that playing it here would put an end to.
    displaces: str
    # Worded: what was left out or taken for prose, and why it needs a GM, if it does.
    notes: tuple[str, ...]
    obstacles: tuple[str, ...]
    # Nothing, if they have gone in a file of their own.
    secrets: str


class UseAdventure(Action):
    file_id: str
    alone: bool
    name: str = ""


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
    if not (sure or await asyncio.to_thread(looks_like_adventure, data)):
        return False
    name = (document.file_name or "").removesuffix(".txt").rpartition(".")[0] or document.file_name or ""
    return {"file_id": document.file_id, "data": data, "name": name.removesuffix(".txt")}


@flow.message(_is_adventure)
async def take_file(_: Message, file_id: str, data: bytes, name: str, caller: Caller, reply: Reply) -> Next:
    view, t = caller.view(), caller.t
    read = await _read(data, view, name)
    if isinstance(read, Page):
        return read
    if read.obstacles and not _leads(view, read.game):
        lead = t("adventure.no_table_for", game=read.game)
        return Page([t("adventure.needs_gm"), *slip_lines(t, read.obstacles), Html(), lead])
    # A GM is shown each scene's secrets before opening it.
    secrets = "" if read.obstacles else _secrets(read.script)
    if len(secrets) > _LONGEST_SECRETS:
        caption = Page([t("adventure.secrets_file")])
        reply.document(caller.origin.place, "uchast-secrets.txt", f"\ufeff{secrets}\n".encode(), caption)
        secrets = ""
    notes, obstacles = (
        tuple(map(strip, slip_lines(t, slips, _MOST_NOTES))) for slips in (read.notes, read.obstacles)
    )
    script, displaces = read.script, at_stake(await own_table(caller))
    return go(
        Loading.use,
        Sent(
            file_id, read.game, script.title, len(script.scenes), name, displaces, notes, obstacles, secrets
        ),
    )


@flow.step(Loading.use)
def use(view: AnyView, sent: Sent) -> Page:
    page = Page(
        [view.t("adventure.sound", title=sent.title, game=sent.game, n=sent.scenes), *map(escape, sent.notes)]
    )
    if sent.secrets:
        page.lines.append(view.t("adventure.secrets", text=sent.secrets))
    if _leads(view, sent.game):
        page += Page(
            [replaces(view)], [view.to("button.lead_it", UseAdventure(sent.file_id, False, sent.name))]
        )
    else:
        page += Page([view.t("adventure.no_table_for", game=sent.game)])
    if sent.obstacles:
        page += Page([view.t("adventure.only_led", text="\n".join(sent.obstacles))])
    else:
        displaces = view.t("adventure.displaces", title=sent.displaces) if sent.displaces else None
        page += Page([displaces], [view.to("button.play_alone", UseAdventure(sent.file_id, True, sent.name))])
    return page


def _secrets(script: Script) -> str:
    found = [(script.title, script.secret)]
    for scene in script.scenes:
        found += [(scene.title, scene.secret), *((one.name, one.secret) for one in scene.happenings())]
    return "\n\n".join(f"{title}: {secret}" for title, secret in found if secret)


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
    read = await _read(await fetch(bot, button.file_id, None, LARGEST_FILE), view, button.name)
    if isinstance(read, Page):
        return read
    if button.alone and not read.obstacles:
        await begin(read, caller.language, caller, reply, moves, services, panel)
        return None
    return Onward(partial(load_script, read.script), go(Leading.script))


def _leads(view: AnyView, game: str) -> bool:
    return bool(view.table_if_any) and view.by_gm and view.table.game == game


async def _read(data: bytes, view: AnyView, name: str) -> Adventure | Page:
    try:
        return await asyncio.to_thread(
            lambda: read_adventure(text_of(data), view.catalog, view.t.language, view, name)
        )
    except Faulty as faulty:
        return Page([view.t("adventure.faults"), *slip_lines(view.t, faulty.slips)])
