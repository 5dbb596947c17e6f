"""Eden: cyberpunk on one six-sided die."""

from rules.eden.game import EDEN

__all__ = ["EDEN"]
