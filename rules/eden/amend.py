"""Nobody waits for the GM: the +1 or a struck skill can come after the roll, on the same dice."""

from typing import Literal

from rules.core import Command, by_id, changed, refuse
from rules.eden import dice, turn
from rules.eden.combat import deal_wound
from rules.eden.fate import reopen
from rules.eden.prompts import Fate
from rules.eden.resist import offer_steps
from rules.eden.state import Attempt, Hero, Terms, Wound
from rules.eden.table import EdenMove
from rules.eden.treatment import ease_wound
from rules.eden.wounds import ask_if_dead, set_wound

Change = Literal["favour", "strike"]
_EFFECTS = {"attack": deal_wound, "treat": ease_wound, "resist": offer_steps}


class Amend(Command):
    attempt: int
    change: Change

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        attempt = find_attempt(move, self.attempt)
        if not _still_open(move, attempt):
            refuse("eden.too_late_to_amend")
        terms = amended(attempt.terms, self.change)
        if terms == attempt.terms:
            refuse("no_change")
        faces = _with_missing_die(move, attempt, terms)
        _take_back(move, attempt)
        attempt = changed(attempt, terms=terms, faces=faces)
        turn.conclude(move, attempt, _EFFECTS.get(attempt.purpose), amended=True)


def find_attempt(move: EdenMove, id: int) -> Attempt:
    return by_id(move.state.attempts, id) or refuse("eden.too_late_to_amend")


def amended(terms: Terms, change: Change) -> Terms:
    return changed(terms, favoured=True) if change == "favour" else changed(terms, skill=None)


def _still_open(move: EdenMove, attempt: Attempt) -> bool:
    """True while nothing has been built on the result."""
    state = move.state
    if not state.fighter(attempt.who.id):
        return False
    fight = state.fight or state.won
    if attempt.beat and (not fight or fight.beat != attempt.beat):
        return False
    if state.blow(attempt.prompt):
        return True
    prompt = by_id(state.prompts, attempt.prompt)
    if attempt.prompt and not prompt:
        return False
    if not attempt.target:
        return True
    target = state.fighter(attempt.target.id)
    if not target or not (target.in_play if isinstance(target, Hero) else target.can_act):
        return False
    if attempt.purpose == "treat":
        return target.wound == attempt.treated - dice.succeeds(attempt.terms, attempt.faces)
    return not (isinstance(prompt, Fate) and prompt.resisted)


def _take_back(move: EdenMove, attempt: Attempt) -> None:
    if move.state.blow(attempt.prompt):
        reopen(move, attempt.prompt)
    elif attempt.purpose != "resist":
        move.close(attempt.prompt)
    if attempt.purpose == "treat" and attempt.target:
        patient = move.character(attempt.target.id)
        set_wound(move, patient, Wound(attempt.treated))
        if attempt.dying:
            ask_if_dead(move, patient)


def _with_missing_die(move: EdenMove, attempt: Attempt, terms: Terms) -> tuple[int, ...]:
    """A struck skill may have been cancelling a hindrance, whose second die was never rolled."""
    if dice.dice_count(terms) <= len(attempt.faces):
        return attempt.faces
    second = move.throw(1, 6, hidden=attempt.hidden, player=move.character(attempt.who.id).player)
    return attempt.faces[:1] + second + attempt.faces[1:]
