"""The steps of a script, which a GM takes by tapping and the narrator by itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules.core.adventure.script import (
    OPENING,
    Deadline,
    Ending,
    Happening,
    Passage,
    Progress,
    Script,
    ScriptScene,
    Trial,
    Underway,
    Way,
)
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import Refused, refuse
from rules.core.scenes import OpenScene, Unsealed, reseal
from rules.core.story.belongings import PARTY, GiveItem, SpendItem
from rules.core.story.clocks import MoveClock, StartClock
from rules.core.story.people import RecordPerson
from rules.core.table import AnyTable, Character

# A party of this size meets a fight as it is written. A lone hero makes it up with the companion.
_SMALLEST_PARTY = 2


class SceneReached(Event):
    title: str


class ReadAloud(Event):
    text: str


class DeadlineSet(Event):
    clock: str


class AdventureEnded(Event):
    title: str
    ending: Ending


def script_of(table: AnyTable) -> Script:
    return table.script or refuse("no_adventure")


def progress_of(move: AnyMove) -> Progress:
    progress: Progress | None = move.state.progress
    return progress or refuse("no_adventure")


def present_scene(move: AnyMove) -> ScriptScene:
    return script_of(move.table).scene(progress_of(move).scene) or refuse("settled")


def heroes(move: AnyMove) -> list[Character]:
    return [character for character in move.characters if character.player and character.here]


def is_quiet(move: AnyMove) -> bool:
    return not move.state.prompts and move.game.to_act(move.state) is None


def lacking(move: AnyMove, way: Way) -> list[Happening]:
    return [need for need in way.needs if move.story.belongings.count(PARTY, need.name) < need.amount]


def open_choices(move: AnyMove) -> dict[int, Way]:
    scene, spent = present_scene(move), progress_of(move).spent
    listed = enumerate(scene.choices)
    return {n: way for n, way in listed if (scene.id, n) not in spent and not lacking(move, way)}


def enter(move: AnyMove, scene: ScriptScene, *, afresh: bool = False) -> None:
    """What happens in a scene happens once, however often the heroes come back to it."""
    was: Progress = move.state.progress or Progress(0, 0)
    _turn_the_page(move, scene.title)
    seen = tuple(dict.fromkeys((*was.seen, scene.id)))
    move.set(progress=Progress(scene.id, move.new_id(), seen, was.spent, deadlines=was.deadlines))
    passage = scene.opening.passage
    read_out(move, changed(passage, happenings=()) if scene.id in was.seen and not afresh else passage, ())
    if scene.ending:
        end(move, scene.ending)
    elif scene.opening.trial and (scene.id, OPENING) not in was.spent and move.table.narrated:
        advance(move, underway=Underway(OPENING))


def take(move: AnyMove, index: int, chosen: Sequence[int]) -> None:
    """`chosen` are those who roll, if there is a check and it is not for everyone."""
    way = present_scene(move).way(index) or refuse("settled")
    advance(move, underway=Underway(index, tuple(chosen)) if way.trial else None, leaving="")
    if index != OPENING:
        read_out(move, way.passage, ())
    if not way.trial:
        _spend(move, index, stays=not way.passage.to)


def begin_trial(move: AnyMove) -> None:
    underway, way, trial = _trial(move)
    if trial.opponents:
        more = max(len(heroes(move)) - _SMALLEST_PARTY, 0)
        move.game.stage.muster((*trial.opponents, *trial.reinforcements * more)).play(move)
        move.game.stage.start_fight(move)
        advance(move, underway=Underway(underway.way, begun=True))
    else:
        everyone = tuple(hero.id for hero in heroes(move)) if move.table.narrated else ()
        rollers = everyone if trial.everyone else underway.heroes or everyone
        purpose = way.label[:1].lower() + way.label[1:] if way.label[1:2].islower() else way.label
        check = move.game.call_check(move, Call(rollers, trial.skill, trial.difficulty, purpose))
        advance(move, underway=Underway(underway.way, rollers, begun=True, check=check))
    read_out(move, trial.onset, ())


def follow_outcome(move: AnyMove, success: bool) -> None:
    underway, _, trial = _trial(move)
    passage = trial.success if success else trial.failure
    # In a check that several have made, only those who failed pay for the failure.
    bearers = [hero for hero, passed in underway.scores.items() if success or not passed]
    advance(move, underway=None)
    read_out(move, passage, bearers or underway.heroes)
    _spend(move, underway.way, stays=not passage.to)


def destination(move: AnyMove) -> str:
    """A clock that has run out takes the story its own way, unless that was about to end."""
    progress = progress_of(move)
    meant = script_of(move.table).titled(progress.leaving)
    due = _due(move)
    return due[0].to if due and not (meant and meant.ending) else progress.leaving


def go_on(move: AnyMove) -> None:
    scene = script_of(move.table).titled(destination(move)) or refuse("settled")
    sprung = _due(move)[:1]
    advance(move, deadlines=tuple(one for one in progress_of(move).deadlines if one not in sprung))
    enter(move, scene)


def end(move: AnyMove, ending: Ending) -> None:
    advance(move, over=True, underway=None, leaving="", deadlines=())
    if move.table.narrated:
        move.tell(Unsealed(TABLE, move.table.seal.seed, move.table.seal.used))
        reseal(move)
    move.tell(AdventureEnded(TABLE, script_of(move.table).title, ending))


def read_out(move: AnyMove, passage: Passage, bearers: Sequence[int]) -> None:
    """With no bearers, what happens happens to every hero."""
    if passage.text:
        move.tell(ReadAloud(TABLE, passage.text))
    for happening in passage.happenings:
        for play in _plays(move, happening, bearers or [hero.id for hero in heroes(move)]):
            attempt(move, play)
    if passage.to:
        advance(move, leaving=passage.to)


def attempt(move: AnyMove, play: Callable[[AnyMove], None]) -> bool:
    """A script cannot foresee everything, and what no longer applies must not hold up the story."""
    state, told = move.state, len(move.events)
    try:
        play(move)
    except Refused:
        move.state, move.events = state, move.events[:told]
        return False
    return True


def advance(move: AnyMove, **fields: Any) -> None:
    move.set(progress=changed(progress_of(move), beat=move.new_id(), **fields))


def _plays(move: AnyMove, one: Happening, bearers: Sequence[int]) -> list[Callable[[AnyMove], None]]:
    match one.kind:
        case "clock":
            return [partial(_wind, one)]
        case "tick":
            clock = move.story.clocks.named(one.name)
            return [MoveClock(clock.id, one.amount).play] if clock else []
        case "loot":
            return [GiveItem(PARTY, one.name, one.amount).play]
        case "cost":
            return [SpendItem(PARTY, one.name, one.amount).play]
        case "person":
            return [RecordPerson(one.name, one.text or None).play]
        case "enemies":
            return [lambda move: move.game.stage.muster(one.opponents).play(move)]
    return (
        [command.play for command in move.game.stage.hardship(one.kind, one.amount, bearers)]
        if bearers
        else []
    )


def _wind(clock: Happening, move: AnyMove) -> None:
    if not move.story.clocks.named(clock.name):
        StartClock(clock.name, clock.amount).play(move)
    if clock.text:
        others = (one for one in progress_of(move).deadlines if one.clock != clock.name)
        advance(move, deadlines=(*others, Deadline(clock.name, clock.text)))
        # A GM says as much of it as they like.
        if move.table.narrated:
            move.tell(DeadlineSet(TABLE, clock.name))


def _due(move: AnyMove) -> list[Deadline]:
    clocks = move.story.clocks
    return [one for one in progress_of(move).deadlines if (clock := clocks.named(one.clock)) and clock.full]


def _spend(move: AnyMove, index: int, *, stays: bool) -> None:
    progress = progress_of(move)
    if stays and (progress.scene, index) not in progress.spent:
        advance(move, spent=(*progress.spent, (progress.scene, index)))


def _trial(move: AnyMove) -> tuple[Underway, Way, Trial]:
    underway = progress_of(move).underway or refuse("settled")
    way = present_scene(move).way(underway.way) or refuse("settled")
    return underway, way, way.trial or refuse("settled")


def _turn_the_page(move: AnyMove, title: str) -> None:
    """With no GM the whole adventure has one seal and one chronicle, as its scenes last a minute or two."""
    if not move.table.narrated:
        OpenScene(title).play(move)
        return
    move.game.close_scene(move)
    for character in move.characters:
        if character.presence == "out":
            move.update(character.id, presence="here", stepped_out=False)
    move.set(scene=changed(move.state.scene, title=title))
    move.tell(SceneReached(TABLE, title))
