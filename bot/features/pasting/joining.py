"""Joining with a sheet from paper."""

from aiogram.dispatcher.event.bases import skip

from bot.features.pasting.copying import is_a_sheet, join_with
from bot.features.sheets.joining import WAYS_TO_JOIN, ask_own_name
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page, per_game
from rules.core import refuse
from rules.core.cast import Join

flow = Flow()


@flow.handles("/join", ask_own_name, place=-1)
async def join_with_sheet(req: Request, text: str) -> Next:
    return join_with(req.view, text) if is_a_sheet(text) else skip()


@flow.step
def ask_sheet(view: AnyView) -> Page:
    view.require(Join())
    return Page([view.t("join.paste", example=example_sheet(view))], asks=True)


@flow.answer(ask_sheet)
async def take_sheet(req: Request, text: str) -> Next:
    return join_with(req.view, text) if is_a_sheet(text) else refuse("only_a_name")


@per_game
def example_sheet(view: AnyView) -> str:
    own = f"sheet_example.{view.table.game}"
    return view.label(own if own in view.t else "join.example")


flow.offers(WAYS_TO_JOIN, 10, "button.paste_sheet", ask_sheet())
