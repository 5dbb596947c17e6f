"""The recap and the picture that close a scene."""

from bot.features.history.logs import SendLog
from bot.features.history.recap import Recap
from bot.ui.caller import Caller
from bot.ui.page import Page
from bot.ui.reply import Reply, card_keyboard
from bot.ui.texts import length, strip
from rules.core.engine import Outcome
from rules.core.events import Event
from rules.core.scenes import SceneOpened, Sealed
from rules.core.table import Entry, Scene

_LONGEST_CAPTION = 1024


async def post_recap(caller: Caller, reply: Reply, scene: Scene, closing: Outcome) -> None:
    record = caller.require_table()
    table, view = record.table, caller.catalog.group_view(record.table)
    recap = Recap(view, scene, view.presenter.gauges(table.state))
    undone = {move for move, _ in table.undone}
    async for number, entry in caller.tables.journal(table, scene.first_move):
        if number not in undone:
            recap.add(_halves(entry)[1] if number == scene.first_move else entry)
    recap.add(_halves(Entry(0, closing.events, closing.throws))[0])
    page, chart = Page([recap.text()], [view.to("button.log_scene", SendLog(scene.number))]), recap.chart()
    as_caption = chart and length(strip(page.text())) <= _LONGEST_CAPTION
    if not as_caption:
        reply.post(record.place, page)
    if chart:
        caption = {"text": page.text(), "markup": card_keyboard(page.buttons, table)} if as_caption else {}
        reply.commit.post(
            reply.message(record.place, method="sendPhoto", file_name="stress.jpg", chart=chart, **caption)
        )


def _halves(entry: Entry[Event]) -> tuple[Entry[Event], Entry[Event]]:
    """What a move that changes the scene does in the old one, and what in the new."""
    events = entry.events
    at = next((n for n, event in enumerate(events) if isinstance(event, SceneOpened)), len(events))
    opening = tuple(event for event in events[at:] if not isinstance(event, SceneOpened | Sealed))
    rolled_after = any(event.revealable for event in opening) and not any(e.revealable for e in events[:at])
    before, after = ((), entry.throws) if rolled_after else (entry.throws, ())
    return Entry(entry.at, events[:at], before), Entry(entry.at, opening, after)
