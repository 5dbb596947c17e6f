"""One-tap answers to a result, for what would otherwise lie three taps deep in a form."""

from collections.abc import Sequence

from bot.games.western import words
from bot.games.western.fight import Fights
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, Row, in_rows
from bot.ui.menu import Turn
from bot.ui.texts import short
from rules.core.events import TABLE, Event
from rules.western import adrenaline, dice, panic, sheets, table, turn
from rules.western.state import Fighter, Stance

_NEWS = (
    adrenaline.AdrenalineCame, dice.Tested, dice.TestedInSecret, dice.TestSkipped,
    panic.Panicked, panic.PanicGoesOn, table.Affected, turn.StillAffected,
)  # fmt: skip


def reactions(view: WesternView, events: Sequence[Event]) -> list[Row]:
    gathered = not view.state.fight and any(isinstance(event, sheets.GangJoined) for event in events)
    concerned = {event.who.id for event in events if isinstance(event, _NEWS) and event.to == TABLE}
    steps = [_next_step(view, fighter) for fighter in view.state.standing if fighter.id in concerned]
    # A card with a choice on it carries no turn's buttons, and those of the last turn have just died.
    held_up = view.prompts and any(isinstance(event, turn.TurnBegan) for event in events)
    ways = [
        view.gm_to("western.button.fight", Fights()) if gathered else None,
        view.to("button.turn", Turn()) if held_up else None,
    ]
    return in_rows([*steps, *ways], 1)


def _next_step(view: WesternView, fighter: Fighter) -> Button | None:
    id, name, now = fighter.id, short(fighter.name), view.state.turn
    if fighter.panic and fighter.panic.passing:
        return view.do("western.button.out_of_fire", sheets.SetValue(id, "under_fire", 0), name=name)
    if fighter.panic:
        odds = words.chance(view, fighter)
        return view.do("western.button.recovery_of", panic.CallRecovery(id), name=name, odds=odds)
    if fighter.adrenaline and not view.state.fight:
        return view.do("western.button.end_adrenaline_of", adrenaline.EndAdrenaline(id), name=name)
    if fighter.under("take_cover", now) or fighter.under("go_to_ground", now):
        return view.do(
            "western.button.take_cover", sheets.SetValue(id, "stance", int(Stance.COVER)), name=name
        )
    return None
