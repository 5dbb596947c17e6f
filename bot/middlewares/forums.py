"""A forum's message that names no topic, and yet may be for a topic's table.

An ephemeral message can come without its topic, and a closed topic's cards go to the general one.
"""

from operator import itemgetter

import msgspec

from bot.delivery.topics import topic_of
from bot.play.request import Request
from bot.storage.connection import PREFIX
from bot.storage.fsm import fsm_key
from bot.storage.tables import TableRecord
from bot.ui import Button, buttons, short
from bot.ui.caller import Caller
from bot.ui.menus import main_menu
from bot.ui.reply import card_data

_MOST_OFFERED = 14
_TOPICS_NAMED, _NAMED_SECONDS = "topics_named", 7 * 24 * 3600


class _Asking(msgspec.Struct):
    """Of a person's FSM: when their panel asked for words, if it still awaits them."""

    asked: int = 0


async def topic_meant(req: Request) -> int | None:
    """For a typed message outside the topics. None if its sender has been asked."""
    origin, stored = req.origin, req.tables
    if named := next((one.table for one in map(buttons.unpack, origin.offered) if one and one.table), ""):
        record = await stored.get(named)
        return record.place.thread if record and record.place.chat == origin.place.chat else 0
    if not (origin.ephemeral_id and (records := await stored.in_chat(origin.place.chat))):
        return 0
    if not origin.text.lstrip().startswith("/"):
        # A question ends when its asker does anything else, so words can only answer the newest.
        topics = {str(origin.place.chat): 0} | {record.table.id: record.place.thread for record in records}
        asked = [(await _asked_at(req, scope), topic) for scope, topic in topics.items()]
        return max(asked, key=itemgetter(0))[1]
    own = [record for record in records if origin.user in record.table.members] or records
    if await stored.store.command("EXISTS", PREFIX + _TOPICS_NAMED):
        # So they are most likely in the general topic, and would not see a panel in another.
        if any(not record.place.thread for record in records):
            return 0
    elif len(own) == 1:
        return own[0].place.thread
    _ask_which(req, own)
    return None


def note_topic(req: Request) -> None:
    """Remembers that this Telegram does name an ephemeral command's topic."""
    origin = req.origin
    if origin.typed and origin.ephemeral_id and topic_of(origin.sent):
        req.reply.commit.write("SET", _TOPICS_NAMED, 1, "EX", _NAMED_SECONDS)


def _ask_which(req: Request, records: list[TableRecord]) -> None:
    req.language, keys = records[0].table.language, []
    for table in (record.table for record in records[:_MOST_OFFERED]):
        title = short(table.title.rpartition(" / ")[2], 24)
        label = req.t.plain("button.table", active=False, title=title, game=table.game_title)
        keys.append((Button(label), card_data(req.registry, main_menu(), table)))
    question = req.reply.ephemeral(req.t("forum.which_table"), buttons.keyboard(keys))
    req.reply.commit.merge("panels", question, f"answer:{req.origin.user}")


async def _asked_at(caller: Caller, scope: str) -> int:
    data = await caller.tables.store.command("HGET", PREFIX + fsm_key(scope, caller.origin.user), "data")
    return msgspec.json.decode(data or b"{}", type=_Asking).asked
