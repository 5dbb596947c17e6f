"""/bring: a hero of one's own private game comes to a group, if its GM agrees."""

import hashlib
from collections.abc import Sequence
from functools import partial

from bot.features.sheets.joining import WAYS_TO_JOIN
from bot.features.sheets.sheets import show_sheet
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Offered, Page
from bot.ui.cards import REACTIONS
from bot.ui.texts import mention
from bot.ui.view import View, group_view
from rules.core import AnyMove, Event, changed, refuse
from rules.core.carrying import HeroArrived, Traveller, admit, traveller
from rules.core.move import Move
from rules.core.table import Actor

flow = Flow()


@flow.action
async def bring_hero(req: Request) -> Next:
    """The GM is shown the sheet as it would be at their table."""
    table, user = req.view.table, req.person().id
    if req.origin.in_private:
        refuse("bring_in_the_group")
    guest, seal = await _guest(req, user)
    if table.narrated or req.view.by_gm:
        return partial(admit, guest)
    trial: AnyMove = Move(req.view.game, table, Actor(table.gms[0], ""), None)
    admit(guest, trial)
    there: AnyView = View(req.registry, changed(trial.table, state=trial.state), req.t, Actor(0, ""))
    sheet, view = show_sheet(trial.characters[-1].id).run(there), group_view(req.registry, table)
    asked = view.t("bring.ask", gm=mention(table.gms[0], view.label("gm")), player=req.actor.name)
    answers = [view.to("button.admit", admit_hero(user, seal)), view.to("button.turn_away", turn_away(user))]
    return Page([asked, *sheet.lines], map(view.for_gm, answers)).turning()


flow.opens("bring", bring_hero(), "group", rare=True)


@flow.action
async def admit_hero(req: Request, user: int, seal: str) -> Next:
    req.view.peek.gm_only()
    guest, _ = await _guest(req, user, seal)
    req.reply.drop_shared_page()
    return partial(admit, guest)


@flow.action
async def turn_away(req: Request, user: int) -> Next:
    if req.origin.user != user:
        req.view.peek.gm_only()
    return Page([req.t("bring.declined")]).turning()


async def _guest(req: Request, user: int, shown: str | None = None) -> tuple[Traveller, str]:
    """With a seal that only their asking gives out: it holds for this table, and the hero as shown."""
    table = req.view.table
    own = next((seat.table for seat in await req.tables.of_user(user) if seat.table.solo), None)
    guest = own and traveller(own, user)
    seal = hashlib.sha256(repr((own and own.id, table.id, guest)).encode()).hexdigest()[:10]
    if shown is not None and not (guest and shown == seal):
        refuse("hero_has_changed")
    if not (own and guest):
        refuse("no_hero_to_bring")
    if (own.game, own.game_title) != (table.game, table.game_title):
        refuse("hero_of_another_game", name=guest.sheet.name, game=own.game_title, here=table.game_title)
    return guest, seal


flow.add(WAYS_TO_JOIN, lambda view: [] if view.table.solo else [view.to("button.bring", bring_hero())], 20)


@flow.adds(REACTIONS, 79)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    return [view.to("button.sheet", show_sheet(one.who.id)) for one in events if isinstance(one, HeroArrived)]


flow.variant(HeroArrived, lambda event: "namesake" * (event.player == event.who.name))
