"""What becomes of a hero whose ninth cell is filled."""

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.core.cast import set_presence
from rules.core.table import DeckItem
from rules.eden.prompts import Overload, Verdict
from rules.eden.stress import STRESS
from rules.eden.table import EdenMove


class VerdictProposed(Event):
    who: Who
    by: str
    verdict: Verdict


class VerdictGiven(Event):
    who: Who
    verdict: Verdict


class PtsdGained(Event):
    who: Who
    die: int
    cards: tuple[DeckItem, ...]


class Decide(Command):
    """From a companion it is a proposal; from the GM, the last word."""

    prompt: int
    verdict: Verdict

    shared = True

    def play(self, move: EdenMove) -> None:
        overload = move.prompt(self.prompt, Overload)
        if self.verdict not in verdicts(overload):
            refuse("settled")
        if move.by_gm or overload.second:
            move.gm_only()
            _carry_out(move, overload, self.verdict)
            return
        others = (one for one in move.table.played_by(move.actor.id) if one.id != overload.who.id)
        companion = next(others, None) or refuse("eden.companions_choose")
        if overload.proposal == self.verdict:
            refuse("eden.gm_confirms")
        move.ask(changed(overload, proposal=self.verdict))
        move.tell(VerdictProposed(TABLE, overload.who, companion.name, self.verdict))


def verdicts(overload: Overload) -> tuple[Verdict, ...]:
    return ("death", "asylum") if overload.second else ("finish", "rehab")


def _carry_out(move: EdenMove, overload: Overload, verdict: Verdict) -> None:
    hero = move.character(overload.who.id)
    move.close(overload.id)
    move.tell(VerdictGiven(TABLE, hero.who, verdict))
    if verdict != "rehab":
        set_presence(move, hero.id, "gone")
        return
    # The count shows in the list that follows, so there is nothing to hide.
    (die,) = move.throw(1, 4, hidden=False, player=hero.player)
    ptsd = hero.ptsd
    for _ in range(die):
        if card := move.draw("ptsd", held=ptsd):
            ptsd = (*ptsd, card)
    move.update(hero.id, ptsd=ptsd, rehabilitated=True, presence="out" if hero.here else hero.presence)
    move.tell(PtsdGained(TABLE, hero.who, die, ptsd[len(hero.ptsd) :]))
    STRESS.shift(move, hero.id, -hero.stress)
