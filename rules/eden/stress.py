"""The nine cells: spending them, consequences, Breakdown, and reaching Overload."""

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.core.table import DeckItem, Roster
from rules.core.tracks import Threshold, Track
from rules.eden.lapses import lapse, lapse_for
from rules.eden.prompts import Deal, Overload
from rules.eden.state import BREAKDOWN, OVERLOAD, Hero
from rules.eden.table import EdenMove


class ConsequenceDrawn(Event):
    who: Who
    card: DeckItem


class BrokeDown(Event):
    who: Who
    card: DeckItem


class Overloaded(Event):
    who: Who


class DrawConsequence(Command):
    character: int
    rise: int

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        if self.rise not in hero.rises or not 0 < hero.stress < BREAKDOWN:
            refuse("settled")
        move.update(hero.id, rises=tuple(rise for rise in hero.rises if rise != self.rise))
        if card := move.draw(f"stress{hero.stress}"):
            move.tell(ConsequenceDrawn(TABLE, hero.who, card))


def afford(hero: Hero, cost: int, *, before_a_roll: bool = False) -> None:
    if hero.stress + cost > OVERLOAD:
        refuse("eden.cannot_afford", name=hero.name, cost=cost, free=OVERLOAD - hero.stress)
    if before_a_roll and hero.stress + cost == OVERLOAD:
        refuse("eden.last_cell", name=hero.name)


def bill(hero: Hero, cost: int) -> tuple[int, int] | None:
    """A price as a button states it: the stress before and after."""
    return (hero.stress, hero.stress + cost) if cost else None


def _break_down(move: EdenMove, hero: Hero) -> None:
    if card := move.draw("breakdown"):
        move.tell(BrokeDown(TABLE, hero.who, card))


def _overload(move: EdenMove, hero: Hero) -> None:
    move.tell(Overloaded(TABLE, hero.who))
    excuse(move, hero)


class Cells(Track):
    top = scale = OVERLOAD
    spendable = True
    thresholds = (
        Threshold("breakdown", lambda hero, _: hero.stress == BREAKDOWN, _break_down),
        Threshold("overload", lambda hero, _: hero.stress == OVERLOAD, _overload),
    )

    def put(self, move: EdenMove, sheet: Hero, now: int, cause: str, rise: int = 0) -> None:
        rise = move.new_id() if sheet.stress < now < BREAKDOWN else 0
        move.update(sheet.id, rises=(*sheet.rises, rise) if rise else ())
        super().put(move, sheet, now, cause, rise)


STRESS = Cells()


def excuse(move: EdenMove, hero: Hero) -> None:
    """Rolls and deals stop waiting for a hero who is no longer there."""
    for roster in move.prompts(Roster):
        if hero.id in roster.waiting:
            lapse_for(move, roster, hero)
    for deal in move.state.about(Deal, hero.id):
        lapse(move, deal)


def watch_overload(move: EdenMove) -> None:
    """A verdict is awaited for exactly those who live with every cell filled."""
    full = {hero.id: hero for hero in move.characters if hero.stress == OVERLOAD and hero.presence != "gone"}
    companions = tuple(h.id for h in move.characters if h.conscious)
    for overload in move.prompts(Overload):
        if (hero := full.get(overload.who.id)) and hero.rehabilitated == overload.second:
            del full[hero.id]
            move.ask(changed(overload, companions=companions))
        else:
            move.close(overload.id)
    for hero in full.values():
        move.ask(Overload(id=move.new_id(), who=hero.who, second=hero.rehabilitated, companions=companions))
