"""Western's part of the menus, and the buttons under a result. The likeliest come first."""

from collections.abc import Iterator, Sequence

from bot.games.western import fight
from bot.games.western.panic import way_out
from bot.games.western.states import Act, Enemies, Gunfight, Nerves, Ordeal, Wounds
from bot.games.western.words import WesternView
from bot.games.western.wounds import amend_button
from bot.ui.board import GM_MENU
from bot.ui.buttons import Button
from rules.core.events import TABLE, Event
from rules.western import adrenaline, dice, panic, sheets, table
from rules.western.side import brawlers, gunmen
from rules.western.state import Stance
from rules.western.turn import TurnBegan

_NEWS = (
    adrenaline.AdrenalineCame, dice.Tested, dice.TestedInSecret, dice.TestSkipped, panic.Panicked,
    panic.PanicGoesOn, panic.PanicPassing, table.Affected,
)  # fmt: skip


def for_anyone(view: WesternView) -> Iterator[Button | None]:
    if view.table.character_of(view.actor.id):
        yield view.to("western.button.actions", Act.who)


def for_gm(view: WesternView) -> Iterator[Button | None]:
    state = view.state
    yield amend_button(view)
    yield from (way_out(view, fighter) for fighter in state.standing)
    if state.fight:
        yield view.to("western.button.targets", Enemies.targets) if gunmen(state) else None
        yield view.to("western.button.brawl", Enemies.brawlers) if brawlers(state) else None
        yield fight.end_button(view, whole_fight=False)
    yield view.to("western.button.fight_on" if state.fight else "western.button.fight", Gunfight.setup)
    if state.standing:
        yield view.to("western.button.act_for", Act.who)
        yield view.to("western.button.harms", Wounds.harm)
        yield view.to("western.button.nerves", Nerves.stress)
        yield view.to("western.button.situation", Ordeal.kind)


def reactions(view: WesternView, events: Sequence[Event]) -> Iterator[Button | None]:
    state, kinds = view.state, set(map(type, events))
    if state.fight and view.prompts and TurnBegan in kinds:
        # The card's question has taken the turn's place, and the last turn's buttons have just died.
        yield view.to("western.button.actions", Act.who)
        yield view.for_gm(view.to("button.gm_menu", GM_MENU))
    if table.Harmed in kinds:
        yield view.for_gm(amend_button(view))
    if sheets.GangJoined in kinds and not state.fight:
        yield view.for_gm(view.to("western.button.fight", Gunfight.setup))
    concerned = {event.who.id for event in events if isinstance(event, _NEWS) and event.to == TABLE}
    for fighter in (fighter for fighter in state.standing if fighter.id in concerned):
        id, name = fighter.id, view.name(fighter.name)
        if fighter.panic:
            yield view.for_gm(way_out(view, fighter))
        elif fighter.adrenaline and not state.fight:
            yield view.for_gm(
                view.do("western.button.end_adrenaline", adrenaline.EndAdrenaline(id), name=name)
            )
        elif fighter.player and any(
            fighter.under(kind, state.turn) for kind in ("take_cover", "go_to_ground")
        ):
            yield view.do(
                "western.button.to_cover", sheets.SetValue(id, "stance", int(Stance.COVER)), name=name
            )
