"""A game's file: checking it, showing what it changes, and giving the table its rules."""

import asyncio

from bot.features.files.kinds import FILE_KIND, FileKind, Sent, text_of
from bot.features.files.sorting import something_else
from bot.features.papers.keeping import keep_game
from bot.games.custom.format.reading import Faulty, GameFile, is_a_game, read_game
from bot.games.custom.summary import changes, summary, warnings
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page
from rules.core import AnyMove, refuse
from rules.core.engine import Play
from rules.custom import CUSTOM
from rules.custom.adopting import adopt

flow = Flow()
_MOST_FAULTS = 20


async def take_file(req: Request, sent: Sent) -> Next:
    view, t = req.view, req.t
    if isinstance(read := await _read(req, sent), Page):
        return read
    told = await asyncio.to_thread(lambda: list(summary(t, read)))
    if not _leads(view):
        return Page([*told, Html(), t("custom.no_table_for_it")])
    was = view.state.system
    if was == read.system:
        return Page([t("custom.same_file")])
    if was.edition:
        told = [told[0], *warnings(t, read), t("custom.changes"), *changes(t, was, read.system)]
    req.reply.answer(Page(told))
    return confirm_game(sent, read.system.title, was.edition)


@flow.gm_step
def confirm_game(view: AnyView, sent: Sent, title: str, replacing: int) -> Page:
    asked = view.t("custom.confirm", title=title, table=view.table.title)
    kept = view.t("custom.sheets_stay") if view.state.characters else None
    return Page(
        [asked, kept], [view.to("custom.button.adopt", use_game(sent, replacing)), something_else(view, sent)]
    )


@flow.action
async def use_game(req: Request, sent: Sent, replacing: int) -> Next:
    view = req.view
    view.peek.gm_only()
    if not _leads(view) or view.state.system.edition != replacing:
        refuse("custom.rules_have_changed")
    read = await _read(req, sent)
    return read if isinstance(read, Page) else await adopting(req, read)


async def adopting(req: Request, read: GameFile) -> Play:
    keep_book = await keep_game(req, read.system.title, read.book)

    def play(move: AnyMove) -> None:
        adopt(move, read.system)
        keep_book(move)

    return play


async def _read(req: Request, sent: Sent) -> GameFile | Page:
    t = req.t
    try:
        return await asyncio.to_thread(read_game, await text_of(req, sent), t.language, sent.name)
    except Faulty as faulty:
        listed = [t("custom.fault", line=line, text=t.why(why)) for line, why in faulty.faults[:_MOST_FAULTS]]
        more = len(faulty.faults) - len(listed)
        return Page([t("custom.faults"), *listed, t("custom.more_faults", n=more) if more else None])


def _leads(view: AnyView) -> bool:
    return bool(view.table_if_any) and view.by_gm and view.table.game == CUSTOM.key


flow.add(FILE_KIND, FileKind("game", lambda rows: float(is_a_game(rows)), take_file), 0)
