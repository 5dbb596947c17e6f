"""Shots name their own wounds, and the GM may change one until a move depends on it."""

from collections.abc import Sequence

from rules.core import GM, TABLE, Command, Event, Frozen, Who, changed, refuse
from rules.core.roles import Imported
from rules.core.tracks import StressChanged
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
    # How far the test passed the target.
    over: int
    blow: bool = False
    bare_handed: bool = False

    @property
    def injury(self) -> Injury | None:
        if self.over < 0:
            return Injury(self.at, self.by, None, grazed=True) if self.over == -1 and not self.blow else None
        level = wound_for(self.over)
        return Injury(self.at, self.by, "knockout" if self.bare_handed and level == "critical" else level)


class Voided(Event):
    """What the GM was, or was to be, told in secret of the wounds as they first stood."""

    tests: tuple[tuple[Who, str], ...]
    strains: tuple[tuple[int, int, int], ...]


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
        wounds[self.wound] = changed(wound, harm=self.harm, grazed=False)
        move.tell(WoundChanged(TABLE, wound.who, wound.harm, self.harm))
        move.set(characters=volley.characters, prompts=volley.prompts, replayed=volley.results)
        _inflict(move, changed(volley, wounds=tuple(wounds)))
        unused = tuple((move.character(one.character).who, one.why) for one in move.state.replayed)
        if unused or volley.strains:
            move.tell(Voided(GM, unused, volley.strains))
        move.set(replayed=())

    def promise(self, move: WesternMove) -> object:
        return move.state.volley and move.state.volley.wounds


def land(move: WesternMove, bullets: Sequence[Bullet]) -> None:
    """In the order in which they were fired."""
    wounds = tuple(filter(None, (bullet.injury for bullet in bullets)))
    if move.state.house.shots_wound and any(wound.harm for wound in wounds):
        _inflict(move, Volley(move.new_id(), wounds, move.characters, move.state.prompts))
        return
    for wound in wounds:
        if wound.grazed:
            near_miss(move, move.character(wound.who.id), wound.by)
        else:
            move.ask(Hit(id=move.new_id(), who=wound.who, by=wound.by))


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
        if wound.grazed and victim.conscious:
            near_miss(move, victim, wound.by)
        elif wound.harm and victim.here:
            harm(move, victim, wound.harm, wound.by, ())
    tests = (event for event in move.events[told:] if isinstance(event, Tested | TestSkipped))
    results = (*volley.results, *(Result(test.who.id, test.why, test.passed) for test in tests))
    secrets = (e for e in move.events[told:] if isinstance(e, StressChanged) and e.to == GM)
    strains = tuple((change.who.id, change.was, change.now) for change in secrets)
    move.set(volley=changed(volley, results=results, strains=strains))
