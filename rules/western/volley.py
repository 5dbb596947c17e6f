"""Shots name their own wounds, and the GM may change one until a move depends on it."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import structs

from rules.core import GM, TABLE, Command, Event, Frozen, Who, changed, refuse
from rules.core.history import Voided
from rules.core.roles import Imported
from rules.western.dice import Tested, TestedInSecret, TestSkipped
from rules.western.harm import harm, near_miss
from rules.western.prompts import Hit
from rules.western.state import Fighter, Harm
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


class TestsDropped(Event):
    """Those that the wounds brought as they first stood, and no longer do."""

    tests: tuple[tuple[Who, str], ...]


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
        anew = changed(volley, wounds=tuple(wounds), move=move.table.moves, events=())
        for injury in wounds:
            anew = _inflict(move, anew, injury)
        unused = [one for one in move.state.replayed if one.events]
        move.tell(Voided(GM, volley.move, volley.events))
        for result in unused:
            move.tell(Voided(GM, result.move, result.events))
        if unused:
            move.tell(TestsDropped(GM, tuple((move.character(one.character).who, one.why) for one in unused)))
        results = tuple(changed(one, events=()) if one in unused else one for one in anew.results)
        move.set(volley=changed(anew, results=results), replayed=())

    def promise(self, move: WesternMove) -> object:
        return move.state.volley and move.state.volley.wounds


def land(move: WesternMove, bullets: Iterable[Bullet]) -> None:
    """Each lands before the next is fired, so `bullets` may make its attacks as it is read."""
    volley: Volley | None = None
    landed = move.characters
    for bullet in chain(bullets, [None]):
        if volley:
            volley = changed(volley, characters=tuple(_carried(volley.characters, landed, move.characters)))
        if bullet and (wound := bullet.injury):
            if wound.harm and not move.state.house.shots_wound:
                move.ask(Hit(id=move.new_id(), who=wound.who, by=wound.by))
            elif wound.harm or volley:
                volley = volley or Volley(
                    move.new_id(), (), move.characters, move.state.prompts, move=move.table.moves
                )
                volley = _inflict(move, changed(volley, wounds=(*volley.wounds, wound)), wound)
            else:
                near_miss(move, move.character(wound.who.id), wound.by)
        landed = move.characters
    if volley:
        move.set(volley=volley)


def _carried(
    unhurt: Iterable[Fighter], before: Iterable[Fighter], after: Iterable[Fighter]
) -> Iterator[Fighter]:
    """What a later attack has done to the sheets, done to them as they would be with no wounds."""
    for sheet, was, now in zip(unhurt, before, after, strict=True):
        if was is not now:
            done = {key: value for key, value in structs.asdict(now).items() if value != getattr(was, key)}
            kept = (e for e in sheet.effects if e in now.effects or e not in was.effects)
            sheet = changed(
                sheet, **done | {"effects": (*kept, *(e for e in now.effects if e not in was.effects))}
            )
        yield sheet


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


def _inflict(move: WesternMove, volley: Volley, wound: Injury) -> Volley:
    """Returns the volley with a note of all that was told."""
    first, victim = len(move.events), move.character(wound.who.id)
    if wound.grazed and victim.conscious:
        near_miss(move, victim, wound.by)
    elif wound.harm and victim.here:
        harm(move, victim, wound.harm, wound.by, ())
    results, others = list(volley.results), list(volley.events)
    for n, event in enumerate(move.events[first:], first):
        if isinstance(event, Tested | TestSkipped):
            results.append(Result(event.who.id, event.why, event.passed, volley.move, (n,)))
        elif isinstance(event, TestedInSecret):
            results[-1] = changed(results[-1], events=(*results[-1].events, n))
        else:
            others.append(n)
    return changed(volley, results=tuple(results), events=tuple(others))
