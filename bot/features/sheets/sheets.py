"""The roster, and a sheet. The game and each feature draw their part of it."""

from collections.abc import Callable

from bot.features.sheets.presence import name_and_presence
from bot.language.names import Named, refuse_keyword
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Page
from bot.ui.flow import Slot
from bot.ui.menus import GM_MENU
from rules.core import Character, by_id, refuse
from rules.core.cast import Claim, PrepareSheet

flow = Flow()

# The parts of a sheet, by its id.
SHEET = Slot[Callable[[AnyView, int], Page]]()


@flow.command("sheet", ephemeral=True)
async def open_sheet(req: Request, arguments: str) -> Next:
    view = req.view
    if arguments:
        people = {person.id: person for person in view.named(view.state.characters)}
        everyone = [people.get(id, Named(id, name)) for name, id in view.state.names.items()]
        return show_sheet(Typed(arguments).person(everyone))
    mine = view.table.character_of(view.actor.id)
    shown = req.replied or (mine and mine.id)
    return show_sheet(shown) if shown else roster()


@flow.step
def roster(view: AnyView) -> Page:
    sheets = [to_sheet(view, character) for character in view.state.characters]
    prepare = view.for_gm(view.to("button.prepare", prepare_sheet()))
    return Page([view.t("sheets.title" if sheets else "board.empty")], sheets, finish=prepare)


@flow.step
def show_sheet(view: AnyView, character: int = 0) -> Page:
    """With no character, the person's own."""
    character = character or view.my_character().id
    if character not in view.state.names.values():
        refuse("no_character")
    # A game may keep lesser figures that are not characters.
    found = by_id(view.state.characters, character)
    page = Page([_heading(view, found) if found else None])
    for draw in view.added(SHEET):
        page += draw(view, character)
    if found:
        claim = view.do("button.claim", Claim(character), "stay", name=view.name(found.name))
        status = view.to("button.name_and_presence", name_and_presence(character))
        page += Page([], [claim, status if owns(view, found) else None])
    return page


@flow.gm_step
def prepare_sheet(view: AnyView) -> Page:
    return Page([view.t("ask.sheet")], asks=True)


@flow.answer(prepare_sheet)
async def take_name(req: Request, text: str) -> Next:
    refuse_keyword(text)
    return PrepareSheet(text)


def to_sheet(view: AnyView, sheet: Character) -> Button:
    name = view.name(sheet.name, 16)
    return view.to("button.sheet_of", show_sheet(sheet.id), presence=sheet.presence, name=name)


def owns(view: AnyView, character: Character) -> bool:
    return view.by_gm or character.player == view.actor.id


def _heading(view: AnyView, character: Character) -> Html:
    if character.claimable:
        return view.t("sheet.claimable", who=character.who)
    player = view.table.members.get(character.player or 0)
    key = "sheet.of_player" if player and player != character.name else "sheet.plain"
    return view.t(key, who=character.who, player=player or "", presence=character.presence)


flow.offers(GM_MENU, 40, "button.sheets", roster())
