"""One update in hand: all that a handler is given, and the write path of its move."""

import time
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any

from aiogram import Bot
from aiogram.types import Message

from bot.play.board import refresh_board
from bot.play.reminders import set_reminder
from bot.play.services import Services
from bot.play.telling import Telling
from bot.storage import formats, past, quota, tables
from bot.storage.fsm import TransactionalStorage
from bot.storage.records import Records
from bot.ui import Button, Step
from bot.ui.caller import Caller
from bot.ui.flow import Slot
from bot.ui.origin import Origin
from bot.ui.panel import Panel
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from rules.core import AnyTable, changed, refuse
from rules.core.engine import Outcome, Play, apply
from rules.core.refusal import Refusal, Refused
from rules.core.table import Actor, Entry


class Request(Caller):
    """It makes at most one move at a table."""

    # `find_table` opens it, from the person's FSM.
    panel: Panel

    def __init__(self, services: Services, bot: Bot, update: dict[str, Any], origin: Origin) -> None:
        super().__init__(services.registry, services.tables, origin)
        self.services, self.bot, self.update = services, bot, update
        self.reply = Reply(self, services.username)
        self.fsm = TransactionalStorage(services.store)

    @property
    def records(self) -> Records:
        return Records(self.tables, self.reply.commit)

    @property
    def message(self) -> Message:
        return self.origin.message or refuse("settled")

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.origin.text, self.origin.entities)

    @property
    def replied(self) -> int | None:
        """The character of whoever's message this one replies to."""
        parent = self.message.reply_to_message
        if not (self.table and parent and parent.from_user) or parent.forum_topic_created:
            return None
        character = self.table.character_of(parent.from_user.id)
        return character.id if character else None

    def may_open_table(self) -> None:
        openers, origin = self.services.openers, self.origin
        if openers and openers.isdisjoint((str(origin.user), origin.username.lower())):
            refuse("not_an_opener", id=str(origin.user))

    def onward(self, move: Play, then: Step) -> Play:
        """For a move after which the panel goes on."""
        self.panel.then = then
        return move

    async def play(
        self, move: Play, *, actor: Actor | None = None, brief: bool = False, button: Button | None = None
    ) -> Outcome:
        """`brief` is for a move whose panel stays open. `button` comes first on the move's card."""
        table = self.require_table().table
        game = self.registry.games[table.game]
        outcome = apply(game, table, actor or self.actor, move, self.services.dice)
        if isinstance(outcome, Refusal):
            raise Refused(outcome)
        await self.publish(outcome, brief=brief, button=button)
        return outcome

    async def publish(self, outcome: Outcome, *, brief: bool = False, button: Button | None = None) -> None:
        commit, now = self.reply.commit, int(time.time())
        was, table = self.require_table(), self._with_username(outcome.table)
        fields: dict[str, int | bytes] = {"gm_seen": now} if self.origin.user in table.gms else {}
        for aftermath in self.registry.added(table.game, AFTERMATH):
            await aftermath(self, outcome)
        self.record = changed(was, table=table)
        if not self.actor.behind_screen:
            self.language = table.language
        if outcome.events:
            fields["told"] = await Telling(self, self.reply, was, outcome, brief, button).tell()
            await self.tables.pack_past(commit, was)
            by = 0 if outcome.events[0].private else self.origin.user
            past.record(commit, table.id, formats.dump(Entry(now, outcome.events, outcome.throws, by)))
            set_reminder(commit, self.registry.games[table.game], was, table, now)
            fields |= refresh_board(commit, was, outcome)
        if not was.version:
            self.may_open_table()
            await quota.open_table(self.services.store, commit, self.origin.user, table.id)
        tables.save(commit, was, table, **fields)

    def _with_username(self, table: AnyTable) -> AnyTable:
        """So that others can name the person by it. A username may pass from one account to another."""
        origin = self.origin
        if origin.user not in table.members or table.usernames.get(origin.user, "") == origin.username:
            return table
        others = {
            u: name for u, name in table.usernames.items() if u in table.members and name != origin.username
        }
        return changed(table, usernames=others | {origin.user: origin.username})


# A flow's own messages about a move. They go before its card, and the request still has the old table.
AFTERMATH = Slot[Callable[[Request, Outcome], Awaitable[None]]]()
