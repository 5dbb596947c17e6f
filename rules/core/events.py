"""What happened, and who may know."""

from collections.abc import Iterable
from typing import ClassVar, Final, Literal

from rules.core.data import Frozen

# The whole table, the GMs, or one player (and the GMs) by user id.
Audience = Literal["table", "gm"] | int
TABLE: Final = "table"
GM: Final = "gm"


class Who(Frozen, array_like=True):
    """A character as it was called at the time, so that an old event needs no old state."""

    id: int
    name: str


class Score(Frozen):
    """One roller's result in a called check. A later one for the same two replaces it."""

    check: int
    who: Who
    total: int
    success: bool


class Event(Frozen, tag=True, tag_field="is"):
    to: Audience

    # Dice that a GM may show to the table later.
    revealable: ClassVar[bool] = False
    # The table's share of a secret. Whoever sees the secret has no need of it.
    stand_in: ClassVar[bool] = False
    # For its player alone: no GM hears it.
    private: ClassVar[bool] = False
    # Its words stand in the chat already, so no card repeats them.
    said_in_chat: ClassVar[bool] = False

    @property
    def amendable(self) -> int:
        """The id of a roll that the GM can amend. The event of the amendment has the same."""
        return 0

    @property
    def score(self) -> Score | None:
        return None


def hears(reader: Audience, to: Audience) -> bool:
    return to in (TABLE, reader) or reader == GM


def seen_by(reader: Audience, events: Iterable[Event]) -> tuple[Event, ...]:
    """The one filter between events and every output."""
    return tuple(
        e for e in events if hears(reader, e.to) and not (reader == GM and (e.stand_in or e.private))
    )
