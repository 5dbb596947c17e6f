"""Checks: the GM calls them, players roll them."""

from collections.abc import Sequence

from rules.core import TABLE, Command, Event, Who, changed, refuse, within
from rules.core.checks import Check, CheckCalled, Checks, answered, is_contest
from rules.core.dice import Odds
from rules.core.fights import in_fight
from rules.core.limits import phrase
from rules.eden import attempts, dice, turn
from rules.eden.lapses import lapse_for
from rules.eden.prompts import Freeze
from rules.eden.state import HARDEST, PSYCHE, SKILLS, Attempt, Enemy, Hero, Terms
from rules.eden.table import Eden, EdenMove, in_play
from rules.eden.wounds import PTSD_TRAUMA, penalty


class DifficultySet(Event):
    difficulty: int


class FreezeCalled(CheckCalled):
    pass


class Favoured(Event):
    who: Who


class SkillsBarred(Event):
    pass


class SetDifficulty(Command):
    difficulty: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        if self.difficulty == move.state.difficulty:
            refuse("no_change")
        move.set(difficulty=within(self.difficulty, 1, HARDEST))
        move.tell(DifficultySet(TABLE, self.difficulty))


class CallFreeze(Command):
    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        hero = in_play(move.character(self.character))
        if not freezes(hero):
            refuse("eden.no_ptsd_trauma", name=hero.name)
        move.ask(Freeze(id=move.new_id(), waiting=(hero.id,), difficulty=move.state.difficulty))
        move.tell(FreezeCalled(TABLE, (hero.who,), difficulty=move.state.difficulty))


class RollCheck(Command):
    prompt: int
    character: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False

    def play(self, move: EdenMove) -> None:
        check = move.prompt(self.prompt, Check)
        hero, terms = move.own(self.character), self.terms(move)
        answered(move, check, hero.id)
        if self.skill is not None and not takes_skills(check):
            refuse("eden.skills_barred")
        if isinstance(check, Freeze):
            attempts.pay(move, in_play(hero), terms)
            turn.conclude(move, changed(attempts.roll(move, hero, "freeze", terms), check=check.id))
            return
        attempts.prepare_action(move, hero, terms, self.overcome)
        attempt = _answering(move, check, attempts.roll(move, hero, "check", terms))
        takes_turn = check.alone and move.state.fight and move.state.fight.side == "heroes"
        turn.conclude(move, turn.as_action(move, attempt) if takes_turn else attempt)

    def terms(self, move: EdenMove) -> Terms:
        check, hero = move.prompt(self.prompt, Check), move.character(self.character)
        acting = not isinstance(check, Freeze)
        terms = attempts.hero_terms(move.state, hero, check.difficulty, self.skill, self.push, acting=acting)
        return terms if acting else changed(terms, bonus=hero.attribute(PSYCHE))

    def promise(self, move: EdenMove) -> object:
        return attempts.promise(move, self.character, self.terms(move), self.overcome)


class Act(Command):
    """A check that nobody called, at the scene's difficulty. In a fight it carries the beat."""

    beat: int
    character: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False
    reason: str = ""

    def play(self, move: EdenMove) -> None:
        hero, reason, terms = move.own(self.character), phrase(self.reason), self.terms(move)
        if self.beat or move.state.fight:
            in_fight(move, self.beat)
            turn.needs_turn(move, "heroes")
        attempts.prepare_action(move, hero, terms, self.overcome)
        attempt = changed(attempts.roll(move, hero, "check", terms), reason=reason)
        turn.conclude(move, turn.as_action(move, attempt))

    def terms(self, move: EdenMove) -> Terms:
        hero = move.character(self.character)
        return attempts.hero_terms(move.state, hero, move.state.difficulty, self.skill, self.push)

    def promise(self, move: EdenMove) -> object:
        return attempts.promise(move, self.character, self.terms(move), self.overcome)


class Favour(Command):
    """The GM's +1 for the hero's next check."""

    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = in_play(move.character(self.character))
        if hero.favoured:
            refuse("no_change")
        move.update(hero.id, favoured=True)
        move.tell(Favoured(TABLE, hero.who))


class BarSkills(Command):
    prompt: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        check = move.prompt(self.prompt, Check)
        if not takes_skills(check):
            refuse("no_change")
        move.ask(changed(check, skills_barred=True, skill=""))
        move.tell(SkillsBarred(TABLE))


class EdenChecks(Checks):
    skills = tuple(map(str, SKILLS))
    difficulties = (1, HARDEST)

    def usual_difficulty(self, state: Eden) -> int:
        return state.difficulty

    def able(self, state: Eden) -> Sequence[Hero | Enemy]:
        return turn.able(state, "heroes")

    def is_in_party(self, sheet: Hero) -> bool:
        return True

    def is_asked(self, move: EdenMove, check: Check, sheet: Hero, *, hidden: bool) -> bool:
        if in_play(sheet) not in self.able(move.state) and not hidden:
            refuse("eden.cannot_act", name=sheet.name)
        return not hidden

    def roll_unasked(self, move: EdenMove, check: Check, sheet: Hero, *, hidden: bool) -> None:
        """It is no action, and costs the hero nothing."""
        terms = attempts.hero_terms(
            move.state, sheet, check.difficulty, trained(sheet, check.skill), acting=False
        )
        turn.conclude(move, _answering(move, check, attempts.roll(move, sheet, "check", terms, hidden=True)))

    def roll_for(self, move: EdenMove, check: Check, who: Who, bonus: int, *, hidden: bool) -> None:
        terms = Terms(check.difficulty, bonus=bonus, naturals=move.state.house.naturals)
        faces = move.throw(dice.dice_count(terms), 6, hidden=hidden)
        # With no stand-in for a hidden roll, as the table may not have met the roller.
        attempt = Attempt(move.new_id(), who, "check", terms, faces, hidden)
        move.tell(attempts.checked(_answering(move, check, attempt)))

    def bonus_of(self, figure: Hero | Enemy) -> int:
        return figure.bonus - penalty(figure.wound) if isinstance(figure, Enemy) else 0

    def odds(self, state: Eden, sheet: Hero, skill: str, difficulty: int | None) -> Odds:
        terms = attempts.hero_terms(state, sheet, difficulty or state.difficulty, trained(sheet, skill))
        return dice.check_odds(terms)

    def plain_roll(self, check: Check, sheet: Hero) -> Command:
        return RollCheck(check.id, sheet.id, trained(sheet, check.skill))

    def let_off(self, move: EdenMove, check: Check, character: int) -> None:
        if not isinstance(check, Freeze):
            lapse_for(move, check, move.character(character))


def _answering(move: EdenMove, check: Check, attempt: Attempt) -> Attempt:
    return changed(attempt, check=check.id, reason=check.purpose, contest=is_contest(move, check))


def takes_skills(check: Check) -> bool:
    return not (check.skills_barred or isinstance(check, Freeze))


def trained(hero: Hero, skill: str) -> int | None:
    return next((one for one in hero.skills if str(one) == skill), None)


def freezes(hero: Hero) -> bool:
    """A Trauma in someone's own words may be that one too: only the GM can tell."""
    return any(trauma == PTSD_TRAUMA or trauma.text for trauma in hero.traumas)
