"""The recap and the picture that close a scene."""

from bot.exchange import Exchange
from bot.games import group_view
from bot.storage.outbox import OutgoingMessage
from bot.ui.actions import SendLog
from bot.ui.page import Page
from bot.ui.recap import Recap
from bot.ui.texts import length, strip
from rules.core.events import Event
from rules.core.table import Entry, Scene

_LONGEST_CAPTION = 1024


async def post_recap(exchange: Exchange, scene: Scene, closing: Entry[Event]) -> None:
    stored = exchange.seat()
    table, place = stored.table, stored.place
    view = group_view(table)
    recap = Recap(view, scene, view.presenter.gauges(table.state))
    undone = {move for move, _ in table.undone}
    async for number, entry in exchange.services.tables.journal(table, scene.first_move + 1):
        if number not in undone:
            recap.add(entry)
    recap.add(closing)
    page = Page([recap.text()], [[view.to("button.log_scene", SendLog(scene.number))]])
    chart = recap.chart()
    as_caption = chart and length(strip(page.text())) <= _LONGEST_CAPTION
    if not as_caption:
        exchange.post(place, page)
    if chart:
        text, markup = (page.text(), page.markup()) if as_caption else ("", "")
        exchange.commit.post(
            OutgoingMessage(
                "sendPhoto", place.chat, place.thread, text, markup, file_name="stress.jpg", chart=chart
            )
        )
