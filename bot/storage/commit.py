"""Everything that one update does, gathered so that Redis takes all of it or none."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget, OutgoingMessage, Queue, pack, pack_mark
from bot.storage.store import Argument, Store, Write


@dataclass
class Receipt:
    # done; gone (another worker made it); conflict; spent (this button was used); full; hasty.
    verdict: str
    crowded_chat: int = 0
    # The author was turned away from that chat a moment ago too.
    told: bool = False
    next_update: bytes | None = None
    # For each chat that now has messages: the chat and, if nobody was sending to it, its queues.
    mail: list[list[Any]] = field(default_factory=list)


class Commit:
    def __init__(self, author: int = 0, chat: int = 0) -> None:
        self.author = author
        self.chat = chat
        # A GM makes most of a table's moves, so has no share of the queue to keep within.
        self.by_gm = False
        self.button = ""
        self.next_update = b""
        # The key of a new ephemeral message that Telegram may take only until the tap is answered.
        self.needs_tap = ""
        # The owner of each table that it deletes.
        self.freed: list[int] = []
        self._writes: list[Write] = []
        self._guards: list[dict[str, Argument]] = []
        self._mail: dict[int, bool] = {}

    def write(self, command: str, key: str, *arguments: Argument) -> None:
        self._writes.append((command, PREFIX + key, *arguments))

    def expect(self, key: str, field: str, value: Argument) -> None:
        """The commit is a conflict unless the hash still holds this. An absent field holds ""."""
        self._guards.append({"key": key, "field": field, "value": value})

    def post(self, message: OutgoingMessage) -> None:
        if message.message_id:
            self._forget(message)
        self.write("RPUSH", f"outbox:{message.chat}", pack(message, self.author))
        self._mail[message.chat] = True

    def notify(self, message: OutgoingMessage) -> None:
        """A word of the bot's own, which a full queue does not refuse."""
        self.write("RPUSH", f"outbox:{message.chat}", pack(message))
        self.wake(message.chat)

    def merge(self, queue: Queue, message: OutgoingMessage, key: str = "") -> None:
        """Replaces whatever is still waiting to be done to that message, or under that key."""
        if not key:
            self._forget(message)
        if message.tap and message.method == "sendMessage":
            self.needs_tap = key
        self.write("HSET", f"{queue}:{message.chat}", key or message.message_id, pack(message))
        self._mail.setdefault(message.chat, False)

    def retire(self, chat: int, question: str) -> None:
        """Takes the buttons off the cards so far posted with this question, with spare budget."""
        self.write("RPUSH", f"outbox:{chat}", pack_mark(chat, question))
        self.wake(chat)

    def wake(self, chat: int) -> None:
        """Sends whatever was being kept for this chat."""
        self._mail.setdefault(chat, False)

    async def make(self, store: Store, budget: Budget, lane: int = 0, update: bytes = b"") -> Receipt:
        """Takes the update, if there is one, off its inbox in the same step."""
        if self.next_update:
            self.write("LINSERT", f"inbox:{lane}", "AFTER", update, self.next_update)
        reply = await store.run(
            "commit",
            lane=lane or None,
            receipt=hashlib.sha1(update).hexdigest(),
            guards=self._guards,
            chat=self.chat,
            button=self.button or None,
            author=self.author,
            rate=budget.rate,
            rate_window_ms=budget.window_ms // 2,
            chats=[self._room_in(chat, budget) for chat in self._mail],
            writes=self._writes,
            depth=budget.free_results,
        )
        verdict = reply[0].decode()
        if verdict == "done":
            return Receipt(verdict, next_update=reply[1], mail=reply[2])
        return Receipt(verdict, int(reply[1]), bool(reply[2])) if len(reply) > 1 else Receipt(verdict)

    def _room_in(self, chat: int, budget: Budget) -> dict[str, int]:
        private = chat > 0
        # A person may have pressed Start unseen, so each new secret tries again. A group must speak first.
        room = {"id": chat, "reopen": private or chat == self.chat}
        if self._mail[chat]:
            room["most"] = budget.private_queue if private else budget.group_queue
            if budget.share and self.author and not (private or self.by_gm):
                room["share"] = budget.share
        return room

    def _forget(self, message: OutgoingMessage) -> None:
        for queue in ("edits", "later", "asked"):
            self.write("HDEL", f"{queue}:{message.chat}", message.message_id)
