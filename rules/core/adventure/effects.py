"""What a script's keyed lines do to a table."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.data import changed
from rules.core.events import GM, TABLE, Event
from rules.core.fights import AddFoes
from rules.core.limits import look
from rules.core.move import AnyMove
from rules.core.refusal import Refusal, Refused, refuse
from rules.core.rolls import GiveRolled
from rules.core.script import Deadline, Happening, Progress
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
    found = (
        []
        if any(one.kind == "cost" for one in happenings)
        else [one for one in happenings if one.kind == "loot"]
    )
    move.set(
        progress=changed(
            was, looted=tuple(dict.fromkeys((*was.looted, *((was.scene, one.line) for one in found))))
        )
    )
    for one in happenings:
        if one in found and (was.scene, one.line) in was.looted:
            continue
        if len(move.events) > _MOST_EVENTS:
            skip(move, one.name, Refusal("too_much_at_once"))
            break
        if play := _play(one):
            if (why := try_to(move, play)) and why.reason not in _NEEDLESS:
                skip(move, one.name or ", ".join(foe.name for foe in one.opponents[:3]), why)
        else:
            # A hero who has left, or has nothing to lose, is passed over.
            for command in move.game.stage.hardship(one.kind, one.amount, bearers) if bearers else ():
                try_to(move, command.play)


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


def _play(one: Happening) -> Callable[[AnyMove], None] | None:
    match one.kind:
        case "clock":
            return partial(_wind, one)
        case "tick":
            return partial(_tick, one)
        case "loot":
            return (
                GiveRolled(PARTY, one.name, one.text) if one.text else GiveItem(PARTY, one.name, one.amount)
            ).play
        case "cost":
            return SpendItem(PARTY, one.name, one.amount).play
        case "person":
            return partial(_meet, one)
        case "enemies":
            return AddFoes(one.opponents).play
    return None


def _tick(tick: Happening, move: AnyMove) -> None:
    clock = move.story.clocks.named(tick.name) or refuse("clock_not_started")
    MoveClock(clock.id, tick.amount).play(move)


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
    if known := move.story.people.named(person.name):
        scenes = move.table.script.scenes if move.table.script else ()
        own = [one for scene in scenes for one in scene.happenings() if one.kind == "person"]
        written = {
            "",
            *(text for one in own if look(one.name) == look(known.name) for text in (one.text, one.secret)),
        }
        replaced = {old for old, new in ((known.line, person.text), (known.secret, person.secret)) if new}
        return known.hidden or not replaced <= written
    return False


def _meet(person: Happening, move: AnyMove) -> None:
    if is_gms(person, move):
        refuse("person_is_gms")
    RecordPerson(person.name, person.text or None, person.secret or None).play(move)
