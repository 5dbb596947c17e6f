"""What a script's keyed lines do to a table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from rules.core.data import changed
from rules.core.events import GM, TABLE, Event
from rules.core.fights import AddFoes
from rules.core.limits import look
from rules.core.move import AnyMove
from rules.core.refusal import Refusal, Refused, refuse
from rules.core.rolls import GiveRolled
from rules.core.script import DEALS, Deadline, Happening, Hardship, Progress
from rules.core.story.belongings import GiveItem, SpendItem
from rules.core.story.clocks import MoveClock, StartClock
from rules.core.story.people import RecordPerson
from rules.core.things import PARTY

# Past this many events in one move, the rest of a passage's effects are left out.
_MOST_EVENTS = 200
# The table is as the line would have it already.
_NEEDLESS = ("no_change", "clock_full", "clock_empty")


class DeadlineSet(Event):
    clock: str


class Skipped(Event):
    """A line of the script could not be carried out."""

    name: str
    why: Refusal


def befall(move: AnyMove, happenings: Sequence[Happening], bearers: Sequence[int]) -> None:
    was: Progress = move.state.progress
    # What is bought can be bought again, and what is found is found once.
    bought = any(one.kind == "cost" for one in happenings)
    found = [one for one in happenings if one.kind == "loot" and not bought]
    looted = dict.fromkeys((*was.looted, *((was.scene, one.line) for one in found)))
    move.set(progress=changed(was, looted=tuple(looted)))
    for one in happenings:
        # A deal is paid for by one hero, as its way is taken.
        if one.kind in DEALS:
            continue
        if one in found and (was.scene, one.line) in was.looted:
            continue
        if len(move.events) > _MOST_EVENTS:
            skip(move, one.name, Refusal("too_much_at_once"))
            break
        if one.kind in get_args(Hardship):
            # A hero who has left, or has nothing to lose, is passed over.
            for command in move.game.stage.hardship(one.kind, one.amount, bearers) if bearers else ():
                try_to(move, command.play)
        elif (why := try_to(move, partial(_happen, one))) and why.reason not in _NEEDLESS:
            skip(move, one.name or ", ".join(foe.name for foe in one.opponents[:3]), why)


def try_to(move: AnyMove, play: Callable[[AnyMove], None]) -> Refusal | None:
    """A script cannot foresee everything, and what no longer applies must not hold up the story."""
    state, told = move.state, len(move.events)
    try:
        play(move)
    except Refused as refused:
        move.state, move.events = state, move.events[:told]
        return refused.refusal
    return None


def skip(move: AnyMove, name: str, why: Refusal) -> None:
    move.tell(Skipped(TABLE if move.table.narrated else GM, name, why))


def _happen(one: Happening, move: AnyMove) -> None:
    match one.kind:
        case "clock":
            _wind(one, move)
        case "tick":
            clock = move.story.clocks.named(one.name) or refuse("clock_not_started")
            MoveClock(clock.id, one.amount).play(move)
        case "loot" if one.text:
            GiveRolled(PARTY, one.name, one.text).play(move)
        case "loot":
            GiveItem(PARTY, one.name, one.amount).play(move)
        case "cost":
            SpendItem(PARTY, one.name, one.amount).play(move)
        case "person" if is_gms(one, move):
            refuse("person_is_gms")
        case "person":
            RecordPerson(one.name, one.text or None, one.secret or None).play(move)
        case "field":
            move.game.stage.lay_out(one.places).play(move)
        case "enemies":
            AddFoes(one.opponents).play(move)


def _wind(clock: Happening, move: AnyMove) -> None:
    if not move.story.clocks.named(clock.name):
        StartClock(clock.name, clock.amount).play(move)
    if clock.text:
        progress: Progress = move.state.progress
        others = (one for one in progress.deadlines if one.clock != clock.name)
        move.set(progress=changed(progress, deadlines=(*others, Deadline(clock.name, clock.text))))
        # A GM says as much of it as they like.
        if move.table.narrated:
            move.tell(DeadlineSet(TABLE, clock.name))


def is_gms(person: Happening, move: AnyMove) -> bool:
    """A script may say more of its own people, but writes over nothing of the GM's."""
    if not (known := move.story.people.named(person.name)):
        return False
    people = (one for scene in move.table.prepared for one in scene.happenings() if one.kind == "person")
    written = {
        text for one in people if look(one.name) == look(known.name) for text in (one.text, one.secret)
    }
    replaced = {old for old, new in ((known.line, person.text), (known.secret, person.secret)) if old and new}
    return known.hidden or not replaced <= written
