"""Notices someone whose app shows no ephemeral messages: they ask for a panel again, and never touch it."""

import time

from bot.storage.connection import PREFIX
from bot.ui import buttons
from bot.ui.buttons import Button
from bot.ui.caller import Caller
from bot.ui.panel_page import CLOSE, PLAIN, button_data
from bot.ui.reply import Reply
from bot.ui.texts import mention
from bot.ui.view import AnyView
from rules.core import Frozen

# Sooner is a double tap. Later, they may have read the panel and come back for another look.
_SOONEST, _LATEST = 2, 120
_SEES_SECONDS = 30 * 24 * 3600


class Untouched(Frozen):
    """The ephemeral panel that a card's button opened last."""

    step: str
    at: float
    times: int = 1


async def watch(
    caller: Caller, reply: Reply, view: AnyView, panel: int, step: str, before: Untouched | None
) -> Untouched | None:
    """For each ephemeral panel that is drawn. Offers a plain one, once, if it seems to go unseen."""
    origin, now = caller.origin, time.time()
    if origin.ephemeral_id:
        if before:
            reply.commit.write("SET", f"sees:{origin.user}", 1, "EX", _SEES_SECONDS)
        return None
    if not before or before.step != step or now - before.at > _LATEST:
        return Untouched(step, now)
    if now - before.at < _SOONEST:
        return before
    # Someone who has used such a panel may now be on another device, but is given one more try.
    if before.times == 1 + await caller.tables.store.command("EXISTS", f"{PREFIX}sees:{origin.user}"):
        ways = {"button.plain_panel": PLAIN, "button.close": CLOSE}
        keys = [(Button(view.label(label)), button_data(view, panel, mark)) for label, mark in ways.items()]
        text = view.t("panel.unseen", name=mention(origin.user, origin.name))
        offer = reply.message(origin.place, text=text, markup=buttons.keyboard(keys))
        reply.commit.merge("edits", offer, f"panel:{origin.user}")
    return Untouched(step, now, before.times + 1)
