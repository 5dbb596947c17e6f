"""Flood limits: 20 writes a minute in a group; in any chat a short burst, then one a second."""

import math
from collections import defaultdict, deque

from bot.practice.model import Chat
from bot.practice.refusal import too_many

GROUP_WRITES = 20
BURST = 10


class FloodLimits:
    def __init__(self, on: bool, minute: float) -> None:
        self.on = on
        self.minute = minute  # in seconds; the second shrinks with it
        # Telegram does not say.
        self.counts_ephemeral = False
        self.counts_reactions = False
        self._writes: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_WRITES))
        self._paid_until: dict[int, float] = {}

    def spend(self, chat: Chat, now: float, *, ephemeral: bool = False) -> None:
        """Count one write, or refuse it and count nothing."""
        if not self.on or (ephemeral and not self.counts_ephemeral):
            return
        second = self.minute / 60
        paid_until = max(self._paid_until.get(chat.id, now), now)
        wait = paid_until - now - (BURST - 1) * second
        writes = self._writes[chat.id]
        if chat.type != "private" and len(writes) == GROUP_WRITES:
            wait = max(wait, writes[0] + self.minute - now)
        if wait > 0:
            raise too_many(math.ceil(wait))
        self._paid_until[chat.id] = paid_until + second
        writes.append(now)
