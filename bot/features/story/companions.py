"""A player's second character: adding one, and finding it again."""

from collections.abc import Sequence

from bot.features.sheets.sheets import SHEET, show_sheet, to_sheet
from bot.features.story.hub import STORY
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Offered, Page, Step
from bot.ui.cards import REACTIONS
from bot.ui.menus import MENU
from rules.core import Character, Event, by_id, refuse
from rules.core.companions import AddCompanion, CompanionJoined, TakeLead

flow = Flow()


def _owners(view: AnyView) -> list[Character]:
    """Whom this person may give a companion."""
    return [c for c in view.state.characters if view.may(AddCompanion(c.id, c.name))]


@flow.command("companion", rare=True)
async def companion_typed(req: Request, arguments: str) -> Next:
    view = req.view
    mine = view.table.character_of(view.actor.id)
    text = Typed(arguments)
    named = text.leading(view.named(_owners(view))) if view.by_gm else None
    owner = named or (view.by_gm and req.replied) or (mine and mine.id)
    arguments = text.rest if named else arguments
    if not owner:
        return whose_companion(arguments)
    return AddCompanion(owner, arguments) if arguments else name_companion(owner)


@flow.step
def whose_companion(view: AnyView, name: str = "") -> Page | Step:
    if not view.by_gm:
        return name_companion(view.my_character().id)
    owners = _owners(view) or refuse("nobody")
    if name:
        view.require(AddCompanion(owners[0].id, name))
    offered = [
        view.button(view.name(c.name, 18), AddCompanion(c.id, name) if name else name_companion(c.id))
        for c in owners
    ]
    return Page([view.t("companion.whose")], offered)


@flow.step
def name_companion(view: AnyView, owner: int) -> Page:
    hero = view.peek.character(owner)
    view.require(AddCompanion(owner, hero.name))
    return Page([view.t("ask.companion", who=hero.who)], asks=True)


@flow.answer(name_companion)
async def take_name(req: Request, text: str, owner: int) -> Next:
    return AddCompanion(owner, text)


@flow.adds(STORY, 77)
def in_story(view: AnyView) -> Offered:
    yield view.to("button.companion", whose_companion()) if _owners(view) else None


@flow.adds(SHEET, 77)
def on_sheet(view: AnyView, character: int) -> Page:
    found = by_id(view.state.characters, character)
    if not (found and found.player):
        return Page()
    hero = view.table.character_of(found.player)
    others = ([hero] if hero else []) if found.companion else view.table.companions_of(found.player)
    key = "sheet.companion_of" if found.companion else "sheet.companions"
    line = view.t(key, who=[c.who for c in others])
    lead = view.do("button.take_lead", TakeLead(character))
    return Page([line] if others else [], [lead, *(to_sheet(view, c) for c in others)])


@flow.adds(MENU, 77)
def in_menu(view: AnyView) -> Offered:
    for companion in view.table.companions_of(view.actor.id):
        yield view.do("button.lead_with", TakeLead(companion.id), "stay", name=view.name(companion.name, 9))


@flow.adds(REACTIONS, 77)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    for event in events:
        if isinstance(event, CompanionJoined):
            yield view.to("button.sheet", show_sheet(event.who.id))
