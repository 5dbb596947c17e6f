"""Adventures: a script from a file, the shelf or the chat, led by a GM or by the bot."""

from collections.abc import Sequence
from functools import partial
from types import MappingProxyType

from bot.features.adventures import choosing, leading, loading, plans, preview, starting
from bot.features.adventures.choosing import Choices, for_words, is_choosing, is_paused, laggards
from bot.features.adventures.leading import Leading, leading_card
from bot.features.adventures.plans import Plans
from bot.features.adventures.starting import (
    ListAdventures,
    PutAside,
    ResumeAdventure,
    narrators_question,
    offers,
)
from bot.features.tables.choosing import turn_to
from bot.features.tables.opening import Deleting
from bot.ui import questions
from bot.ui.caller import Caller
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.adventure import steps
from rules.core.adventure.effects import Skipped
from rules.core.adventure.narrator import TrialSettled
from rules.core.adventure.steps import ReadAloud
from rules.core.adventure.writing import ScriptDropped, ScriptLoaded
from rules.core.engine import Outcome
from rules.core.events import GM, Event
from rules.core.scenes import SceneOpened
from rules.core.story.declarations import Declared


class Adventures(Feature):
    flows = (starting.flow, choosing.flow, leading.flow, plans.flow, preview.flow, loading.flow)
    asides = (ScriptLoaded, ScriptDropped)
    released = MappingProxyType({"Plans": Plans.all, "ShowPlan": Plans.plan, "AskPlan": Plans.new})

    def line(self, view: AnyView, event: Event) -> Html | None:
        if isinstance(event, Skipped):
            return said(view, event, why=view.t(f"refusal.{event.why.reason}", **event.why.details))
        return Html() if isinstance(event, SceneOpened) and view.table.narrated else None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        if _is_scripted(view, events) and not steps.is_quiet(view.rules):
            # The card asks about a wound or a fight, and has no room for the scene's ways.
            yield view.to("button.adventure", Leading.scene)._replace(style="primary")

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        record = caller.require_table()
        if record.place.chat == caller.origin.user and record.version:
            turn_to(caller, reply, record)

    def follow_up(self, view: AnyView, events: Sequence[Event]) -> questions.Question | None:
        if is_paused(view):
            return questions.own(view, f"onward{view.table.moves}", (), partial(narrators_question, view))
        if view.reader == GM and any(isinstance(event, TrialSettled) for event in events):
            return questions.own(
                view, "outcome", (), lambda: leading_card(view, with_secrets=False) or Page()
            )
        declared = next((event for event in events if isinstance(event, Declared)), None)
        if not (declared and is_choosing(view)):
            return None
        return questions.own(view, f"onward{view.table.moves}", (), partial(for_words, view, declared.text))

    def onward(self, view: AnyView, events: Sequence[Event]) -> Page | None:
        if view.table.narrated:
            return narrators_question(view)
        opened = any(isinstance(event, SceneOpened) for event in events)
        return leading_card(view, with_secrets=opened) if _is_scripted(view, events) else None

    def welcome(self, view: AnyView) -> Offered:
        table = view.table_if_any
        if table and table.narrated and table.unfinished and not view.actor.behind_screen:
            return [view.to("button.resume", ResumeAdventure())]
        return offers(view)

    def menu(self, view: AnyView) -> Offered:
        if not view.table.narrated:
            return
        here = not view.actor.behind_screen
        if here and view.table.unfinished:
            yield view.to("button.resume", ResumeAdventure())
        if laggards(view):
            yield view.to("button.absent", Choices.absent)
        if here and view.table.solo:
            yield view.to("button.put_aside", PutAside())
        yield view.to("button.other_adventure", ListAdventures())
        if view.actor.id in view.table.members:
            yield view.to("button.delete_adventure", Deleting.confirm)

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.adventure", Leading.scene)


def _is_scripted(view: AnyView, events: Sequence[Event]) -> bool:
    """Whether a GM, in private, has just moved the script on."""
    moved = any(isinstance(event, SceneOpened | ReadAloud) for event in events)
    return bool(view.reader == GM and view.state.progress and moved)
