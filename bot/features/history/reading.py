"""A stretch of the journal as its reader may know it, with each move's evening and scene."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.history.revisions import Revisions
from bot.play.request import Request
from bot.ui import AnyView
from rules.core import Event
from rules.core.adventure.steps import AdventureEnded, SceneReached
from rules.core.events import seen_by
from rules.core.scenes import SceneOpened
from rules.core.table import readable

MOST_READ = 10_000


class Happened(NamedTuple):
    """A move, or the part of it that falls in one scene."""

    number: int
    by: int
    # 0 before the first.
    evening: int
    # Its title, where that is known.
    scene: str
    events: Sequence[Event]


async def read_story(req: Request, view: AnyView, first: int = 0) -> list[Happened]:
    """From that move on, and at most the last `MOST_READ`. What was undone or corrected reads so."""
    table, revisions, seen = view.table, Revisions(), []
    undone = {move for move, _ in table.undone}
    async for number, entry in req.tables.journal(table, max(first, table.moves - MOST_READ)):
        events = seen_by(view.reader, readable(table, number, entry))
        revisions.note(number, events, undone=number in undone)
        seen.append((number, entry.by, events))
    story: list[Happened] = []
    scene = view.state.scene.title if view.state.scene.first_move < first and not table.narrated else ""
    for number, by, events in seen:
        evening, part = view.story.evenings.of_move(number), list[Event]()
        happened = revisions.happened(number, events, undone=number in undone)
        for event in happened:
            # One move may end a scene and begin the next.
            if isinstance(event, SceneOpened | SceneReached):
                story += [Happened(number, by, evening, scene, part)] if part else []
                scene, part = event.title, []
            part.append(event)
        story.append(Happened(number, by, evening, scene, part))
        if table.solo and any(isinstance(event, AdventureEnded) for event in happened):
            scene = view.label("open_play.name")
        if not number % 200:
            await asyncio.sleep(0)
    return story
