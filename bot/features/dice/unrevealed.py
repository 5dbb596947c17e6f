"""The GM's list of hidden rolls, for when a roll's own card is out of reach, as after an import."""

from collections.abc import AsyncIterator

from bot.features.history.undo import reveal_roll
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from bot.ui.cards import headline
from bot.ui.texts import clip
from rules.core import GM, AnyTable, Event
from rules.core.history import Revealed, Voided, standing
from rules.core.table import Entry, readable

flow = Flow()
_MOST_LISTED = 30


async def unrevealed(
    table: AnyTable, journal: AsyncIterator[tuple[int, Entry[Event]]]
) -> dict[int, list[Event]]:
    """The latest of them by move, the newest first. An amended roll stands once, as it is now."""
    found: dict[int, list[Event]] = {}
    entries: dict[int, Entry[Event]] = {}
    voids: list[Event] = []
    async for number, entry in journal:
        if not table.is_undone(number):
            voids += [event for event in entry.events if isinstance(event, Voided)]
        events = readable(table, number, entry)
        secrets = [event for event in events if event.revealable and event.to == GM]
        shown = [event.move for event in events if isinstance(event, Revealed)]
        if not (secrets or shown) or table.is_undone(number):
            continue
        amended = {event.amendable for event in secrets} - {0}
        found = {
            move: rolls
            for move, rolls in [*found.items(), (number, secrets)][-_MOST_LISTED:]
            if rolls
            and move not in shown
            and (move == number or not all(r.amendable in amended for r in rolls))
        }
        entries = {move: entries.get(move, entry) for move in found}
    left = {
        move: [r for r in found[move] if r in standing(move, entries[move], voids).events] for move in found
    }
    return {move: rolls for move, rolls in reversed(left.items()) if rolls}


@flow.action
async def list_unrevealed(req: Request) -> Next:
    view = req.view
    view.peek.gm_only()
    found, desk = (
        await unrevealed(view.table, req.tables.journal(view.table)),
        await req.private_view(view.actor.id),
    )
    return which_to_reveal([(move, clip(headline(desk, rolls), 100)) for move, rolls in found.items()])


@flow.secret_step
def which_to_reveal(view: AnyView, rolls: list[tuple[int, str]]) -> Page:
    page = Page([view.t("unrevealed.title" if rolls else "unrevealed.none")])
    for n, (move, text) in enumerate(rolls, 1):
        page += Page(
            [view.t("unrevealed.line", n=n, text=text)],
            [view.to("button.reveal_this", reveal_roll(move), n=n)],
        )
    return page
