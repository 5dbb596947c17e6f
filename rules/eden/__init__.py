"""Eden: cyberpunk on one six-sided die. Importing a module here makes its commands playable."""

from rules.eden import amend, deals, overload, pressure, rest
from rules.eden.game import EDEN

__all__ = ["EDEN", "amend", "deals", "overload", "pressure", "rest"]
