"""The choices that an Eden table can wait for."""

from typing import Literal

from rules.core.checks import Check
from rules.core.table import DeckItem, Personal, Prompt, Roster
from rules.eden.state import Wound


class Freeze(Check, kw_only=True):
    """Gunfire, for a hero with the Trauma that it wakes. It is no action, so anyone may be asked."""


class Pressure(Roster, kw_only=True):
    difficulty: int


class Respite(Roster, kw_only=True):
    """A long rest, on which each may indulge their vice."""


class Fate(Personal, kw_only=True):
    """Announced and not yet applied. With `text` it is a consequence other than a wound."""

    level: Wound
    text: str = ""
    slows: bool = False
    hinders: bool = False
    covered: bool = False
    resisted: bool = False
    # The steps that the holder may buy, and those they asked for at the price of the last cell.
    steps: int = 0
    last_cell_steps: int = 0
    shared = holds_turn = True

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.who.id,)


class Dying(Personal, kw_only=True):
    pass


class Trauma(Personal, kw_only=True):
    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.who.id,)


Verdict = Literal["finish", "rehab", "death", "asylum"]


class Overload(Personal, kw_only=True):
    second: bool = False
    proposal: Verdict | None = None
    companions: tuple[int, ...] = ()

    @property
    def awaited(self) -> tuple[int, ...]:
        return () if self.proposal or self.second else self.companions


class Deal(Personal, kw_only=True):
    """A Flashback or a Devil's Bargain, until both sides agree on the price."""

    kind: Literal["flashback", "bargain"]
    text: str = ""
    price: int = 0
    priced_by_gm: bool = False

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.who.id,) if self.priced_by_gm else ()


class Excess(Personal, kw_only=True):
    options: tuple[DeckItem, ...]


class Stalemate(Prompt, kw_only=True):
    """No hero can act: the GM says how the fight ends."""

    holds_turn = True


EdenPrompt = (
    Check | Freeze | Pressure | Respite | Fate | Dying | Trauma | Overload | Deal | Excess | Stalemate
)
