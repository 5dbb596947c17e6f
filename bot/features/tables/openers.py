"""Tells whoever TABLE_OPENERS leaves out, early. `Request.publish` is what holds them back."""

from aiogram.dispatcher.event.bases import skip

from bot.play.request import Request
from bot.ui import Flow, Page
from rules.core.refusal import Refusal

flow = Flow()


@flow.handles("/newgame", "/import", place=-10)
async def before_opening(req: Request, _: str) -> None:
    if req.origin.user > 0:
        req.may_open_table()
    skip()


@flow.handles("/play", place=-10)
async def before_playing(req: Request, arguments: str) -> None:
    """Someone who has a table may be going back to its adventure."""
    if req.table or await req.tables.of_user(req.origin.user):
        skip()
    await before_opening(req, arguments)


@flow.handles("refusal", place=-10)
async def give_id(req: Request, refusal: Refusal) -> Page:
    """In a message, as a toast cannot be copied."""
    if refusal.reason != "not_an_opener" or not req.origin.in_private:
        skip()
    req.reply.start_over()
    return Page([req.t.why(refusal)])
