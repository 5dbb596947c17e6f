"""The person behind an update, and the table that it is about."""

from bot.language.locales import DEFAULT_LANGUAGE
from bot.storage.tables import TableRecord, Tables
from bot.ui.origin import Origin
from bot.ui.prose import mentioned
from bot.ui.registry import Registry
from bot.ui.texts import Texts, texts
from bot.ui.view import AnyView, View
from rules.core import AnyTable, refuse
from rules.core.table import Actor


class Caller:
    """`find_table` fills it in, and a move brings its record up to date."""

    def __init__(self, registry: Registry, tables: Tables, origin: Origin) -> None:
        self.registry = registry
        self.tables = tables
        self.origin = origin
        self.record: TableRecord | None = None
        self.language = DEFAULT_LANGUAGE
        # The table of this chat or topic, or the one that a private chat acts on.
        self.table_here = ""
        # Where they want their panels, if they have said.
        self.surface = ""

    @property
    def t(self) -> Texts:
        return texts(self.language)

    @property
    def table(self) -> AnyTable | None:
        return self.record.table if self.record else None

    @property
    def game(self) -> str:
        return self.record.table.game if self.record else ""

    @property
    def actor(self) -> Actor:
        """A private chat is out of the table's sight, unless the table is played in it."""
        origin = self.origin
        aside = origin.in_private and not (self.record and self.record.place.chat == origin.place.chat)
        return Actor(origin.user, origin.name, behind_screen=aside)

    def require_table(self) -> TableRecord:
        return self.record or refuse("no_table_in_private" if self.origin.in_private else "no_table")

    def person(self) -> Actor:
        if self.origin.user <= 0:
            refuse("anonymous")
        return self.actor

    @property
    def view(self) -> AnyView:
        view: AnyView = View(self.registry, self.table, self.t, self.actor)
        view.mentioned = mentioned(self.origin.text, self.origin.entities)
        return view

    async def private_view(self, user: int) -> AnyView:
        table = self.table
        language = await self.tables.language_of(user) or (table.language if table else self.language)
        name = self.origin.name if user == self.origin.user or not table else table.members.get(user, "")
        return View(self.registry, table, texts(language), Actor(user, name, behind_screen=True))
