"""Joining: a ready character at once, or one's own step by step. Both end on the sheet."""

from collections.abc import Sequence
from functools import partial

from bot.features.sheets.sheets import roster, show_sheet
from bot.language.names import refuse_keyword
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page, Step, per_game, said, short
from bot.ui.cards import REACTIONS
from bot.ui.menus import MENU
from bot.ui.view import Menu
from rules.core import TABLE, AnyMove, Event
from rules.core.cast import Claim, Join, Joined, PresenceChanged, SetPresence, SheetPrepared
from rules.core.engine import TableOpened
from rules.core.fields import BuildDealt
from rules.core.limits import look

flow = Flow()
WAYS_TO_JOIN = Menu()


@flow.command("join", "group")
async def join(req: Request, arguments: str) -> Next:
    refuse_keyword(arguments)
    prepared = (c.id for c in req.view.state.characters if c.claimable and look(c.name) == look(arguments))
    return next(map(Claim, prepared), partial(_join_by_name, arguments) if arguments else Join())


def _join_by_name(name: str, move: AnyMove) -> None:
    known = len(move.characters)
    Join(name).play(move)
    for sheet in move.characters[known:]:
        move.tell(BuildDealt(TABLE, sheet.who))


@flow.step
def how_to_join(view: AnyView) -> Page:
    if mine := view.table.character_of(view.actor.id):
        view.require(Join())
        return Page([view.t("join.again", who=mine.who)], [view.do("button.come_back", Join(), show_sheet())])
    claims = [
        view.do("button.claim", Claim(c.id), show_sheet(), name=short(c.name))
        for c in view.state.characters
        if c.claimable
    ]
    if not any(claims):
        view.require(Join())
    ready = view.do("button.ready_character", Join(), show_sheet())
    own = [view.to("button.own_character", ask_own_name()), *view.offered(WAYS_TO_JOIN)] if ready else []
    return Page([view.t("join.how")], [*claims, ready, *own])


@flow.step
def ask_own_name(view: AnyView) -> Page:
    view.require(Join())
    keep = view.do("button.keep_name", Join(), make_own(), name=short(view.actor.name))
    return Page([view.t("join.name")], [keep], asks=True)


@flow.answer(ask_own_name)
async def take_name(req: Request, text: str) -> Next:
    refuse_keyword(text)
    return req.onward(Join(text), make_own())


@flow.step
def make_own(view: AnyView) -> Step:
    return creation(view, view.my_character().id)


@flow.adds(REACTIONS, 40)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    for event in events:
        if isinstance(event, TableOpened | Joined | SheetPrepared) and not (
            view.actor.behind_screen or view.table.narrated
        ):
            yield view.to("button.join", how_to_join())
        if isinstance(event, Joined):
            yield view.to("button.sheet", show_sheet(event.who.id))
        if isinstance(event, PresenceChanged) and event.presence in ("out", "away"):
            yield view.do("button.presence.here", SetPresence(event.who.id, "here"))


@flow.adds(MENU, 40)
def in_menu(view: AnyView) -> Offered:
    mine = view.table.character_of(view.actor.id)
    if mine and mine.presence != "away":
        yield view.to("button.my_sheet", show_sheet(mine.id))
    else:
        yield view.to("button.join", how_to_join())
    yield view.to("button.sheets", roster())


@per_game
def creation(view: AnyView, character: int) -> Step:
    """The first step in making a new sheet one's own. The last one leads to the sheet."""
    return show_sheet()


@flow.line
def joined_line(view: AnyView, event: Joined) -> Html:
    return said(view, event, "waits" if event.waits else "namesake" * (event.player == event.who.name))
