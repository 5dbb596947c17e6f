"""One button for everyone on a card: whoever taps it makes their own usual move."""

from rules.core.move import Command
from rules.core.refusal import refuse
from rules.eden import state as eden
from rules.eden.checks import RollCheck
from rules.eden.combat import Attack
from rules.eden.fate import Accept
from rules.eden.pressure import RollPressure
from rules.eden.prompts import Check, Fate, Pressure, Respite, Roster
from rules.eden.resist import Resist
from rules.eden.rest import Abstain, Indulge
from rules.eden.state import Hero, Wound
from rules.eden.table import Eden, EdenMove, fight, my_hero

# What one tap assumes. The GM can strike it out, and a panel offers the rest.
ATTACK_SKILLS = (eden.AGILITY, eden.BRAWL)
RESIST_SKILLS = (eden.ATHLETICS, eden.AGILITY, eden.BRAWL, eden.WILL)


class Usual(Command):
    shared = True

    def of(self, move: EdenMove, hero: Hero) -> Command:
        raise NotImplementedError

    def play(self, move: EdenMove) -> None:
        self.of(move, _tapper(move)).play(move)

    def terms(self, move: EdenMove) -> object:
        meant = self.of(move, _tapper(move))
        return meant, meant.terms(move)


class MyAttack(Usual):
    def of(self, move: EdenMove, hero: Hero) -> Attack:
        return Attack(
            fight(move).beat, hero.id, first_trained(hero, ATTACK_SKILLS), False, must_overcome(hero)
        )

    def terms(self, move: EdenMove) -> object:
        """A companion's success leaves the button good. The tapper's own roll, or a new turn, does not."""
        hero = _tapper(move)
        last = [attempt.id for attempt in move.state.attempts if attempt.who.id == hero.id]
        return fight(move).since, last, self.of(move, hero).terms(move)


class MyRoll(Usual):
    prompt: int
    push: bool = False

    def of(self, move: EdenMove, hero: Hero) -> Command:
        roster = move.prompt(self.prompt, Roster)
        if isinstance(roster, Check):
            skill = first_trained(hero, (roster.skill,))
            return RollCheck(roster.id, hero.id, skill, self.push, must_overcome(hero) and not roster.freeze)
        return (RollPressure if isinstance(roster, Pressure) else Indulge)(roster.id, hero.id)


class MyAbstention(Usual):
    prompt: int

    def of(self, move: EdenMove, hero: Hero) -> Abstain:
        return Abstain(move.prompt(self.prompt, Respite).id, hero.id)


class MyAcceptance(Usual):
    def of(self, move: EdenMove, hero: Hero) -> Accept:
        return Accept(_next_fate(move.state, hero).id)


class MyResistance(Usual):
    def of(self, move: EdenMove, hero: Hero) -> Resist:
        return Resist(_next_fate(move.state, hero).id, first_trained(hero, RESIST_SKILLS))


def first_trained(hero: Hero, skills: tuple[int | None, ...]) -> int | None:
    return next((skill for skill in skills if skill in hero.skills), None)


def must_overcome(hero: Hero) -> bool:
    return hero.wound is Wound.HEAVY


def _tapper(move: EdenMove) -> Hero:
    if move.by_gm and not move.table.character_of(move.actor.id):
        refuse("eden.players_button")
    return my_hero(move)


def _next_fate(state: Eden, hero: Hero) -> Fate:
    return next(iter(state.fates_of(hero.id)), None) or refuse("eden.no_fate", name=hero.name)
