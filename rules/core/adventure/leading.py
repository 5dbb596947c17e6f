"""A GM's moves through a script. Any scene can be opened and any outcome chosen, but none is read unseen."""

from rules.core.adventure import steps
from rules.core.adventure.narrator import as_gm
from rules.core.adventure.writing import leads
from rules.core.command import Command
from rules.core.events import TABLE
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.script import mark_of, paragraphs


class OpenScripted(Command):
    scene: int
    edition: int = 0
    # On a card, which must not open a scene once the story has gone elsewhere.
    beat: int = 0

    def play(self, move: AnyMove) -> None:
        _as_shown(move, self.edition, self.beat)
        with as_gm(move):
            steps.enter(move, steps.script_of(move.table).scene(self.scene) or refuse("settled"))


class LeadWay(Command):
    """Calls the way's check, starts its fight, or goes where it leads. With no hero, a check is for all."""

    beat: int
    way: int
    hero: int = 0
    edition: int = 0
    # The next scene, if the GM was shown it too.
    then: int = 0

    def play(self, move: AnyMove) -> None:
        leads(move)
        if steps.is_being_tried(move):
            refuse("trial_underway")
        _as_shown(move, self.edition, self.beat)
        progress, scene = steps.progress_of(move), steps.present_scene(move)
        way = scene.way(self.way) or refuse("settled")
        if progress.leaving or (scene.id, self.way) in progress.spent:
            refuse("story_moved_on")
        for need in steps.lacking(move, way.passage.happenings):
            refuse("cannot_pay", item=need.name, needs=need.amount, has=steps.held(move, need.name))
        with as_gm(move):
            steps.take(move, self.way, (self.hero,) if self.hero else ())
            if steps.progress_of(move).underway:
                steps.begin_trial(move)
            else:
                _go_on(move, self.then)


class FollowOutcome(Command):
    beat: int
    success: bool
    edition: int = 0
    then: int = 0

    def play(self, move: AnyMove) -> None:
        _as_shown(move, self.edition, self.beat)
        with as_gm(move):
            steps.follow_outcome(move, self.success)
            _go_on(move, self.then)


class ReadParagraph(Command):
    """One of the present scene's secrets, which the GM has chosen to tell after all."""

    beat: int
    mark: int
    edition: int = 0

    def play(self, move: AnyMove) -> None:
        _as_shown(move, self.edition, self.beat)
        found = (one for one in paragraphs(steps.present_scene(move).secret) if mark_of(one) == self.mark)
        move.tell(steps.ReadAloud(TABLE, (next(found, None) or refuse("settled")).strip()))


def _as_shown(move: AnyMove, edition: int, beat: int) -> None:
    leads(move)
    if steps.script_of(move.table).edition != edition:
        refuse("script_changed")
    if beat and steps.progress_of(move).beat != beat:
        refuse("story_moved_on")


def _go_on(move: AnyMove, shown: int) -> None:
    """Not past a wound that is still to be answered, nor where a full clock has sent the story instead."""
    scene = steps.destination(move)
    if scene and scene.id == shown and steps.is_quiet(move):
        steps.enter(move, scene)
