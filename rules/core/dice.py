"""Dice that can be checked afterwards, and exact odds."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from itertools import count, product
from typing import Protocol

from rules.core.data import Frozen


class Seal(Frozen):
    """A secret seed, in hex, and how many dice it has given. Undo never winds it back."""

    seed: str
    used: int = 0
    # Draws from random tables count apart from dice, downwards.
    draws: int = 0


class Throw(Frozen, array_like=True):
    """Open dice as the journal keeps them. `player` is whose luck it was."""

    sides: int
    faces: tuple[int, ...]
    player: int


class Odds(Frozen):
    ways: int
    of: int


class Dice(Protocol):
    def face(self, seed: str, number: int, sides: int) -> int: ...

    def new_seed(self) -> str: ...


def fingerprint(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def fair_face(seed: str, number: int, sides: int) -> int:
    """The seed's die of this number, counted from 1. Old logs are verified by this: it never changes."""
    fair_range = 2**64 - 2**64 % sides
    for attempt in count():
        digest = hmac.digest(bytes.fromhex(seed), f"{number}:{attempt}".encode(), "sha256")
        value = int.from_bytes(digest[:8])
        if value < fair_range:
            break
    return value % sides + 1


def odds(dice: Sequence[int], succeeds: Callable[[tuple[int, ...]], bool]) -> Odds:
    """Tries every way that dice with these sides can fall."""
    outcomes = [succeeds(faces) for faces in product(*(range(1, sides + 1) for sides in dice))]
    return Odds(sum(outcomes), len(outcomes))
