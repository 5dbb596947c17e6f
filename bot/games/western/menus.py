"""Western's part of the menus, and the buttons under a result. The likeliest come first."""

from collections.abc import Iterator, Sequence

from bot.features.stress.marking import whose_stress
from bot.games.western import fight
from bot.games.western.actions import pick_actor
from bot.games.western.enemies import review_targets
from bot.games.western.field import show_field
from bot.games.western.fight import set_up_fight
from bot.games.western.moving import pick_mover
from bot.games.western.panic import way_out
from bot.games.western.situations import pick_situation
from bot.games.western.words import WesternView
from bot.games.western.wounds import amend_button, pick_harm
from bot.ui import Button, Flow
from bot.ui.cards import REACTIONS
from bot.ui.menus import GM_MENU, MENU
from rules.core import TABLE, Event
from rules.western import adrenaline, dice, panic, sheets, table
from rules.western.field import FieldLaid
from rules.western.grit import GritActionBegun
from rules.western.side import unplayed
from rules.western.turn import TurnBegan

flow = Flow()

_NEWS = (
    adrenaline.AdrenalineCame, dice.Tested, dice.TestedInSecret, dice.TestSkipped, panic.Panicked,
    panic.PanicGoesOn, panic.PanicPassing, table.Affected,
)  # fmt: skip


@flow.adds(MENU, 10)
def for_anyone(view: WesternView) -> Iterator[Button | None]:
    if view.table.character_of(view.actor.id):
        yield view.to("western.button.actions", pick_actor())
    if view.in_fight or view.state.field:
        yield view.to("western.button.picture", show_field())


@flow.adds(GM_MENU, 10)
def for_gm(view: WesternView) -> Iterator[Button | None]:
    state = view.state
    yield amend_button(view)
    yield from (way_out(view, fighter) for fighter in state.standing)
    if state.fight:
        yield view.to("western.button.targets", review_targets()) if unplayed(state) else None
        yield fight.end_button(view, whole_fight=False)
    yield view.to("western.button.fight_on" if state.fight else "western.button.fight", set_up_fight())
    if state.fight or state.field:
        yield view.to("western.button.put_anyone", pick_mover())
    if state.standing:
        yield view.to("western.button.act_for", pick_actor())
        yield view.to("western.button.harms", pick_harm())
        yield view.to("western.button.nerves", whose_stress())
        yield view.to("western.button.situation", pick_situation())


@flow.adds(REACTIONS, 10)
def reactions(view: WesternView, events: Sequence[Event]) -> Iterator[Button | None]:
    state, kinds = view.state, set(map(type, events))
    if state.fight and view.prompts and kinds & {TurnBegan, GritActionBegun}:
        # The card's question has taken the turn's place.
        yield view.to("western.button.actions", pick_actor())
    if table.Harmed in kinds:
        yield view.for_gm(amend_button(view))
    if FieldLaid in kinds and not state.fight:
        yield view.to("western.button.picture", show_field())
    if kinds & {sheets.GangJoined, FieldLaid} and not state.fight:
        yield view.for_gm(view.to("western.button.fight", set_up_fight()))
    concerned = {event.who.id for event in events if isinstance(event, _NEWS) and event.to == TABLE}
    for fighter in (fighter for fighter in state.standing if fighter.id in concerned):
        id, name = fighter.id, view.name(fighter.name)
        if fighter.panic:
            yield view.for_gm(way_out(view, fighter))
        elif fighter.adrenaline and not state.fight:
            yield view.for_gm(
                view.do("western.button.end_adrenaline", adrenaline.EndAdrenaline(id), name=name)
            )
