"""A GM's moves through a script. Nothing here binds them: any scene can be opened, and any outcome chosen."""

from rules.core.adventure import steps
from rules.core.adventure.narrator import as_gm
from rules.core.move import AnyMove, Command
from rules.core.refusal import refuse


class OpenScripted(Command):
    scene: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        with as_gm(move):
            steps.enter(move, steps.script_of(move.table).scene(self.scene) or refuse("settled"), afresh=True)


class LeadWay(Command):
    """Calls the way's check, starts its fight, or goes where it leads. With no hero, a check is for all."""

    beat: int
    way: int
    hero: int = 0

    def play(self, move: AnyMove) -> None:
        _at_beat(move, self.beat)
        with as_gm(move):
            steps.take(move, self.way, (self.hero,) if self.hero else ())
            if steps.progress_of(move).underway:
                steps.begin_trial(move)
            else:
                _go_on_if_quiet(move)


class FollowOutcome(Command):
    beat: int
    success: bool

    def play(self, move: AnyMove) -> None:
        _at_beat(move, self.beat)
        with as_gm(move):
            steps.follow_outcome(move, self.success)
            _go_on_if_quiet(move)


class LeadOn(Command):
    beat: int

    def play(self, move: AnyMove) -> None:
        _at_beat(move, self.beat)
        with as_gm(move):
            steps.go_on(move)


def _at_beat(move: AnyMove, beat: int) -> None:
    move.gm_only()
    if steps.progress_of(move).beat != beat:
        refuse("story_moved_on")


def _go_on_if_quiet(move: AnyMove) -> None:
    """A new scene would cut short a wound that is still to be answered."""
    if steps.is_quiet(move) and steps.destination(move):
        steps.go_on(move)
