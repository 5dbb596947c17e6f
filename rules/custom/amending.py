"""Changing a roll that has been made: the GM's amendments, and what a player spends after the dice."""

from rules.core import Command, by_id, changed, refuse, within
from rules.custom import attempts
from rules.custom.amounts import bind, value_of
from rules.custom.effects import afford, bring
from rules.custom.skills import skill_of
from rules.custom.state import Attempt, CustomMove
from rules.custom.terms import plan_of

MOST_ADDED = 100


class Amendment(Command):
    attempt: int

    def promise(self, move: CustomMove) -> object:
        return attempt_of(move, self.attempt)


class AddToRoll(Amendment):
    amount: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        was = attempt_of(move, self.attempt)
        added = within(was.added + (self.amount or refuse("no_change")), -MOST_ADDED, MOST_ADDED)
        _replace(move, was, attempts.judged(changed(was, added=added)), "amended")


class RuleOutcome(Amendment):
    band: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        was = attempt_of(move, self.attempt)
        if within(self.band, 0, len(was.whens) - 1) == was.band:
            refuse("no_change")
        if was.contest and not skill_of(move.state, was.terms.skill).roll.under:
            refuse("settled")
        _replace(move, was, changed(was, band=self.band, ruled=True), "amended")


class ThrowAgain(Amendment):
    def play(self, move: CustomMove) -> None:
        move.gm_only()
        was = attempt_of(move, self.attempt)
        _replace(move, was, _thrown_again(move, was), "amended")


class Enforce(Amendment):
    """The effects of a hidden roll. The table sees them, though not the dice."""

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        was = attempt_of(move, self.attempt)
        band = attempts.band_of(skill_of(move.state, was.terms.skill).roll, was)
        if was.enforced or was.contest or not (band.effects and by_id(move.characters, was.terms.character)):
            refuse("no_change")
        attempts.keep(move, attempts.enforced(move, was))
        if not move.events:
            refuse("no_change")


class BoostAfter(Amendment):
    """Each once a roll, and only on the roller's last."""

    boost: int

    def play(self, move: CustomMove) -> None:
        was = attempt_of(move, self.attempt)
        terms, roll = was.terms, skill_of(move.state, was.terms.skill).roll
        sheet = move.own(terms.character)
        boost = roll.boosts[within(self.boost, 0, len(roll.boosts) - 1)]
        later = any(one.id > was.id and one.terms.character == sheet.id for one in move.state.attempts)
        if not boost.after or terms.boosts >> self.boost & 1 or later or was.hidden or was.ruled:
            refuse("settled")
        scope = attempts.scope_after(move, was)
        afford(move, boost.cost, sheet, scope)
        now = changed(was, terms=changed(terms, boosts=terms.boosts | 1 << self.boost))
        if boost.bonus:
            now = attempts.judged(changed(now, added=now.added + value_of(bind(boost.bonus, scope)[0])))
        else:
            now = _thrown_again(move, now)
        _replace(move, was, now, "boosted")
        bring(move, boost.cost, sheet.id, terms.target, scope, boost.name)


def attempt_of(move: CustomMove, id: int) -> Attempt:
    found: Attempt = by_id(move.state.attempts, id) or refuse("custom.too_old")
    return found if move.by_gm or not found.hidden else refuse("custom.too_old")


def _thrown_again(move: CustomMove, was: Attempt) -> Attempt:
    """By the sheet as it would be had the roll not been made."""
    state, told, _ = move.state, len(move.events), move.dice
    attempts.taken_back(move, was)
    plan = plan_of(move.state, was.terms)._replace(whens=was.whens)
    move.state, move.events[told:] = state, []
    thrown, spare = attempts.cast(move, plan, was.terms.character, hidden=was.hidden)
    return attempts.judged(changed(was, thrown=thrown, spare=spare))


def _replace(move: CustomMove, was: Attempt, now: Attempt, how: attempts.How) -> None:
    """An outcome that stays keeps its effects, unless they go by the dice."""
    attempts.tell(move, now, how)
    effects = attempts.band_of(skill_of(move.state, was.terms.skill).roll, was).effects
    by_dice = any(
        str(token)[0] in "#%" or token in ("$total", "$natural", "$same")
        for e in effects
        for token in e.amount
    )
    if was.enforced and (now.band != was.band or by_dice):
        now = attempts.enforced(move, attempts.taken_back(move, now))
    attempts.keep(move, now)
