"""Play in one's own words: a player declares, the bot proposes a roll, the GM narrates."""

from collections.abc import Sequence
from functools import partial

from bot.features.declarations import hearing, proposal
from bot.features.declarations.hearing import Doing
from bot.ui import questions
from bot.ui.caller import Caller
from bot.ui.feature import Feature, Offered
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.view import AnyView
from rules.core.engine import Outcome, answering_for
from rules.core.events import Event
from rules.core.scenes import SceneOpened
from rules.core.story.declarations import Declared, Narrated, RollAllowed, RollsWaitSet, SetRollsWait


class OwnWords(Feature):
    flows = (hearing.flow, proposal.flow)
    asides = (Narrated, RollsWaitSet)

    def follow_up(self, view: AnyView, events: Sequence[Event]) -> questions.Question | None:
        event = next((event for event in events if isinstance(event, Declared | RollAllowed)), None)
        if not event:
            return None
        id, draw = event.declaration, partial(proposal.card, view, event.declaration)
        if view.state.story.declarations.get(id).held:
            return questions.own(view, _topic(id), answering_for(view.table, ()), draw)
        # Whoever has just spoken is looking at the chat.
        rung = answering_for(view.table, (event.who.id,)) if isinstance(event, RollAllowed) else ()
        return questions.own(view, _topic(id), rung, draw)

    def onward(self, view: AnyView, events: Sequence[Event]) -> Page | None:
        played = any(character.player and character.here for character in view.state.characters)
        opened = any(isinstance(event, SceneOpened) for event in events)
        return Page([view.t("declared.what_now")]) if played and opened and view.shared else None

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        record = caller.require_table()
        before, now = (table.state.story.declarations.open for table in (record.table, outcome.table))
        # In a fight every write is needed for results.
        for declaration in (one for one in before if one not in now and not caller.view().in_fight):
            reply.commit.retire(record.place.chat, f"{record.table.id}:{_topic(declaration.id)}")

    def menu(self, view: AnyView) -> Offered:
        if (mine := view.table.character_of(view.actor.id)) and mine.here:
            yield view.to("button.declare", Doing.what)

    def settings(self, view: AnyView) -> Offered:
        waits = view.state.story.declarations.wait_for_gm
        yield view.do("button.rolls_wait", SetRollsWait(not waits), "stay", on=waits)


def _topic(declaration: int) -> str:
    return f"declared{declaration}"
