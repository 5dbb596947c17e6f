"""Dice for tests: scripted where a test says so, and seeded elsewhere."""

import random
from collections import deque

from rules.core.dice import fair_face


class ScriptedDice:
    def __init__(self, seed=0, *, strict=False):
        self.script = deque()
        # The sides of every die so far.
        self.rolled = []
        self._strict = strict
        self._seeds = random.Random(seed)

    def will_show(self, *faces):
        self.script.extend(faces)

    def face(self, seed, number, sides):
        self.rolled.append(sides)
        if not self.script:
            assert not self._strict, f"a d{sides} was rolled that the test did not expect"
            return fair_face(seed, number, sides)
        assert self.script[0] <= sides, f"a d{sides} cannot show {self.script[0]}"
        return self.script.popleft()

    def new_seed(self):
        return self._seeds.randbytes(32).hex()
