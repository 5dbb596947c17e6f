"""What a handler may change beside a table's game. Every change rides in its update's commit."""

import hashlib
from collections.abc import Collection, Mapping

from bot.storage import formats, past, quota
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.fsm import fsm_key
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import GM_LEFT, Place, TableRecord, Tables
from rules.core import AnyTable

# The field of a private chat's record that names the table it acts on, as a topic's id does in a forum.
_ACTIVE = "0"
_FORMULA_SECONDS = 180 * 24 * 3600


class Records:
    def __init__(self, tables: Tables, commit: Commit) -> None:
        self._store, self._papers, self._commit = tables.store, tables.papers, commit

    # Chats

    def act_on(self, user: int, table_id: str) -> None:
        self._commit.write("HSET", f"chat:{user}", _ACTIVE, table_id)

    def act_on_if_free(self, user: int, table_id: str) -> None:
        self._commit.write("HSETNX", f"chat:{user}", _ACTIVE, table_id)

    def act_on_none(self, user: int) -> None:
        self._commit.write("HDEL", f"chat:{user}", _ACTIVE)

    def set_language(self, chat: int, language: str) -> None:
        self._commit.write("HSET", f"chat:{chat}", "language", language)

    def set_surface(self, user: int, surface: str) -> None:
        self._commit.write("HSET", f"chat:{user}", "surface", surface)

    def mark_greeted(self, chat: int) -> None:
        self._commit.write("SET", f"greeted:{chat}", 1, "EX", 60)

    # Tables

    def mark_gm_gone(self, table_id: str) -> None:
        self._commit.write("HSET", f"table:{table_id}", "gm_seen", GM_LEFT)

    def relocate(self, record: TableRecord, thread: int) -> None:
        """To another topic of its chat. The board stays behind, so it will be sent anew."""
        commit, key, place = self._commit, f"table:{record.table.id}", record.place
        commit.expect(key, "version", record.version)
        commit.expect(f"chat:{place.chat}", str(thread), "")
        commit.write("HDEL", f"chat:{place.chat}", place.thread)
        commit.write("HSET", f"chat:{place.chat}", thread, record.table.id)
        commit.write("HSET", key, "thread", thread, "version", record.version + 1)
        commit.write("HDEL", key, "board", "board_sum")

    async def clear(self, place: Place, old: TableRecord | None) -> None:
        """Makes room for a new table, unless the place has changed since it was read."""
        if place.chat != self._commit.author:
            self._commit.expect(f"chat:{place.chat}", str(place.thread), old.table.id if old else "")
        if old:
            await self._delete(old)
        if old and old.board:
            self._commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=old.board))

    async def take_journal(self, table: AnyTable, journal: past.Journal, replacing: str) -> None:
        size = journal.size + len(formats.dump(table))
        await quota.charge(self._store, self._commit, self._commit.author, table.id, size, replacing)
        journal.write(self._commit, table.id)

    async def keep_papers(
        self, table_id: str, new: Mapping[str, bytes], needed: Collection[str] = ()
    ) -> None:
        await self._papers.keep(self._commit, table_id, new, needed)

    async def _delete(self, stored: TableRecord) -> None:
        commit, table, place = self._commit, stored.table, stored.place
        commit.expect(f"table:{table.id}", "version", stored.version)
        await quota.free(self._store, commit, table.id)
        for kind in ("table", "journal", "journal_pages", "undo"):
            commit.write("UNLINK", f"{kind}:{table.id}")
        # A private chat may have turned to another table since.
        if place.chat not in table.members:
            commit.write("HDEL", f"chat:{place.chat}", place.thread)
        commit.write("HDEL", f"later:{place.chat}", f"board:{table.id}")
        commit.write("ZREM", "reminders", table.id)
        for member in table.members:
            commit.write("SREM", f"seats:{member}", table.id)
            commit.write("DEL", fsm_key(table.id, member))
            if await self._store.command("HGET", f"{PREFIX}chat:{member}", _ACTIVE) == table.id.encode():
                commit.write("HDEL", f"chat:{member}", _ACTIVE)
            # What is kept for someone who has not pressed Start names the table in a button or a link.
            for packed in await self._store.command("LRANGE", f"{PREFIX}outbox:{member}", 0, -1):
                if table.id.encode() in packed:
                    commit.write("LREM", f"outbox:{member}", 1, packed)

    # Formulas: people's named rolls, and those too long for a button

    def keep_formula(self, text: str) -> str:
        self._commit.write("SET", f"formula:{key_of(text)}", text, "EX", _FORMULA_SECONDS)
        return key_of(text)

    async def formula(self, key: str) -> str | None:
        text = await self._store.command("GET", f"{PREFIX}formula:{key}")
        return text.decode() if text else None

    async def saved_rolls(self, user: int) -> dict[str, str]:
        saved = await self._store.command("HGETALL", f"{PREFIX}rolls:{user}")
        return {name.decode(): formula.decode() for name, formula in sorted(saved.items())}

    def save_roll(self, user: int, name: str, formula: str) -> None:
        self._commit.write("HSET", f"rolls:{user}", name, formula)

    def forget_roll(self, user: int, name: str) -> None:
        self._commit.write("HDEL", f"rolls:{user}", name)


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
