"""The choices that an Eden table can wait for."""

from typing import Literal

from rules.core.events import Who
from rules.core.table import Card, Prompt
from rules.eden.state import Wound


class Roster(Prompt, kw_only=True):
    """Each of these characters answers once."""

    waiting: tuple[int, ...]

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.waiting


class Check(Roster, kw_only=True):
    difficulty: int
    # The skill that the GM named, if any.
    skill: int | None = None
    skills_barred: bool = False
    # Called for one character, so in a fight it is their action.
    solo: bool = False
    freeze: bool = False
    reason: str = ""


class Pressure(Roster, kw_only=True):
    difficulty: int


class Respite(Roster, kw_only=True):
    """A long rest, on which each may indulge their vice."""


class Personal(Prompt, kw_only=True):
    who: Who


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
    options: tuple[Card, ...]


class Stalemate(Prompt, kw_only=True):
    """No hero can act: the GM says how the fight ends."""


EdenPrompt = Check | Pressure | Respite | Fate | Dying | Trauma | Overload | Deal | Excess | Stalemate
