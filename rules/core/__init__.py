"""What every game shares. Its everyday names are here."""

from rules.core.command import Command
from rules.core.data import Frozen, by_id, changed
from rules.core.events import GM, TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.table import AnyTable, Character

__all__ = [
    "GM", "TABLE", "AnyMove", "AnyTable", "Character", "Command", "Event",
    "Frozen", "Who", "by_id", "changed", "refuse", "within",
]  # fmt: skip
