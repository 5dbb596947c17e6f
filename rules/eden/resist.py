"""Resist: a check, then stress buys the Fate down."""

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.eden import attempts
from rules.eden.fate import apply_fate
from rules.eden.prompts import Fate
from rules.eden.state import OVERLOAD, Attempt, Hero, House, Terms, Wound
from rules.eden.stress import afford, change_stress
from rules.eden.table import Eden, EdenMove, in_play


class BoughtDown(Event):
    who: Who
    was: Wound
    now: Wound
    price: int
    text: str = ""


class LastCellAsked(Event):
    who: Who


class Resist(Command):
    prompt: int
    skill: int | None = None
    push: bool = False

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        hero = in_play(move.own(fate.who.id))
        if fate.resisted:
            refuse("eden.resisted_already")
        if hero.wound is Wound.MORTAL:
            refuse("eden.cannot_act", name=hero.name)
        house = move.state.house
        afford(hero, price(fate.level, 1, house) + house.push_cost * self.push)
        terms = resist_terms(move.state, hero, self.skill, self.push)
        attempts.pay(move, hero, terms)
        conclude_resist(move, changed(attempts.roll(move, hero, "resist", terms), prompt=fate.id))


class BuyDown(Command):
    """Pays for the steps and applies what is left. `sure` answers the warning about the last cell."""

    prompt: int
    steps: int
    sure: bool = False

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        hero = in_play(move.own(fate.who.id))
        if not fate.steps:
            refuse("eden.resisted_already" if fate.resisted else "eden.resist_first")
        cost = price(fate.level, within(self.steps, 1, min(fate.steps, fate.level)), move.state.house)
        afford(hero, cost)
        if hero.stress + cost == OVERLOAD and not (self.sure and fate.last_cell_steps == self.steps):
            if fate.last_cell_steps == self.steps:
                refuse("no_change")
            move.ask(changed(fate, last_cell_steps=self.steps))
            move.tell(LastCellAsked(TABLE, hero.who))
            return
        level = Wound(fate.level - self.steps)
        move.tell(BoughtDown(TABLE, hero.who, fate.level, level, cost, fate.text))
        apply_fate(move, changed(fate, level=level))
        change_stress(move, hero.id, cost)


def price(level: Wound, steps: int, house: House) -> int:
    return sum(1 if house.resist_flat or level - step <= Wound.MEDIUM else 2 for step in range(steps))


def resist_terms(state: Eden, hero: Hero, skill: int | None, push: bool) -> Terms:
    return attempts.hero_terms(state, hero, state.difficulty, skill, push, acting=False)


def conclude_resist(move: EdenMove, attempt: Attempt, *, amended: bool = False) -> None:
    success = attempts.announce(move, attempt, amended=amended)
    steps = int(Wound.MORTAL) if success else move.state.house.resist_failure_steps
    move.ask(changed(move.prompt(attempt.prompt, Fate), resisted=True, steps=steps, last_cell_steps=0))
    attempts.remember(move, attempt)
