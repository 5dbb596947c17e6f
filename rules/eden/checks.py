"""Checks: the GM calls them, players roll them."""

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.limits import phrase
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.eden import attempts, turn
from rules.eden.prompts import Check, Roster
from rules.eden.state import HARDEST, PSYCHE, SKILLS, Attempt, Hero, Terms
from rules.eden.table import Eden, EdenMove, answered, in_play
from rules.eden.wounds import PTSD_TRAUMA


class DifficultySet(Event):
    difficulty: int


class CheckCalled(Event):
    who: tuple[Who, ...]
    difficulty: int
    reason: str = ""
    freeze: bool = False


class Favoured(Event):
    who: Who


class SkillsBarred(Event):
    pass


class CalledOff(Event):
    pass


class SetDifficulty(Command):
    difficulty: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        if self.difficulty == move.state.difficulty:
            refuse("no_change")
        move.set(difficulty=within(self.difficulty, 1, HARDEST))
        move.tell(DifficultySet(TABLE, self.difficulty))


class CallCheck(Command):
    """Difficulty 0 is the scene's. With no characters named, it is for everyone who can act."""

    difficulty: int = 0
    characters: tuple[int, ...] = ()
    skill: int | None = None
    reason: str = ""

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        able = [hero.id for hero in turn.able(move.state, "heroes")]
        heroes = [in_play(move.character(hero)) for hero in dict.fromkeys(self.characters or able)]
        for hero in heroes:
            if hero.id not in able:
                refuse("eden.cannot_act", name=hero.name)
        if not heroes:
            refuse("nobody")
        check = Check(
            id=move.new_id(),
            waiting=tuple(hero.id for hero in heroes),
            difficulty=within(self.difficulty or move.state.difficulty, 1, HARDEST),
            skill=self.skill and within(self.skill, 0, len(SKILLS) - 1),
            solo=len(heroes) == 1,
            reason=phrase(self.reason),
        )
        move.ask(check)
        move.tell(CheckCalled(TABLE, tuple(h.who for h in heroes), check.difficulty, check.reason))


class CallFreeze(Command):
    """Gunfire, for a hero with the Trauma that it wakes."""

    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        hero = in_play(move.character(self.character))
        if not freezes(hero):
            refuse("eden.no_ptsd_trauma", name=hero.name)
        move.ask(Check(id=move.new_id(), waiting=(hero.id,), difficulty=move.state.difficulty, freeze=True))
        move.tell(CheckCalled(TABLE, (hero.who,), move.state.difficulty, freeze=True))


class RollCheck(Command):
    prompt: int
    character: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False

    def play(self, move: EdenMove) -> None:
        check = move.prompt(self.prompt, Check)
        hero = move.own(self.character)
        answered(move, check, hero)
        if self.skill is not None and (check.skills_barred or check.freeze):
            refuse("eden.skills_barred")
        terms = called_terms(move.state, check, hero, self.skill, self.push)
        if check.freeze:
            attempts.pay(move, in_play(hero), terms)
            conclude_check(move, attempts.roll(move, hero, "freeze", terms))
            return
        attempts.prepare_action(move, hero, terms, self.overcome)
        attempt = attempts.roll(move, hero, "check", terms)
        takes_turn = check.solo and move.state.fight and move.state.fight.side == "heroes"
        conclude_check(move, turn.as_action(move, attempt) if takes_turn else attempt)


class Act(Command):
    """A check that nobody called, at the scene's difficulty. In a fight it carries the beat."""

    beat: int
    character: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        if self.beat or move.state.fight:
            turn.at_beat(move, self.beat)
            turn.needs_turn(move, "heroes")
        terms = attempts.hero_terms(move.state, hero, move.state.difficulty, self.skill, self.push)
        attempts.prepare_action(move, hero, terms, self.overcome)
        conclude_check(move, turn.as_action(move, attempts.roll(move, hero, "check", terms)))


class SecretCheck(Command):
    """The GM rolls for a hero. It is no action and costs the hero nothing."""

    character: int
    difficulty: int = 0
    skill: int | None = None

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = in_play(move.character(self.character))
        terms = secret_terms(move.state, hero, self.difficulty, self.skill)
        within(terms.difficulty, 1, HARDEST)
        conclude_check(move, attempts.roll(move, hero, "check", terms, hidden=True))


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
        if check.skills_barred or check.freeze:
            refuse("no_change")
        move.ask(changed(check, skills_barred=True, skill=None))
        move.tell(SkillsBarred(TABLE))


class CallOff(Command):
    """Drops rolls that are still awaited."""

    prompt: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.close(move.prompt(self.prompt, Roster).id)
        move.tell(CalledOff(TABLE))


def watch_checks(move: EdenMove) -> None:
    """A check does not wait for a hero who can no longer roll it."""
    able = turn.able(move.state, "heroes")
    for hero in move.characters:
        for check in move.prompts(Check):
            if hero.id in check.waiting and hero not in able and not check.freeze:
                answered(move, check, hero)


def freezes(hero: Hero) -> bool:
    """A Trauma in someone's own words may be that one too: only the GM can tell."""
    return any(trauma == PTSD_TRAUMA or trauma.text for trauma in hero.traumas)


def called_terms(state: Eden, check: Check, hero: Hero, skill: int | None, push: bool) -> Terms:
    terms = attempts.hero_terms(state, hero, check.difficulty, skill, push, acting=not check.freeze)
    return changed(terms, bonus=hero.attribute(PSYCHE)) if check.freeze else terms


def secret_terms(state: Eden, hero: Hero, difficulty: int, skill: int | None) -> Terms:
    trained = skill if skill in hero.skills else None
    return attempts.hero_terms(state, hero, difficulty or state.difficulty, trained, False, acting=False)


def conclude_check(move: EdenMove, attempt: Attempt, *, amended: bool = False) -> None:
    success = attempts.announce(move, attempt, amended=amended)
    attempts.remember(move, attempt, beat=turn.follow(move, attempt, success))
