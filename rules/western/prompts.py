"""The choices that a Western table can wait for."""

from typing import Literal

from rules.core.data import Frozen
from rules.core.events import Who
from rules.core.table import Prompt

Situation = Literal["steel", "menace", "unarmed", "back", "advance"]
Item = Literal[
    "farther", "look", "listen", "low_profile", "more", "calm_self", "end_panic", "steady",
    "rest_self", "rest_ally", "less", "open_up", "lean_out", "strain", "distract", "slap", "brood", "deaf",
]  # fmt: skip


class Personal(Prompt, kw_only=True):
    who: Who


class Choice(Personal, kw_only=True):
    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.who.id,)


class Dilemma(Choice, kw_only=True):
    """Take the stress, or the situation's other way out."""

    situation: Situation
    against: Who | None = None
    # The shot that follows the answer, if one was declared.
    shot: Literal["snap", "aimed"] | None = None


class Cornered(Choice, kw_only=True):
    """Panic with an enemy near: surrender or flee."""


class Pick(Frozen, array_like=True):
    item: Item
    # The other ally who is distracted.
    target: int = 0


class Shop(Choice, kw_only=True):
    """Tokens are being spent on Bring round (with an ally) or Recover (without)."""

    base: int
    ally: Who | None = None
    picks: tuple[Pick, ...] = ()


class Hit(Personal, kw_only=True):
    """The GM names the wound."""

    by: Who


class Alone(Personal, kw_only=True):
    pass


WesternPrompt = Dilemma | Cornered | Shop | Hit | Alone
