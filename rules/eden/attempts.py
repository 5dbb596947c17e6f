"""Rolling a check, whatever it is for: its terms, its price in stress, its dice."""

from rules.core import GM, TABLE, Event, Who, refuse
from rules.core.events import Score
from rules.eden import dice
from rules.eden.state import OVERLOAD, Attempt, Enemy, Hero, Purpose, Terms, Wound
from rules.eden.stress import STRESS, afford, bill
from rules.eden.table import Eden, EdenMove, in_play, let_blows_stand, not_held_up, update_fighter
from rules.eden.wounds import penalty

OVERCOME_COST = 2
_ATTEMPTS_KEPT = 8


class Checked(Event):
    attempt: int
    who: Who
    purpose: Purpose
    terms: Terms
    faces: tuple[int, ...]
    target: Who | None = None
    amended: bool = False
    check: int = 0
    reason: str = ""
    contest: bool = False

    revealable = True

    @property
    def amendable(self) -> int:
        return self.attempt

    @property
    def score(self) -> Score | None:
        if not self.check:
            return None
        total, success = dice.total(self.terms, self.faces), dice.succeeds(self.terms, self.faces)
        return Score(self.check, self.who, total, success)


class CheckedInSecret(Event):
    who: Who
    purpose: Purpose
    target: Who | None = None
    # Told only where the table will see what follows anyway.
    success: bool | None = None
    amended: bool = False

    stand_in = True


class Overcame(Event):
    who: Who


def hero_terms(
    state: Eden, hero: Hero, difficulty: int, skill: int | None, push: bool = False, *, acting: bool = True
) -> Terms:
    """A heavily wounded hero acts only by Overcome, which lifts the penalty."""
    overcoming = acting and hero.wound is Wound.HEAVY
    return Terms(
        difficulty,
        skill=skill,
        favoured=hero.favoured,
        penalty=0 if overcoming else penalty(hero.wound),
        hindered=hero.hindered,
        push=push,
        skill_die=state.house.skill_die,
        naturals=state.house.naturals,
    )


def enemy_terms(state: Eden, enemy: Enemy) -> Terms:
    return Terms(
        enemy.difficulty or state.difficulty,
        bonus=enemy.bonus,
        penalty=penalty(enemy.wound),
        hindered=enemy.hindered,
        naturals=state.house.naturals,
    )


def can_overcome(hero: Hero) -> bool:
    return (
        hero.in_play
        and hero.wound is Wound.HEAVY
        and not hero.overcame
        and hero.stress + OVERCOME_COST < OVERLOAD
    )


def stress_cost(state: Eden, push: bool, overcome: bool = False) -> int:
    return state.house.push_cost * push + OVERCOME_COST * overcome


def promise(move: EdenMove, hero: int, terms: Terms, overcome: bool = False) -> object:
    """What a roll's button stands for: its odds and its price."""
    return terms, bill(move.character(hero), stress_cost(move.state, terms.push, overcome))


def prepare_action(move: EdenMove, hero: Hero, terms: Terms, overcome: bool) -> None:
    """Makes sure that the hero may act so, and takes the price."""
    not_held_up(move, in_play(hero).who)
    if overcome and hero.wound is not Wound.HEAVY:
        refuse("eden.nothing_to_overcome", name=hero.name)
    if overcome and hero.overcame:
        refuse("eden.overcame_already", name=hero.name)
    if not overcome and not hero.can_act:
        refuse("eden.cannot_act", name=hero.name)
    if overcome:
        move.update(hero.id, overcame=True)
        move.tell(Overcame(TABLE, hero.who))
    pay(move, hero, terms, overcome)


def pay(move: EdenMove, hero: Hero, terms: Terms, overcome: bool = False) -> None:
    if terms.skill is not None and terms.skill not in hero.skills:
        refuse("eden.untrained", name=hero.name)
    cost = stress_cost(move.state, terms.push, overcome)
    afford(hero, cost, before_a_roll=True)
    STRESS.shift(move, hero.id, cost)


def roll(
    move: EdenMove,
    roller: Hero | Enemy,
    purpose: Purpose,
    terms: Terms,
    target: Who | None = None,
    hidden: bool = False,
) -> Attempt:
    hidden = hidden or move.secret
    player = roller.player if isinstance(roller, Hero) else None
    faces = move.throw(dice.dice_count(terms), 6, hidden=hidden, player=player)
    if isinstance(roller, Enemy) or not move.state.fight:
        let_blows_stand(move)
    if terms.hindered:
        update_fighter(move, roller.id, hindered=False)
    if terms.favoured:
        move.update(roller.id, favoured=False)
    return Attempt(move.new_id(), roller.who, purpose, terms, faces, hidden, target)


def checked(attempt: Attempt, *, amended: bool = False) -> Checked:
    return Checked(
        GM if attempt.hidden else TABLE,
        attempt.id,
        attempt.who,
        attempt.purpose,
        attempt.terms,
        attempt.faces,
        attempt.target,
        amended,
        attempt.check,
        attempt.reason,
        attempt.contest,
    )


def announce(move: EdenMove, attempt: Attempt, *, amended: bool = False) -> bool:
    """Tells the result, and returns whether it is a success."""
    who, purpose, target = attempt.who, attempt.purpose, attempt.target
    success = dice.succeeds(attempt.terms, attempt.faces)
    move.tell(checked(attempt, amended=amended))
    shows = bool(attempt.beat) or purpose not in ("check", "freeze")
    if attempt.hidden and (shows or not amended):
        move.tell(CheckedInSecret(TABLE, who, purpose, target, success if shows else None, amended))
    return success


def remember(move: EdenMove, attempt: Attempt) -> None:
    """A roller's new attempt depends on their last, and on their treatment: neither can be amended now."""
    roller = attempt.who.id
    others = tuple(
        a
        for a in move.state.attempts
        if a.who.id != roller and not (a.purpose == "treat" and a.target and a.target.id == roller)
    )
    move.set(attempts=(*others, attempt)[-_ATTEMPTS_KEPT:])
