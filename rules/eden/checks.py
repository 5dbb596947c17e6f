"""Checks: the GM calls them, players roll them."""

from rules.core.checks import Call
from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.limits import phrase
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.eden import attempts, dice, turn
from rules.eden.lapses import lapse_for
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
    skill: int | None = None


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
        skill = "" if self.skill is None else str(self.skill)
        call_check(move, Call(self.characters, skill, self.difficulty or None, self.reason))

    def terms(self, move: EdenMove) -> object:
        return self.difficulty or move.state.difficulty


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
            conclude_check(move, changed(attempts.roll(move, hero, "freeze", terms), check=check.id))
            return
        attempts.prepare_action(move, hero, terms, self.overcome)
        attempt, contest = attempts.roll(move, hero, "check", terms), move.story.contests.contest(check.id)
        attempt = changed(attempt, check=check.id, reason=check.reason, contest=bool(contest))
        takes_turn = check.solo and move.state.fight and move.state.fight.side == "heroes"
        conclude_check(move, turn.as_action(move, attempt) if takes_turn else attempt)

    def terms(self, move: EdenMove) -> object:
        hero = move.character(self.character)
        terms = called_terms(move.state, move.prompt(self.prompt, Check), hero, self.skill, self.push)
        return attempts.promise(move.state, hero, terms, self.overcome)


class Act(Command):
    """A check that nobody called, at the scene's difficulty. In a fight it carries the beat."""

    beat: int
    character: int
    skill: int | None = None
    push: bool = False
    overcome: bool = False
    reason: str = ""

    def play(self, move: EdenMove) -> None:
        hero, reason = move.own(self.character), phrase(self.reason)
        if self.beat or move.state.fight:
            turn.at_beat(move, self.beat)
            turn.needs_turn(move, "heroes")
        terms = attempts.hero_terms(move.state, hero, move.state.difficulty, self.skill, self.push)
        attempts.prepare_action(move, hero, terms, self.overcome)
        attempt = changed(attempts.roll(move, hero, "check", terms), reason=reason)
        conclude_check(move, turn.as_action(move, attempt))

    def terms(self, move: EdenMove) -> object:
        hero = move.character(self.character)
        terms = attempts.hero_terms(move.state, hero, move.state.difficulty, self.skill, self.push)
        return attempts.promise(move.state, hero, terms, self.overcome)


class SecretCheck(Command):
    """The GM rolls for a hero. It is no action and costs the hero nothing."""

    character: int
    difficulty: int = 0
    skill: int | None = None
    reason: str = ""

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        skill = "" if self.skill is None else str(self.skill)
        call_check(move, Call((self.character,), skill, self.difficulty or None, self.reason, hidden=True))

    def terms(self, move: EdenMove) -> object:
        return secret_terms(move.state, move.character(self.character), self.difficulty, self.skill)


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


def call_check(move: EdenMove, call: Call) -> int:
    able = [hero.id for hero in turn.able(move.state, "heroes")]
    heroes = [in_play(move.character(hero)) for hero in dict.fromkeys(call.characters or able)]
    difficulty, skill, reason = _difficulty(move, call), _skill(call), phrase(call.purpose)
    if not heroes:
        refuse("nobody")
    check = move.new_id()
    if call.hidden:
        for hero in heroes:
            terms = secret_terms(move.state, hero, difficulty, skill)
            attempt = attempts.roll(move, hero, "check", terms, hidden=True)
            conclude_check(
                move, changed(attempt, check=check, reason=reason, contest=bool(call.stakes.against))
            )
        return check
    move.room_to_ask()
    for hero in heroes:
        if hero.id not in able:
            refuse("eden.cannot_act", name=hero.name)
    waiting, solo = tuple(hero.id for hero in heroes), len(heroes) == 1
    move.ask(Check(id=check, waiting=waiting, difficulty=difficulty, skill=skill, solo=solo, reason=reason))
    move.tell(CheckCalled(TABLE, tuple(hero.who for hero in heroes), difficulty, reason, skill=skill))
    return check


def roll_for(move: EdenMove, check: int, call: Call, who: Who, bonus: int) -> None:
    terms = Terms(_difficulty(move, call), bonus=bonus, naturals=move.state.house.naturals)
    hidden, reason = call.hidden or move.secret, phrase(call.purpose)
    faces = move.throw(dice.dice_count(terms), 6, hidden=hidden)
    attempt = Attempt(move.new_id(), who, "check", terms, faces, hidden, check=check, reason=reason)
    # With no stand-in for a hidden roll, as the table may not have met the roller.
    move.tell(attempts.checked(changed(attempt, contest=bool(call.stakes.against))))


def _difficulty(move: EdenMove, call: Call) -> int:
    return within(move.state.difficulty if call.difficulty is None else call.difficulty, 1, HARDEST)


def _skill(call: Call) -> int | None:
    if call.skill and call.skill not in map(str, SKILLS):
        refuse("out_of_range", low=SKILLS[0], high=SKILLS[-1])
    return int(call.skill) if call.skill else None


def watch_checks(move: EdenMove) -> None:
    """A check does not wait for a hero who can no longer roll it."""
    able = turn.able(move.state, "heroes")
    for hero in move.characters:
        for check in move.prompts(Check):
            if hero.id in check.waiting and hero not in able and not check.freeze:
                lapse_for(move, check, hero)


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
