"""Clocks: so many segments until something happens. A chase is two of them that race."""

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.things import LARGEST, MOST_CLOCKS, SMALLEST, Clock


class ClockStarted(Event):
    clock: Clock


class ChaseStarted(Event):
    first: Clock
    second: Clock


class ClockMoved(Event):
    clock: Clock
    by: int


class ClockFilled(Event):
    clock: Clock
    # The rival that it has beaten to the end.
    outran: str = ""


class ClockShown(Event):
    clock: Clock


class ClockHidden(Event):
    name: str


class ClockRemoved(Event):
    name: str


class StartClock(Command):
    name: str
    size: int
    secret: bool = False

    def play(self, move: AnyMove) -> None:
        clock = _add(move, self.name, self.size, self.secret)
        move.tell(ClockStarted(clock.to, clock))


class StartChase(Command):
    """The first clock is the party's: a check that stakes the chase moves it on a success."""

    first: str
    second: str
    size: int
    secret: bool = False

    def play(self, move: AnyMove) -> None:
        first, second = (_add(move, name, self.size, self.secret) for name in (self.first, self.second))
        first, second = changed(first, rival=second.id), changed(second, rival=first.id)
        move.set_story(clocks=move.story.clocks.put(first).put(second))
        move.tell(ChaseStarted(first.to, first, second))


class MoveClock(Command):
    clock: int
    by: int = 1

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        clock = move.story.clocks.get(self.clock)
        if not tick(move, clock, within(self.by, -LARGEST, LARGEST)):
            refuse("clock_full" if self.by > 0 else "clock_empty" if self.by else "no_change")


class SetClockSecret(Command):
    clock: int
    secret: bool

    def play(self, move: AnyMove) -> None:
        for clock in _with_rival(move, self.clock):
            if clock.secret == self.secret:
                refuse("no_change")
            now = _put(move, changed(clock, secret=self.secret))
            move.tell(ClockHidden(TABLE, now.name) if now.secret else ClockShown(TABLE, now))


class RemoveClock(Command):
    clock: int

    def play(self, move: AnyMove) -> None:
        for clock in _with_rival(move, self.clock):
            move.set_story(clocks=move.story.clocks.without(clock))
            move.tell(ClockRemoved(clock.to, clock.name))


def tick(move: AnyMove, clock: Clock, by: int) -> int:
    """Returns how far it has moved: it stops at either end."""
    now = _put(move, changed(clock, filled=min(max(clock.filled + by, 0), clock.size)))
    moved = now.filled - clock.filled
    if moved and now.full:
        rival = move.story.clocks.find(clock.rival)
        move.tell(ClockFilled(now.to, now, rival.name if rival and not rival.full else ""))
    elif moved:
        move.tell(ClockMoved(now.to, now, moved))
    return moved


def _add(move: AnyMove, name: str, size: int, secret: bool) -> Clock:
    move.gm_only()
    name = limits.name(name)
    if move.story.clocks.named(name):
        refuse("clock_exists", name=name)
    if not SMALLEST <= size <= LARGEST:
        refuse("clock_size", low=SMALLEST, high=LARGEST)
    if len(move.story.clocks.all) >= MOST_CLOCKS:
        refuse("too_many_clocks", limit=MOST_CLOCKS)
    return _put(move, Clock(move.new_id(), name, size, secret=secret))


def _put(move: AnyMove, clock: Clock) -> Clock:
    move.set_story(clocks=move.story.clocks.put(clock))
    return clock


def _with_rival(move: AnyMove, clock: int) -> list[Clock]:
    move.gm_only()
    pair = (clock, move.story.clocks.get(clock).rival)
    return [one for one in move.story.clocks.all if one.id in pair]
