"""What a chat sends next, and when. Pure; times are in milliseconds, and 0 is long ago.

A group's writes are spent with foresight. It may always have a result one gap after the last one, and a
board a longer gap after the last one. Any other write goes only if the limit still has room for all of those.
"""

import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.storage.mailbox import Mail
from bot.storage.outbox import EXTRA, Budget, Queue

# late: results that the last message had no room for. aside: a panel while results wait.
Want = Literal["result", "late", "panel", "aside", "board", "tidying"]

_RESULT, _BOARD = "r", "b"
# The promise that a write keeps.
KINDS: dict[Want, str] = {"result": _RESULT, "late": _RESULT, "panel": _RESULT, "board": _BOARD}
_EXISTING_PANEL = re.compile(r"\d:[1-9]\d*$")


class Choice(NamedTuple):
    queue: Queue
    key: str
    # The kind of write to count for it, if any.
    kind: str = ""
    urgent: bool = True
    # No second write can follow this one soon.
    pressed: bool = False


def choose(chat: int, mail: Mail, budget: Budget) -> Choice | float:
    """What to send now, or the time to look again."""
    if mail.not_before > mail.time:
        return mail.not_before
    wants, group, soonest = list(_wants(mail)), chat < 0, math.inf
    for queue, key, _ in wants:
        if queue == "panels" and not (budget.window_ms and mail.panels_count):
            # A card that came after a new panel would push it off the screen. It goes first if it can go now.
            card = None if _EXISTING_PANEL.search(key) else _result_now(chat, mail, budget)
            return card or Choice(queue, key)
    if not budget.window_ms:
        return Choice(wants[0][0], wants[0][1])
    pace = Pace(budget, mail.writes, mail.time)
    for queue, key, want in wants:
        if (allowed := pace.allowed(want, group=group)) > mail.time:
            soonest = min(soonest, allowed)
            continue
        urgent = want not in ("board", "tidying")
        if (turn := _turn(mail, budget, urgent)) > mail.time:
            return min(soonest, turn)
        pressed = group and queue == "outbox" and (bool(mail.turn) or pace.is_pressed())
        return Choice(queue, key, KINDS.get(want, EXTRA), urgent, pressed)
    return soonest


def _result_now(chat: int, mail: Mail, budget: Budget) -> Choice | None:
    if not mail.has_results:
        return None
    choice = choose(chat, mail._replace(keyed={**mail.keyed, "panels": {}}), budget)
    return choice if isinstance(choice, Choice) and choice.queue == "outbox" else None


def _wants(mail: Mail) -> Iterator[tuple[Queue, str, Want]]:
    """The most urgent first."""
    panels, edits, later = mail.keyed["panels"], mail.keyed["edits"], mail.keyed["later"]
    panel: Want = "aside" if mail.has_results else "panel"
    if mail.has_results:
        yield "outbox", "", "late" if mail.late else "result"
    if panels:
        # Those that exist go first: a new one may get a deleted one's id, and a crash repeats deletions.
        yield "panels", next(filter(_EXISTING_PANEL.search, panels), next(iter(panels))), panel
    if edits:
        yield "edits", next(iter(edits)), panel
    if board := next((key for key in later if key.startswith("board:")), ""):
        yield "later", board, "board"
    elif not (mail.has_results or panels or edits):
        yield "later", min(later, key=lambda key: key.startswith("react:")), "tidying"


def _turn(mail: Mail, budget: Budget, urgent: bool) -> float:
    """When it is worth asking the whole bot's budget, which Redis alone can grant."""
    if not budget.turn_ms:
        return 0
    if urgent:
        return mail.turn
    return mail.time + 1000 if mail.line_ends > mail.time - 3 * budget.turn_ms else 0


class Pace(NamedTuple):
    budget: Budget
    # The chat's last writes, newest first.
    log: list[tuple[str, int]]
    now: int

    def allowed(self, want: Want, *, group: bool) -> int:
        budget = self.budget
        soonest = self._fewer_than(budget.burst, budget.burst_window_ms)
        lull = self._fewer_than(1, budget.burst_window_ms)
        if not group:
            return lull if want in ("board", "tidying") else soonest
        soonest = max(soonest, self._fewer_than(budget.writes, budget.window_ms))
        if want == "aside":
            return max(soonest, self._affordable(1))
        if want in ("board", "tidying"):
            spare = max(lull, self._fewer_than(budget.spare, budget.window_ms), self._affordable(3))
            if want == "board":
                spare = min(spare, self._promised(_BOARD, budget.board_gap_ms))
            return max(soonest, spare)
        if (promised := self._promised(_RESULT, budget.gap_ms)) <= self.now:
            return soonest
        # A fresh result waits for company, and leaves some slack to those that cannot be merged.
        busy = self._fewer_than(budget.spare // 2, budget.window_ms) > self.now
        margin = 0 if want == "panel" else 3 if want == "result" and busy else 1
        return max(soonest, min(promised, self._affordable(margin)))

    def is_pressed(self) -> bool:
        """Whether a group's next write must carry every waiting result, as no other could follow in time."""
        second = self._fewer_than(self.budget.burst - 1, self.budget.burst_window_ms)
        return max(second, self._affordable(1)) > self.now

    def _fewer_than(self, most: int, window: int) -> int:
        return self.log[most - 1][1] + window if 0 < most <= len(self.log) else 0

    def _promised(self, kind: str, gap: int) -> int:
        return next((time + gap for written, time in self.log if written == kind), 0)

    def _affordable(self, margin: int) -> int:
        """When one more write leaves room for every promised one, and for `margin` others.

        It may be too early, if a board has fallen due by then.
        """
        budget = self.budget
        board = max(self._promised(_BOARD, budget.board_gap_ms) - self.now, 0)
        promised = sorted(
            due
            for n in range(budget.writes)
            for due in (board + n * budget.board_gap_ms, (n + 1) * budget.gap_ms)
        )
        # Each past write must have left the window before the promised one that needs its place.
        places = range(budget.writes - margin - 2, -len(self.log) - margin - 2, -1)
        ends = (
            time + budget.window_ms - (promised[place] if place >= 0 else 0)
            for place, (_, time) in zip(places, self.log, strict=False)
        )
        return max(ends, default=0)
