"""The recap and the picture that close a scene, if it has left a mark on anyone."""

import asyncio

from bot.features.history.logs import send_log
from bot.features.history.recap import Recap
from bot.play.request import AFTERMATH, Request
from bot.ui import Flow, Page
from bot.ui.texts import length, strip
from bot.ui.view import group_view
from rules.core import Event
from rules.core.engine import Outcome
from rules.core.history import Voided, standing
from rules.core.scenes import SceneClosed, SceneOpened, Sealed
from rules.core.table import Entry, Scene

flow = Flow()

_LONGEST_CAPTION = 1024


async def post_recap(req: Request, scene: Scene, closing: Outcome) -> None:
    record = req.require_table()
    table, view = record.table, group_view(req.registry, record.table)
    recap = Recap(view, scene)
    undone = {move for move, _ in table.undone}
    moves = [pair async for pair in req.tables.journal(table, scene.first_move) if pair[0] not in undone]
    voids: dict[int, list[Event]] = {}
    for void in (event for _, entry in moves for event in entry.events if isinstance(event, Voided)):
        voids.setdefault(void.move, []).append(void)
    for number, written in moves:
        entry = standing(number, written, voids.get(number, ()))
        recap.add(_halves(entry)[1] if number == scene.first_move else entry)
        # A long scene must not hold the event loop.
        await asyncio.sleep(0)
    recap.add(_halves(Entry(0, closing.events, closing.throws))[0])
    if not (chart := recap.chart()):
        return
    page = Page([recap.text()], [view.to("button.log_scene", send_log(scene.number))])
    if length(strip(page.text())) > _LONGEST_CAPTION:
        req.reply.post(record.place, page)
        page = Page()
    req.reply.file(record.place, page, method="sendPhoto", file_name="stress.jpg", chart=chart)


def _halves(entry: Entry[Event]) -> tuple[Entry[Event], Entry[Event]]:
    """What a move that changes the scene does in the old one, and what in the new."""
    events = entry.events
    at = next((n for n, event in enumerate(events) if isinstance(event, SceneOpened)), len(events))
    opening = tuple(event for event in events[at:] if not isinstance(event, SceneOpened | Sealed))
    rolled_after = any(event.revealable for event in opening) and not any(e.revealable for e in events[:at])
    before, after = ((), entry.throws) if rolled_after else (entry.throws, ())
    return Entry(entry.at, events[:at], before), Entry(entry.at, opening, after)


@flow.adds(AFTERMATH, 10)
async def aftermath(req: Request, outcome: Outcome) -> None:
    for event in outcome.events:
        if isinstance(event, SceneClosed) and not outcome.table.narrated:
            await post_recap(req, event.scene, outcome)
