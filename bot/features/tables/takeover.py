"""An admin takes over a table whose GM has gone."""

import time

from bot.delivery.members import status_of
from bot.play.request import Request
from bot.storage.tables import GM_LEFT
from bot.ui import Flow, Next
from rules.core import refuse, roles

flow = Flow()
GONE_AFTER_DAYS = 14


@flow.action
async def take_over_table(req: Request) -> Next:
    record, actor = req.require_table(), req.person()
    if req.origin.in_private:
        refuse("takeover_in_private")
    if actor.id in record.table.gms:
        refuse("already_gm")
    own = await status_of(req.services.api, record.place.chat, actor.id)
    if own not in ("creator", "administrator"):
        refuse("admin_unknown" if own == "unknown" else "admins_only")
    seen_leaving = record.gm_seen == GM_LEFT
    if not record.table.narrated and (
        seen_leaving or time.time() - record.gm_seen < GONE_AFTER_DAYS * 24 * 3600
    ):
        for gm in record.table.gms:
            status = await status_of(req.services.api, record.place.chat, gm)
            if status not in ("kicked", "left", "unknown"):
                refuse("gm_is_here", days=GONE_AFTER_DAYS)
            # Telegram also says «left» of an anonymous admin, and to a bot that is no admin.
            if status != "kicked" and not seen_leaving:
                refuse("gm_unknown", days=GONE_AFTER_DAYS)
    return roles.take_over


flow.opens("takeover", take_over_table(), "group", rare=True)
