"""Any game that a file describes: the engine's fields, checks, tracks and fights, filled in from data."""

from rules.custom.game import CUSTOM

__all__ = ["CUSTOM"]
