"""Resist: a check, then stress buys the Fate down. A check that cannot matter is not asked for."""

from rules.core import TABLE, Command, Event, Who, changed, refuse, within
from rules.eden import attempts, turn
from rules.eden import state as eden
from rules.eden.dice import check_odds
from rules.eden.fate import apply_fate, oldest_first, resulting
from rules.eden.prompts import Fate
from rules.eden.state import OVERLOAD, Attempt, Hero, House, Terms, Wound
from rules.eden.stress import STRESS, afford, bill
from rules.eden.table import Eden, EdenMove, in_play

# The skills that are taken to fit a threat, unless the player picks another.
RESIST_SKILLS = (eden.ATHLETICS, eden.AGILITY, eden.BRAWL, eden.WILL)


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
        if not hero.conscious:
            refuse("eden.cannot_act", name=hero.name)
        oldest_first(move, fate)
        house = move.state.house
        least = min(useful_steps(move.state, fate), default=0) or refuse("eden.same_wound", name=hero.name)
        afford(hero, price(fate.level, least, house) + house.push_cost * self.push)
        terms = self.terms(move)
        attempts.pay(move, hero, terms)
        turn.conclude(move, changed(attempts.roll(move, hero, "resist", terms), prompt=fate.id), offer_steps)

    def terms(self, move: EdenMove) -> Terms:
        state, hero = move.state, move.character(move.prompt(self.prompt, Fate).who.id)
        return attempts.hero_terms(state, hero, state.difficulty, self.skill, self.push, acting=False)

    def promise(self, move: EdenMove) -> object:
        fate = move.prompt(self.prompt, Fate)
        return attempts.promise(move, fate.who.id, self.terms(move)), fate.level, resulting(move.state, fate)


class BuyDown(Command):
    """Pays for the steps and applies what is left. `sure` answers the warning about the last cell."""

    prompt: int
    steps: int
    sure: bool = False

    def play(self, move: EdenMove) -> None:
        fate = move.prompt(self.prompt, Fate)
        hero = in_play(move.own(fate.who.id))
        if not (fate.resisted or hero.conscious):
            refuse("eden.cannot_act", name=hero.name)
        if not (most := steps_on_offer(move.state, hero, fate)):
            refuse("eden.resisted_already" if fate.resisted else "eden.resist_first")
        cost = price(fate.level, within(self.steps, 1, min(most, fate.level)), move.state.house)
        oldest_first(move, fate)
        if self.steps not in useful_steps(move.state, fate):
            refuse("eden.same_wound", name=hero.name)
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
        STRESS.shift(move, hero.id, cost)

    def promise(self, move: EdenMove) -> object:
        fate = move.prompt(self.prompt, Fate)
        cost = price(fate.level, within(self.steps, 1, fate.level), move.state.house)
        return fate.level, resulting(move.state, fate, self.steps), bill(move.character(fate.who.id), cost)


def useful_steps(state: Eden, fate: Fate) -> list[int]:
    """The fewest steps to each lighter result. The rest adds to the wound held, so not all help."""
    return [
        steps
        for steps in range(1, fate.level + 1)
        if fate.text or resulting(state, fate, steps) < resulting(state, fate, steps - 1)
    ]


def affordable(state: Eden, hero: Hero, fate: Fate) -> dict[int, int]:
    """The price of each number of steps that would help."""
    prices = {steps: price(fate.level, steps, state.house) for steps in useful_steps(state, fate)}
    return {steps: cost for steps, cost in prices.items() if hero.stress + cost <= OVERLOAD}


def steps_on_offer(state: Eden, hero: Hero, fate: Fate) -> int:
    """What the roll has allowed, or what it is bound to. With 0 before it, the roll decides."""
    if fate.resisted:
        return fate.steps
    usual = next((skill for skill in RESIST_SKILLS if skill in hero.skills), None)
    plain, best = (
        check_odds(attempts.hero_terms(state, hero, state.difficulty, skill, push, acting=False))
        for skill, push in ((usual, False), (next(iter(hero.skills), None), True))
    )
    if plain.ways == plain.of:
        return int(Wound.MORTAL)
    on_failure = state.house.resist_failure_steps
    success_gives_more = max(affordable(state, hero, fate), default=0) > on_failure
    return 0 if success_gives_more and best.ways else on_failure


def price(level: Wound, steps: int, house: House) -> int:
    return sum(1 if house.resist_flat or level - step <= Wound.MEDIUM else 2 for step in range(steps))


def offer_steps(move: EdenMove, attempt: Attempt, success: bool) -> int:
    steps = int(Wound.MORTAL) if success else move.state.house.resist_failure_steps
    move.ask(changed(move.prompt(attempt.prompt, Fate), resisted=True, steps=steps, last_cell_steps=0))
    return attempt.prompt
