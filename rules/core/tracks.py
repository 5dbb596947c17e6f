"""Stress: a track on a sheet, and the thresholds that a rise brings into play."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rules.core.command import Command
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within

MOST_AT_ONCE = 40


class StressChanged(Event):
    who: Who
    was: int
    now: int
    # "gm", or one of the game's own.
    cause: str = ""
    # An id, by which a later move can refer to this rise.
    rise: int = 0


class Threshold(NamedTuple):
    """Every rise that leaves a sheet where it `holds`, under the house rules, `brings` something.

    That is given the move, and the sheet as it was before the rise.
    """

    name: str
    holds: Callable[[Any, Any], bool]
    brings: Callable[[Any, Any], None]


class Track:
    bottom = 0
    top: int | None = None
    # The least top of a scene's chart.
    scale = 10
    thresholds: Sequence[Threshold] = ()
    # Players have a use for their own.
    spendable = False

    def bearer(self, sheet: Any) -> None:
        """Refuses one whose stress the GM cannot change now."""
        if sheet.presence == "gone" or sheet.claimable:
            refuse("not_in_scene", name=sheet.name)

    def level(self, sheet: Any) -> int:
        return int(sheet.stress)

    def after(self, sheet: Any, amount: int) -> int:
        now = max(self.level(sheet) + amount, self.bottom)
        return now if self.top is None else min(now, self.top)

    def shift(self, move: AnyMove, id: int, amount: int, cause: str = "", *, spared: str = "") -> None:
        """The threshold that is `spared` is left to the caller."""
        sheet = move.character(id)
        now = self.after(sheet, amount)
        if now != self.level(sheet) or cause == "gm":
            self.put(move, sheet, now, cause)
        self.follow(move, sheet, amount, spared)

    def follow(self, move: AnyMove, was: Any, amount: int, spared: str = "") -> None:
        """What a change by this amount brings into play."""
        for threshold in self.thresholds if self.after(was, amount) > self.level(was) else ():
            if threshold.name != spared and threshold.holds(move.character(was.id), move.state.house):
                threshold.brings(move, was)

    def put(self, move: AnyMove, sheet: Any, now: int, cause: str, rise: int = 0) -> None:
        """With no threshold."""
        move.update(sheet.id, stress=now)
        move.tell(StressChanged(move.game.fields.audience(sheet), sheet.who, sheet.stress, now, cause, rise))


class AddStress(Command):
    character: int
    amount: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        track: Track = move.game.stress or refuse("not_in_this_game")
        sheet = move.character(self.character)
        track.bearer(sheet)
        if not within(self.amount, -MOST_AT_ONCE, MOST_AT_ONCE):
            refuse("zero_stress_change")
        # Where the number is secret, a refusal would show on a card, as a missing button.
        if track.after(sheet, self.amount) == sheet.stress and move.game.fields.audience(sheet) == TABLE:
            refuse("no_stress" if self.amount < 0 else "no_change", name=sheet.name)
        move.game.fields.acknowledge(move, sheet, "stress")
        track.shift(move, sheet.id, self.amount, "gm")
