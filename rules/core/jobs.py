"""A job drawn from the random tables. It is a chase: the party's clock against its trouble's."""

from collections.abc import Callable

from rules.core import limits
from rules.core.adventure.effects import try_to
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event
from rules.core.fights import FightEnded
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.story.clocks import ClockFilled, StartChase, tick
from rules.core.story.lives import GrantGrowth
from rules.core.things import Job

SEGMENTS = 4
# A fight moves a clock as far as so many checks do.
FIGHT = 2


class JobTaken(Event):
    job: Job


class JobEnded(Event):
    task: str
    # None: it was given up.
    success: bool | None = None


def take_job(draw: Callable[[AnyMove], Job], clocks: tuple[str, str], move: AnyMove) -> None:
    """The caller has the words: those of the tables, and the names of the two clocks."""
    move.gm_only()
    if move.story.job.clock:
        refuse("job_first")
    taken = [clock.name for clock in move.story.clocks.all]
    ours, theirs = (limits.distinct(name, taken) for name in clocks)
    told = len(move.events)
    StartChase(ours, theirs, SEGMENTS).play(move)
    # The job tells of its own clocks.
    del move.events[told:]
    job = changed(draw(move), clock=move.story.clocks.all[-2].id)
    move.set_story(job=job)
    move.tell(JobTaken(TABLE, job))


class DropJob(Command):
    clock: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if not self.clock or move.story.job.clock != self.clock:
            refuse("settled")
        _end(move, None)


def follow_job(move: AnyMove) -> None:
    """In open play every check and fight moves a clock. Elsewhere the GM stakes them, as on any chase."""
    if not (job := move.story.job).clock:
        return
    for event in list(move.events) if move.table.open_play else ():
        fought = isinstance(event, FightEnded)
        success = event.won if isinstance(event, FightEnded) else None
        if not (fought or move.table.state.fight):
            success = move.game.stage.deed_done(event)
        ours = move.story.clocks.find(job.clock)
        if (
            ours
            and success is not None
            and (clock := ours if success else move.story.clocks.find(ours.rival))
        ):
            tick(move, clock, FIGHT if fought else 1)
    ours = move.story.clocks.find(job.clock)
    theirs = ours and move.story.clocks.find(ours.rival)
    if not (ours and theirs):
        _end(move, None)
    elif ours.full or theirs.full:
        # The job's end is told in its own words, and not as a chase's.
        move.events = [
            one for one in move.events if not (isinstance(one, ClockFilled) and one.clock in (ours, theirs))
        ]
        _end(move, ours.full)


def _end(move: AnyMove, success: bool | None) -> None:
    job, clocks = move.story.job, move.story.clocks
    for clock in (one for one in clocks.all if job.clock in (one.id, one.rival)):
        move.set_story(clocks=move.story.clocks.without(clock))
    move.set_story(job=Job())
    move.tell(JobEnded(TABLE, job.task.partition(": ")[0], success))
    if success and move.table.open_play:
        try_to(move, GrantGrowth().play)
