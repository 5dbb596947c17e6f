"""Enemies in each game's own terms."""

from rules.core.script import Foe
from rules.western.state import Side


def foe(name, bonus=0, extra=False, difficulty=0):
    values = {"bonus": bonus, "extra": int(extra), "difficulty": difficulty}
    return Foe(name, {key: value for key, value in values.items() if value})


def recruit(name, side, values):
    return Foe(name, values | ({"ally": 1} if side is Side.POSSE else {}))
