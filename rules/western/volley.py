"""Shots name their own wounds, and the GM may change one until a move depends on it."""

from collections.abc import Sequence

from rules.core import TABLE, Command, Event, Frozen, Who, changed, refuse
from rules.core.roles import Imported
from rules.western.dice import Tested, TestSkipped
from rules.western.harm import harm, near_miss
from rules.western.prompts import Hit
from rules.western.state import Harm
from rules.western.table import Injury, Result, Volley, WesternMove

# The least margin for each wound, the worst first.
MARGINS: dict[Harm, int] = {"critical": 7, "heavy": 5, "medium": 3, "light": 0}


class Bullet(Frozen):
    by: Who
    at: Who
    # How far the test of Aim passed the target.
    over: int


class WoundChanged(Event):
    who: Who
    was: Harm | None
    now: Harm | None


class ChangeWound(Command):
    volley: int
    wound: int
    harm: Harm | None

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        volley = move.state.volley
        if not volley or volley.id != self.volley or not 0 <= self.wound < len(volley.wounds):
            refuse("western.wound_stands")
        wounds = list(volley.wounds)
        wound = wounds[self.wound]
        if wound.harm == self.harm:
            refuse("no_change")
        wounds[self.wound] = changed(wound, harm=self.harm)
        move.tell(WoundChanged(TABLE, wound.who, wound.harm, self.harm))
        move.set(characters=volley.characters, prompts=volley.prompts, replayed=volley.results)
        _inflict(move, changed(volley, wounds=tuple(wounds)))
        move.set(replayed=())

    def promise(self, move: WesternMove) -> object:
        return move.state.volley and move.state.volley.wounds


def land(move: WesternMove, bullets: Sequence[Bullet]) -> None:
    for bullet in bullets:
        if bullet.over == -1:
            near_miss(move, move.character(bullet.at.id))
    hits = [bullet for bullet in bullets if bullet.over >= 0]
    if not move.state.house.shots_wound:
        for hit in hits:
            move.ask(Hit(id=move.new_id(), who=hit.at, by=hit.by))
    elif hits:
        wounds = tuple(Injury(hit.at, hit.by, wound_for(hit.over)) for hit in hits)
        _inflict(move, Volley(move.new_id(), wounds, move.characters, move.state.prompts))


def wound_for(over: int) -> Harm:
    return next(level for level, least in MARGINS.items() if over >= least)


def watch_volley(move: WesternMove) -> None:
    """Any later change of the sheets or of what is asked may have depended on the wounds."""
    before, now = move.table.state, move.state
    if not now.volley or now.volley != before.volley:
        return
    moved_on = (now.characters, now.prompts, now.beat) != (before.characters, before.prompts, before.beat)
    # The sheets inside a file's volley have not been checked.
    if moved_on or any(isinstance(event, Imported) for event in move.events):
        move.set(volley=None)


def _inflict(move: WesternMove, volley: Volley) -> None:
    told = len(move.events)
    for wound in volley.wounds:
        victim = move.character(wound.who.id)
        if wound.harm and victim.here:
            harm(move, victim, wound.harm, wound.by, ())
    tests = (event for event in move.events[told:] if isinstance(event, Tested | TestSkipped))
    results = (*volley.results, *(Result(test.who.id, test.why, test.passed) for test in tests))
    move.set(volley=changed(volley, results=results))
