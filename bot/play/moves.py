"""Making a move, and storing all that follows from it."""

import time
from dataclasses import replace

from bot.play.board import refresh_board
from bot.play.reminders import set_reminder
from bot.play.services import Services
from bot.play.telling import Telling
from bot.storage import formats, past, quota, tables
from bot.ui.buttons import Button
from bot.ui.caller import Caller
from bot.ui.reply import Reply
from rules.core.data import changed
from rules.core.engine import Outcome, Play, apply
from rules.core.refusal import Refusal, Refused
from rules.core.table import Actor, AnyTable, Entry


class Moves:
    """An update makes at most one move at a table."""

    def __init__(self, services: Services, caller: Caller, reply: Reply) -> None:
        self._services = services
        self._caller = caller
        self._reply = reply

    async def play(
        self, move: Play, *, actor: Actor | None = None, brief: bool = False, button: Button | None = None
    ) -> Outcome:
        """`brief` is for a move whose panel stays open. `button` comes first on the move's card."""
        caller = self._caller
        table = caller.require_table().table
        game = caller.catalog.rules[table.game]
        outcome = apply(game, table, actor or caller.actor, move, self._services.dice)
        if isinstance(outcome, Refusal):
            raise Refused(outcome)
        await self.publish(outcome, brief=brief, button=button)
        return outcome

    async def publish(self, outcome: Outcome, *, brief: bool = False, button: Button | None = None) -> None:
        caller, commit, now = self._caller, self._reply.commit, int(time.time())
        was, table = caller.require_table(), self._with_username(outcome.table)
        fields: dict[str, int | bytes] = {"gm_seen": now} if caller.origin.user in table.gms else {}
        # An old scene's recap comes before a new one's handout.
        for feature in reversed(caller.catalog.features):
            await feature.aftermath(caller, self._reply, outcome)
        caller.record = replace(was, table=table)
        if not caller.actor.behind_screen:
            caller.language = table.language
        if outcome.events:
            fields["told"] = await Telling(caller, self._reply, was, outcome, brief, button).tell()
            await caller.tables.pack_past(commit, was)
            by = 0 if outcome.events[0].private else caller.origin.user
            past.record(commit, table.id, formats.dump(Entry(now, outcome.events, outcome.throws, by)))
            set_reminder(commit, caller.catalog.rules[table.game], was, table, now)
            fields |= refresh_board(commit, was, outcome)
        if not was.version:
            await quota.open_table(self._services.script, commit, caller.origin.user, table.id)
        tables.save(commit, was, table, **fields)

    def _with_username(self, table: AnyTable) -> AnyTable:
        """So that others can name the person by it. A username may pass from one account to another."""
        origin = self._caller.origin
        if origin.user not in table.members or table.usernames.get(origin.user, "") == origin.username:
            return table
        others = {
            u: name for u, name in table.usernames.items() if u in table.members and name != origin.username
        }
        return changed(table, usernames=others | {origin.user: origin.username})
