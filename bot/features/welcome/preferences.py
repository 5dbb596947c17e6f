"""/panel says where a person's panels appear, and /cancel ends a question."""

from typing import get_args

from bot.features.files.pending import PendingImport
from bot.play.request import Request
from bot.ui import Flow, Next, Page
from bot.ui.surfaces import Surface

flow = Flow()


@flow.command("panel", rare=True)
async def offer_surfaces(req: Request, _: str) -> Next:
    """On a card, as whoever asks may be unable to see a panel."""
    offered = [
        req.view.to(f"button.surface.{surface}", set_surface(surface)) for surface in get_args(Surface)
    ]
    return Page([req.view.t("panel.where")], offered)


@flow.action
async def set_surface(req: Request, surface: Surface) -> None:
    req.records.set_surface(req.origin.user, surface)
    req.reply.toast(req.t.plain("panel.chosen", surface=surface), insist=True)


@flow.command("cancel", rare=True)
async def cancel(req: Request, _: str) -> None:
    """Any command ends a question, but only this one ends an import."""
    importing = await PendingImport(req).end()
    req.reply.say("cancel.done" if req.panel.was_asking or importing else "cancel.nothing")
