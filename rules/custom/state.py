"""A table whose game is data: its sheets, its fight, and the rolls that can still be amended."""

from rules.core import Character, Frozen
from rules.core.checks import Check
from rules.core.formula import Result
from rules.core.move import Move
from rules.core.table import Fight, Presence, SheetEntry, State
from rules.custom.system import Expression, System

ATTEMPTS_KEPT = 6


class Sheet(Character, kw_only=True):
    foe: bool = False
    # To each field that someone of the story rolls on.
    bonus: int = 0
    # Put out of the scene by a threshold, so that coming back from it brings them back.
    fallen: bool = False
    # The ready character that it began as.
    ready: str = ""

    @property
    def can_be_asked(self) -> bool:
        """The fallen still roll for what has befallen them."""
        return self.here or (self.fallen and self.presence == "out")


class Battle(Fight, kw_only=True):
    round: int = 1
    # Each fighter with their initiative, the first first.
    order: tuple[tuple[int, int], ...] = ()
    acted: tuple[int, ...] = ()
    # Whose turn it is.
    due: tuple[int, ...] = ()


class Terms(Frozen):
    """Who rolls what."""

    character: int
    skill: str
    difficulty: int = 0
    # A bit for each of the roll's.
    boosts: int = 0
    target: int = 0
    # Of someone who has no sheet.
    bonus: int = 0


class Change(Frozen, array_like=True):
    """What an outcome did to a sheet."""

    character: int
    entries: tuple[tuple[SheetEntry, SheetEntry], ...]
    # As it was, if that changed.
    presence: Presence | None = None


class Attempt(Frozen, kw_only=True):
    id: int
    name: str
    terms: Terms
    # The outcomes' conditions, with the sheet's numbers as they were.
    whens: tuple[Expression, ...]
    # The roll's own dice, and then its side dice.
    thrown: tuple[Result, ...]
    band: int
    # The other of two throws.
    spare: tuple[Result, ...] = ()
    added: int = 0
    check: int = 0
    purpose: str = ""
    hidden: bool = False
    contest: bool = False
    # The GM has named its outcome.
    ruled: bool = False
    # Its effects have been brought about. Those of a hidden roll wait for the GM.
    enforced: bool = False
    changes: tuple[Change, ...] = ()
    asked: tuple[int, ...] = ()


class Custom(State, kw_only=True):
    characters: tuple[Sheet, ...] = ()
    prompts: tuple[Check, ...] = ()
    fight: Battle | None = None
    system: System = System()
    attempts: tuple[Attempt, ...] = ()
    # The fight that the last blow ended, in case that is amended.
    last_fight: Battle | None = None

    @property
    def game_title(self) -> str:
        return self.system.title


CustomMove = Move[Custom, Sheet]
