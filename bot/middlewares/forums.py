"""A forum's message that names no topic, and yet may be for a topic's table.

An ephemeral message can come without its topic, and a closed topic's cards go to the general one.
"""

import msgspec

from bot.play.request import Request
from bot.storage.connection import PREFIX
from bot.storage.fsm import fsm_key
from bot.storage.tables import TableRecord
from bot.ui import Button, buttons, short
from bot.ui.caller import Caller
from bot.ui.menus import main_menu
from bot.ui.reply import card_data

_MOST_OFFERED = 14


class _Asking(msgspec.Struct):
    """Of a person's FSM: when their panel asked for words, if it still awaits them."""

    asked: int = 0


async def tables_meant(caller: Caller) -> list[TableRecord] | None:
    """For a typed message. None if nothing says that it is not simply for the general topic."""
    origin, stored = caller.origin, caller.tables
    if named := next((one.table for one in map(buttons.unpack, origin.offered) if one and one.table), ""):
        record = await stored.get(named)
        return [record] if record and record.place.chat == origin.place.chat else None
    if not origin.ephemeral_id:
        return None
    records = await stored.in_chat(origin.place.chat)
    if not origin.text.lstrip().startswith("/"):
        # A question ends when its asker does anything else, so words can only answer the newest.
        asked = [await _asked_at(caller, record.table.id) for record in records]
        if max(asked, default=0) > await _asked_at(caller, str(origin.place.chat)):
            return [records[asked.index(max(asked))]]
        return None
    return [record for record in records if origin.user in record.table.members] or records or None


def ask_which(req: Request, records: list[TableRecord]) -> None:
    keys = []
    for table in (record.table for record in records[:_MOST_OFFERED]):
        title = short(table.title.rpartition(" / ")[2], 24)
        label = req.t.plain("button.table", active=False, title=title, game=table.game)
        keys.append((Button(label), card_data(req.registry, main_menu(), table)))
    question = req.reply.ephemeral(req.t("forum.which_table"), buttons.keyboard(keys))
    req.reply.commit.merge("panels", question, f"answer:{req.origin.user}")


async def _asked_at(caller: Caller, scope: str) -> int:
    data = await caller.tables.store.command("HGET", PREFIX + fsm_key(scope, caller.origin.user), "data")
    return msgspec.json.decode(data or b"{}", type=_Asking).asked
