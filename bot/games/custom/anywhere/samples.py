"""The games that come as files: opening a table for one, and getting its file to edit."""

import asyncio
from functools import partial

from bot.features.settings.menu import SETTINGS
from bot.features.tables.opening import EDITION, Edition
from bot.games.custom.anywhere.loading import adopting
from bot.games.custom.stock import STOCK, free_table, stock_game, stock_text
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from rules.core import TABLE, AnyMove, refuse
from rules.core.engine import Play
from rules.custom import CUSTOM
from rules.custom.adopting import FreeTableOpened, adopt

flow = Flow()


async def _stock(name: str, req: Request) -> Play:
    return await adopting(req, await asyncio.to_thread(stock_game, req.language, name))


async def _free(req: Request) -> Play:
    def play(move: AnyMove) -> None:
        adopt(move, free_table(req.language))
        move.tell(FreeTableOpened(TABLE))

    return play


for place, name in enumerate(STOCK):
    flow.add(EDITION, Edition(name, CUSTOM.key, partial(_stock, name)), place)
flow.add(EDITION, Edition(CUSTOM.key, CUSTOM.key, _free, takes_any=True), len(STOCK))


@flow.step
def game_files(view: AnyView) -> Page:
    offered = [view.to("custom.button.sample", send_game(name), game=name) for name in STOCK]
    return Page([view.t("custom.files")], offered)


@flow.action
async def send_game(req: Request, name: str) -> Next:
    text = stock_text(req.language, name if name in STOCK else refuse("settled"))
    caption = Page([req.t("custom.sample_caption", game=name)])
    req.reply.document(req.origin.place, f"uchast-{name}.md", f"\ufeff{text}".encode(), caption)
    return None


flow.opens("gamefile", game_files(), rare=True)
flow.offers(SETTINGS, 12, "custom.button.files", game_files())
