"""The recap and the picture that close a scene."""

from bot.features.history.logs import SendLog
from bot.features.history.recap import Recap
from bot.ui.caller import Caller
from bot.ui.page import Page
from bot.ui.reply import Reply, card_keyboard
from bot.ui.texts import length, strip
from rules.core.engine import Outcome
from rules.core.table import Entry, Scene

_LONGEST_CAPTION = 1024


async def post_recap(caller: Caller, reply: Reply, scene: Scene, closing: Outcome) -> None:
    record = caller.require_table()
    table, view = record.table, caller.catalog.group_view(record.table)
    recap = Recap(view, scene, view.presenter.gauges(table.state))
    undone = {move for move, _ in table.undone}
    async for number, entry in caller.tables.journal(table, scene.first_move + 1):
        if number not in undone:
            recap.add(entry)
    recap.add(Entry(0, closing.events, closing.throws))
    page, chart = Page([recap.text()], [view.to("button.log_scene", SendLog(scene.number))]), recap.chart()
    as_caption = chart and length(strip(page.text())) <= _LONGEST_CAPTION
    if not as_caption:
        reply.post(record.place, page)
    if chart:
        caption = {"text": page.text(), "markup": card_keyboard(page.buttons, table)} if as_caption else {}
        reply.commit.post(
            reply.message(record.place, method="sendPhoto", file_name="stress.jpg", chart=chart, **caption)
        )
