"""What follows a move at a table with an adventure. With no GM, that is all that a GM would do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import cast

from rules.core.adventure import steps
from rules.core.adventure.effects import skip, try_to
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import GM, Event
from rules.core.fights import FightEnded
from rules.core.move import AnyMove
from rules.core.script import Progress
from rules.core.table import NARRATOR

# After so many steps, events or scenes in one move the narrator waits for a tap, whatever a script does.
_MOST_STEPS, _MOST_EVENTS, _MOST_SCENES = 60, 100, 4


class TrialSettled(Event):
    success: bool


def follow_script(move: AnyMove, settle: Callable[[AnyMove], None]) -> None:
    if not move.state.progress:
        return
    _watch(move, move.events)
    if not move.table.narrated or move.state.progress.paused:
        return
    with as_gm(move):
        for made in count():
            if not (step := _next_step(move)):
                break
            told = len(move.events)
            scenes = sum(isinstance(event, steps.SceneReached) for event in move.events)
            if made >= _MOST_STEPS or told >= _MOST_EVENTS or scenes >= _MOST_SCENES:
                steps.advance(move, paused=True)
                break
            if try_to(move, step):
                break
            settle(move)
            _watch(move, move.events[told:])


@contextmanager
def as_gm(move: AnyMove) -> Iterator[None]:
    """What a script does is done in the table's sight, wherever the GM has tapped."""
    was = move.actor, move.by_gm, move.secret
    move.actor, move.by_gm, move.secret = NARRATOR if move.table.narrated else move.actor, True, False
    try:
        yield
    finally:
        move.actor, move.by_gm, move.secret = was


def _next_step(move: AnyMove) -> Callable[[AnyMove], None] | None:
    if routine := move.game.stage.routine(move.state) or move.game.routine(move.state):
        return cast(Command, routine).play
    progress: Progress = move.state.progress
    if progress.over or not steps.is_quiet(move):
        return None
    if not any(character.player and character.presence != "gone" for character in move.characters):
        return partial(steps.end, ending="bad")
    if underway := progress.underway:
        return partial(steps.follow_outcome, success=bool(underway.success)) if underway.begun else _begin
    if not (scene := steps.destination(move)):
        return None
    # A scene comes round twice with no word from the players only if nothing that they do can matter.
    rounds = sum(
        isinstance(event, steps.SceneReached) and event.title == scene.title for event in move.events
    )
    return partial(steps.end, ending="bad") if rounds > 1 else partial(steps.enter, scene=scene)


def _begin(move: AnyMove) -> None:
    """A trial that nobody is left to face, or that cannot be set up, is failed."""
    if steps.heroes(move):
        if not (why := try_to(move, steps.begin_trial)):
            return
        skip(move, move.state.scene.title, why)
    steps.follow_outcome(move, success=False)


def _watch(move: AnyMove, events: Sequence[Event]) -> None:
    """Notes how the trial is going. A check that several make succeeds if at least half of them do."""
    progress: Progress = move.state.progress
    if not (was := progress.underway) or not was.begun:
        return
    scores, success = dict(was.scores), was.success
    if was.check:
        rolled = (event.score for event in events)
        scores |= {score.who.id: score.success for score in rolled if score and score.check == was.check}
        if scores and all(prompt.id != was.check for prompt in move.state.prompts):
            success = 2 * sum(scores.values()) >= len(scores)
    elif move.state.fight:
        success = None
    elif success is None:
        success = any(isinstance(event, FightEnded) and event.won for event in events)
    move.set(progress=changed(progress, underway=changed(was, scores=scores, success=success)))
    if success not in (None, was.success) and not move.table.narrated:
        move.tell(TrialSettled(GM, bool(success)))
