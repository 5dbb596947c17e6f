"""What later moves make of earlier ones: posts corrected, deeds thought better of, rolls amended."""

from collections.abc import Sequence

from rules.core import Event, changed, limits
from rules.core.adventure.playing import WayChosen
from rules.core.checks import CheckCalled
from rules.core.scenes import SceneOpened
from rules.core.story.declarations import (
    DeclarationWithdrawn,
    Declared,
    Narrated,
    Retold,
    RollAllowed,
    RollWaived,
)
from rules.core.tracks import StressChanged

# The words that a post may have around its deed and still be nothing else: «ну я стреляю».
_AROUND_A_DEED = 2


class Revisions:
    """It is shown every move, and can then tell each as it stands."""

    def __init__(self) -> None:
        self._retold: dict[int, tuple[int, Retold]] = {}
        # By a roll's id, the move that has its last version.
        self._rolls: dict[int, int] = {}
        # By character, the move of a declaration that nothing has come of yet, and of their last one.
        self._open: dict[int, int] = {}
        self._last: dict[int, int] = {}
        self._void: set[int] = set()

    def note(self, number: int, events: Sequence[Event], *, undone: bool = False) -> None:
        """For `retold` alone the moves may come in any order."""
        for event in events:
            if isinstance(event, Retold) and number >= self._retold.get(event.move, (0,))[0]:
                self._retold[event.move] = number, event
            elif not undone:
                self._follow(number, event)

    def retold(self, number: int, told: Narrated) -> Narrated | None:
        if number not in self._retold:
            return told
        _, now = self._retold[number]
        return changed(told, text=now.text, speaker=now.speaker) if now.text else None

    def corrected(self, number: int, events: Sequence[Event]) -> list[Event]:
        """Every event, with the posts as their authors have left them."""
        now = (self.retold(number, e) if isinstance(e, Narrated) else e for e in events)
        return [event for event in now if event and not isinstance(event, Retold)]

    def happened(self, number: int, events: Sequence[Event], *, undone: bool = False) -> list[Event]:
        """Only what belongs to the story."""
        told = next((event for event in events if isinstance(event, Narrated)), None)
        deed = next((event for event in events if isinstance(event, Declared)), None)
        now = self.corrected(number, events)
        if told and deed:
            void = (undone or number in self._void) and _size(told.text) <= _size(deed.text) + _AROUND_A_DEED
            return [e for e in now if (not void if isinstance(e, Narrated) else e is not deed and not undone)]
        if undone or number in self._void:
            return []
        if old := [e for e in now if e.amendable and self._rolls.get(e.amendable, number) != number]:
            # The amendment tells anew what became of the target.
            targets = {getattr(roll, "target", None) for roll in old} - {None}
            after = now[now.index(old[0]) :]
            gone = [
                e
                for e in after
                if e in old or (getattr(e, "who", None) in targets and not isinstance(e, StressChanged))
            ]
            return [event for event in now if event not in gone]
        return now

    def _follow(self, number: int, event: Event) -> None:
        if event.amendable:
            self._rolls[event.amendable] = number
        if isinstance(event, Declared):
            if event.who.id in self._open:
                self._void.add(self._open.pop(event.who.id))
            self._last[event.who.id] = number
            if event.refused or not event.told:
                self._open[event.who.id] = number
            if event.refused:
                self._void.add(number)
        elif isinstance(event, DeclarationWithdrawn):
            self._void.add(self._last.get(event.who.id, number))
        elif isinstance(event, SceneOpened | WayChosen) or (
            isinstance(event, Narrated) and not event.speaker
        ):
            # The story has gone on from what was declared, with no roll.
            self._open.clear()
        elif isinstance(event, CheckCalled):
            for who in event.who:
                self._void.discard(self._open.pop(who.id, -1))
        elif not isinstance(event, RollAllowed):
            for doer in ("who", "ally"):
                declared = self._open.pop(getattr(getattr(event, doer, None), "id", 0), -1)
                if event.revealable or isinstance(event, RollWaived):
                    self._void.discard(declared)


def _size(text: str) -> int:
    return len(limits.look(text).split())
