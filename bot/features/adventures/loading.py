"""An adventure's file, sent in private: to lead at one's table, or to play alone."""

import asyncio
from functools import partial

from aiogram.dispatcher.event.bases import skip

from bot.features.adventures.format.reading import (
    LARGEST_FILE,
    Adventure,
    Faulty,
    looks_like_adventure,
    read_adventure,
    text_of,
)
from bot.features.adventures.leading import replaces, whole_script
from bot.features.adventures.starting import at_stake, begin, own_table
from bot.features.adventures.words import faults_page, slip_lines
from bot.features.files.receiving import document_in, fetch, named
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page
from bot.ui.texts import escape, strip
from rules.core import Frozen, refuse
from rules.core.adventure.writing import load_script
from rules.core.script import Script

flow = Flow()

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


@flow.handles("document")
async def take_file(req: Request) -> Next:
    """Markdown by its name. A `.txt` may be a table's random tables, so it goes by what is in it."""
    document = document_in(req)
    sure, file_id = named(document, ".md", ".markdown", ".md.txt"), document.file_id
    maybe = named(document, ".txt") and (document.file_size or 0) <= LARGEST_FILE
    if not (req.origin.in_private and (sure or maybe)):
        skip()
    data = await fetch(req.bot, file_id, document.file_size, LARGEST_FILE)
    if not (sure or await asyncio.to_thread(looks_like_adventure, data)):
        skip()
    name = (document.file_name or "").removesuffix(".txt").rpartition(".")[0] or document.file_name or ""
    name = name.removesuffix(".txt")
    view, t = req.view, req.t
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
        req.reply.document(req.origin.place, "uchast-secrets.txt", f"\ufeff{secrets}\n".encode(), caption)
        secrets = ""
    notes, obstacles = (
        tuple(map(strip, slip_lines(t, slips, _MOST_NOTES))) for slips in (read.notes, read.obstacles)
    )
    title, scenes, displaces = read.script.title, len(read.script.scenes), at_stake(await own_table(req))
    return what_for(Sent(file_id, read.game, title, scenes, name, displaces, notes, obstacles, secrets))


@flow.step
def what_for(view: AnyView, sent: Sent) -> Page:
    leads = _leads(view, sent.game)
    lines = [
        view.t("adventure.sound", title=sent.title, game=sent.game, n=sent.scenes),
        *map(escape, sent.notes),
        view.t("adventure.secrets", text=sent.secrets) if sent.secrets else None,
        replaces(view) if leads else view.t("adventure.no_table_for", game=sent.game),
    ]
    lead = view.to("button.lead_it", use_adventure(sent.file_id, False, sent.name)) if leads else None
    if sent.obstacles:
        return Page([*lines, view.t("adventure.only_led", text="\n".join(sent.obstacles))], [lead])
    displaces = view.t("adventure.displaces", title=sent.displaces) if sent.displaces else None
    play = view.to("button.play_alone", use_adventure(sent.file_id, True, sent.name))
    return Page([*lines, displaces], [lead, play])


def _secrets(script: Script) -> str:
    found = [(script.title, script.secret)]
    for scene in script.scenes:
        found += [(scene.title, scene.secret), *((one.name, one.secret) for one in scene.happenings())]
    return "\n\n".join(f"{title}: {secret}" for title, secret in found if secret)


@flow.action
async def use_adventure(req: Request, file_id: str, alone: bool, name: str) -> Next:
    if not (req.panel.in_hand and req.origin.in_private):
        refuse("settled")
    view = req.view
    read = await _read(await fetch(req.bot, file_id, None, LARGEST_FILE), view, name)
    if isinstance(read, Page):
        return read
    if alone and not read.obstacles:
        await begin(read, req.language, req)
        return None
    return req.onward(partial(load_script, read.script), whole_script())


def _leads(view: AnyView, game: str) -> bool:
    return bool(view.table_if_any) and view.by_gm and view.table.game == game


async def _read(data: bytes, view: AnyView, name: str) -> Adventure | Page:
    try:
        return await asyncio.to_thread(
            lambda: read_adventure(text_of(data), view.registry, view.t.language, view, name)
        )
    except Faulty as faulty:
        return faults_page(view.t, faulty)
