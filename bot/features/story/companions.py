"""A player's second character: adding one, and finding it again."""

from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.sheets.sheets import Sheets
from bot.features.story.hub import Thing
from bot.language.typed import Typed
from bot.ui.buttons import Button, Go, go
from bot.ui.feature import Offered
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core.companions import AddCompanion, CompanionJoined, TakeLead
from rules.core.events import Event
from rules.core.refusal import refuse

flow = Flow("companions")


class Companions(StatesGroup):
    whose = State()
    name = State()


class CompanionsInChat(Thing):
    flows = (flow,)

    def entry(self, view: AnyView) -> Button | None:
        return view.to("button.companion", Companions.whose) if _owners(view) else None

    def sheet(self, view: AnyView, character: int) -> Page:
        found = next((c for c in view.state.characters if c.id == character), None)
        if not (found and found.player):
            return Page()
        hero = view.table.character_of(found.player)
        others = ([hero] if hero else []) if found.companion else view.table.companions_of(found.player)
        line = view.t(
            "sheet.companion_of" if found.companion else "sheet.companions", who=[c.who for c in others]
        )
        ways = [
            view.to(
                "button.sheet_of", go(Sheets.sheet, c.id), presence=c.presence, name=view.name(c.name, 16)
            )
            for c in others
        ]
        lead = view.do("button.take_lead", TakeLead(character))
        return Page([line] if others else [], [lead, *ways])

    def menu(self, view: AnyView) -> Offered:
        for companion in view.table.companions_of(view.actor.id):
            yield view.do(
                "button.lead_with", TakeLead(companion.id), "stay", name=view.name(companion.name, 9)
            )

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        for event in events:
            if isinstance(event, CompanionJoined):
                yield view.to("button.sheet", go(Sheets.sheet, event.who.id))


def _owners(view: AnyView) -> list[int]:
    """Whom this person may give a companion."""
    return [c.id for c in view.state.characters if view.may(AddCompanion(c.id, c.name))]


@flow.message(ChatCommand("companion", rare=True))
async def companion_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    mine = view.table.character_of(view.actor.id)
    text = Typed(arguments)
    heroes = view.named(view.rules.character(id) for id in _owners(view))
    named = text.leading(heroes) if view.by_gm else None
    owner = named or (view.by_gm and replied) or (mine and mine.id)
    arguments = text.rest if named else arguments
    if not owner:
        return go(Companions.whose, arguments)
    return AddCompanion(owner, arguments) if arguments else go(Companions.name, owner)


@flow.step(Companions.whose)
def whose(view: AnyView, name: str = "") -> Page | Go:
    if not view.by_gm:
        return go(Companions.name, view.my_character().id)
    offered = [
        view.button(
            view.name(view.rules.character(id).name, 18),
            AddCompanion(id, name) if name else go(Companions.name, id),
        )
        for id in _owners(view) or refuse("nobody")
    ]
    if name:
        view.require(AddCompanion(_owners(view)[0], name))
    return Page([view.t("companion.whose")], offered)


@flow.step(Companions.name)
def ask_name(view: AnyView, owner: int) -> Page:
    hero = view.rules.character(owner)
    view.require(AddCompanion(owner, hero.name))
    return Page([view.t("ask.companion", who=hero.who)], asks=True)


@flow.message(Companions.name, Answer())
async def take_name(_: Message, text: str, owner: int) -> Next:
    return AddCompanion(owner, text)
