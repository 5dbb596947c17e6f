"""The choices that a Western table can wait for."""

from typing import Literal

from rules.core import Frozen, Who
from rules.core.checks import Check
from rules.core.table import Personal

Situation = Literal["steel", "menace", "unarmed", "back", "advance"]
PRICES: dict[Situation, int] = {"steel": 2, "menace": 1, "advance": 1, "unarmed": 2, "back": 3}
DISHONOURABLE = ("unarmed", "back")
ShotKind = Literal["snap", "aimed", "blow"]
PanicCause = Literal["stress", "gm", "listen"]
Item = Literal[
    "farther", "look", "listen", "low_profile", "more", "calm_self", "end_panic", "steady",
    "rest_self", "rest_ally", "less", "open_up", "lean_out", "strain", "distract", "slap", "brood", "deaf",
]  # fmt: skip


class Choice(Personal, kw_only=True):
    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.who.id,)


class Dilemma(Choice, kw_only=True):
    """Take the stress, or the situation's other way out."""

    situation: Situation
    # The target of a dishonourable shot, or the holder of the blade.
    against: Who | None = None
    # The shot that follows the answer, if one was declared.
    shot: ShotKind | None = None
    holds_turn = True

    @property
    def dishonourable(self) -> bool:
        return self.situation in DISHONOURABLE


class Threat(Dilemma, kw_only=True):
    """One that the field has brought up, often for several at once."""

    shared = True


class PanicDue(Choice, kw_only=True):
    cause: PanicCause = "stress"
    shared = True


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
    # The metres that are left to the ally, before any that are bought.
    gap: int = 0


class Hit(Personal, kw_only=True):
    """The GM names the wound."""

    by: Who
    holds_turn = True


class Alone(Personal, kw_only=True):
    pass


WesternPrompt = Dilemma | Threat | Cornered | Shop | Hit | Alone | PanicDue | Check
