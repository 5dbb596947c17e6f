"""The roster, and a sheet. The game and each feature draw their part of it."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.sheets.presence import Presences
from bot.language.names import Named, refuse_keyword
from bot.language.typed import Typed
from bot.ui.buttons import go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.cast import Claim, PrepareSheet
from rules.core.refusal import refuse
from rules.core.table import Character

flow = Flow("sheets")


class Sheets(StatesGroup):
    all = State()
    sheet = State()
    prepare = State()


@flow.message(ChatCommand("sheet", ephemeral=True))
async def open_sheet(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    if arguments:
        people = {person.id: person for person in view.named(view.state.characters)}
        everyone = [
            people.get(id, Named(id, name)) for name, id in view.presenter.game.names(view.state).items()
        ]
        return go(Sheets.sheet, Typed(arguments).person(everyone))
    mine = view.table.character_of(view.actor.id)
    shown = replied or (mine and mine.id)
    return go(Sheets.sheet, shown) if shown else go(Sheets.all)


@flow.step(Sheets.all)
def roster(view: AnyView) -> Page:
    sheets = [
        view.to("button.sheet_of", go(Sheets.sheet, c.id), presence=c.presence, name=view.name(c.name, 16))
        for c in view.state.characters
    ]
    prepare = view.for_gm(view.to("button.prepare", Sheets.prepare))
    return Page([view.t("sheets.title" if sheets else "board.empty")], sheets, finish=prepare)


@flow.step(Sheets.sheet)
def sheet(view: AnyView, character: int = 0) -> Page:
    """With no character, the person's own."""
    character = character or view.my_character().id
    if character not in view.presenter.game.names(view.state).values():
        refuse("no_character")
    # A game may keep lesser figures that are not characters.
    found = next((c for c in view.state.characters if c.id == character), None)
    page = Page([_heading(view, found) if found else None])
    for feature in view.features:
        page += feature.sheet(view, character)
    if found:
        claim = view.do("button.claim", Claim(character), "stay", name=view.name(found.name))
        status = (
            view.to("button.name_and_presence", go(Presences.status, character))
            if owns(view, found)
            else None
        )
        page += Page([], [claim, status])
    return page


@flow.step(Sheets.prepare)
def prepare(view: AnyView) -> Page:
    view.rules.gm_only()
    return Page([view.t("ask.sheet")], asks=True)


@flow.message(Sheets.prepare, Answer())
async def take_name(_: Message, text: str) -> Next:
    refuse_keyword(text)
    return PrepareSheet(text)


def owns(view: AnyView, character: Character) -> bool:
    return view.by_gm or character.player == view.actor.id


def _heading(view: AnyView, character: Character) -> Html:
    if character.claimable:
        return view.t("sheet.claimable", who=character.who)
    player = view.table.members.get(character.player or 0)
    key = "sheet.of_player" if player and player != character.name else "sheet.plain"
    return view.t(key, who=character.who, player=player or "", presence=character.presence)
