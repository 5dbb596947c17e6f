"""Western: stress, panic and adrenaline."""

from rules.western.game import WESTERN

__all__ = ["WESTERN"]
