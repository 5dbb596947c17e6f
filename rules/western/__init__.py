"""Western: stress, panic and adrenaline. Importing a module here makes its commands playable."""

from rules.western import situations, voice
from rules.western.game import WESTERN

__all__ = ["WESTERN", "situations", "voice"]
