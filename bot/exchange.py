"""One update being handled: who sent it, which table it is about, and the answer being put together."""

import time
from functools import cached_property
from typing import Any

from aiogram.fsm.context import FSMContext
from aiogram.fsm.storage.base import StorageKey
from aiogram.types import Message, Update

from bot.games import GAMES
from bot.services import Services
from bot.storage.commit import Commit
from bot.storage.fsm import TransactionalStorage
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui import buttons
from bot.ui.buttons import Button, Row, Tapped
from bot.ui.locales import DEFAULT_LANGUAGE
from bot.ui.page import Page
from bot.ui.texts import Texts, texts
from bot.ui.view import AnyView, View
from rules.core import limits
from rules.core.refusal import refuse
from rules.core.table import Actor, AnyTable

# A form older than this may have scrolled away, so nothing is shown by editing it.
_FRESH_SECONDS = 60


class Exchange:
    def __init__(self, services: Services, update: Update, keyboard: list[Row], preloaded: Any) -> None:
        self.services = services
        self.update = update
        # Of the tapped message.
        self.keyboard = keyboard
        tap = update.callback_query
        source = tap.message if tap else update.message
        self.message = source if isinstance(source, Message) else None
        self.message_id = source.message_id if source else 0
        self.tapped = buttons.unpack(tap.data or "") if tap else None
        event = tap or update.message or update.inline_query or update.my_chat_member
        user = event.from_user if event else None
        chat = source.chat if source else update.my_chat_member.chat if update.my_chat_member else None
        in_topic = self.message and self.message.is_topic_message
        self.place = Place(
            chat.id if chat else user.id if user else 0,
            (self.message.message_thread_id or 0) if self.message and in_topic else 0,
        )
        self.private = self.place.chat > 0
        if self.private:
            self.place = Place(self.place.chat)
        # Whoever posts as the group or a channel is that chat, with its negative id.
        mask = update.message.sender_chat if update.message else None
        sender = mask or user
        name = limits.tidy(sender.full_name if sender else "")[: limits.NAME] or "?"
        self.actor = Actor(sender.id if sender else 0, name, self.private)
        self.language = DEFAULT_LANGUAGE
        self.table_here = ""
        self.stored: TableRecord | None = None
        self._preloaded = preloaded
        self._loaded = False
        self.start_over()

    def start_over(self) -> None:
        """Forgets every change and letter so far."""
        self.commit = Commit(self.actor.id, self.place.chat)
        self.commit.by_gm = bool(self.stored and self.actor.id in self.stored.table.gms)
        self.fsm = TransactionalStorage(self.services.script)
        self.toast = ""
        self.alert = False
        self.inline_answer: dict[str, Any] | None = None

    async def load(self) -> None:
        if self._loaded:
            return
        tables, named = self.services.tables, self.tapped.table if self.tapped else ""
        found = await tables.find(self.place, named, 0, self._preloaded)
        if found.chat != self.place.chat:
            # The group has become a supergroup, where this message's id belongs to some other message.
            self.message_id, self.keyboard = 0, []
        self.place, self.table_here = Place(found.chat, self.place.thread), found.table_here
        stored = found.record
        if stored and not self._may_reach(stored):
            stored = None
        if stored and not self.private:
            self.place = stored.place
        if self.private and not stored and not named:
            seats = await tables.of_user(self.actor.id)
            stored = max(seats, key=lambda seat: self.actor.id in seat.table.gms, default=None)
            self.table_here = stored.table.id if stored else ""
        own = found.language if self.private or not stored else None
        self.language = own or (stored.table.language if stored else DEFAULT_LANGUAGE)
        self.stored, self._loaded = stored, True
        self.start_over()

    def _may_reach(self, stored: TableRecord) -> bool:
        """Whatever table a button names: a group reaches only its own, and a person only theirs."""
        if self.private:
            return self.actor.id in stored.table.members
        # A tap on a deleted message does not say which topic it was in.
        return stored.place == self.place if self.message else stored.place.chat == self.place.chat

    @property
    def t(self) -> Texts:
        return texts(self.language)

    @property
    def table(self) -> AnyTable | None:
        return self.stored.table if self.stored else None

    def seat(self) -> TableRecord:
        self.refuse_if_table_gone()
        return self.stored or refuse("no_table_in_private" if self.private else "no_table")

    def refuse_if_table_gone(self) -> None:
        """A button of a table that is out of reach must not act as if the chat had none."""
        if self.tapped and self.tapped.table and not self.stored:
            refuse("table_gone")

    def person(self) -> Actor:
        if self.actor.id <= 0:
            refuse("anonymous")
        return self.actor

    def view(self, table: AnyTable | None = None, *, form: bool = True) -> AnyView:
        table = table or self.seat().table
        return View(GAMES[table.game], table, self.t, self.actor, form=form)

    async def private_view(self, table: AnyTable, user: int, *, form: bool = False) -> AnyView:
        language = await self.services.tables.language_of(user) or table.language
        reader = Actor(user, table.members.get(user, ""), behind_screen=True)
        return View(GAMES[table.game], table, texts(language), reader, form=form)

    def drafts(self, destiny: str = "form", *, private: bool = False) -> FSMContext:
        place = Place(self.actor.id) if private else self.place
        key = StorageKey(
            self.services.bot_id,
            place.chat,
            self.actor.id,
            place.thread or None,
            destiny=f"{place.chat}.{place.thread}.{destiny}",
        )
        return FSMContext(self.fsm, key)

    @cached_property
    def offered(self) -> list[Tapped]:
        """The buttons that the tapped message really has. A client can claim any."""
        return [tapped for row in self.keyboard for button in row if (tapped := buttons.unpack(button.data))]

    @property
    def on_form(self) -> bool:
        """Only a form is ever replaced or deleted, so no tap can wipe out a result."""
        return bool(self.tapped and self.tapped.on_form and any(button.on_form for button in self.offered))

    @property
    def on_fresh_form(self) -> bool:
        return bool(
            self.message and self.on_form and time.time() - self.message.date.timestamp() < _FRESH_SECONDS
        )

    def post(
        self, place: Place, page: Page, *, reply_to: int = 0, unreachable: OutgoingMessage | None = None
    ) -> None:
        *first, last = page.texts()
        for text in first:
            self.commit.post(
                OutgoingMessage("sendMessage", place.chat, place.thread, text, if_unreachable=unreachable)
            )
        self.commit.post(
            OutgoingMessage(
                "sendMessage", place.chat, place.thread, last, page.markup(), reply_to=reply_to,
                if_unreachable=unreachable,
            )
        )  # fmt: skip

    def reply(self, page: Page) -> None:
        asked = self.update.message and not self.private
        self.post(self.place, page, reply_to=self.message_id if asked else 0)

    def say(self, key: str, /, **values: Any) -> None:
        self.reply(Page([self.t(key, **values)]))

    def show(self, page: Page) -> None:
        """In place of the form that was tapped, or else as a new message."""
        if self.on_form:
            self.redraw(page)
        else:
            self.post(self.place, page)

    def redraw(self, page: Page) -> None:
        self.commit.merge("edits", self._edit(page))

    def conclude(self, page: Page, *, rolled: bool = False) -> None:
        """A result. It takes a fresh form's place, unless it has dice, which nobody may miss."""
        if self.on_fresh_form and not rolled and len(page.texts()) == 1:
            self.commit.post(self._edit(page))
        else:
            self.post(self.place, page)
            self.drop_form()

    def drop_form(self) -> None:
        if self.on_form:
            self.commit.merge(
                "later", OutgoingMessage("deleteMessage", self.place.chat, message_id=self.message_id)
            )

    def whisper(self, view: AnyView, page: Page) -> None:
        """To the view's reader, in private. If they have not pressed Start, the table gets a link."""
        self.post(Place(view.actor.id), headed(view, page), unreachable=self.start_notice(view.actor.name))

    def start_notice(self, name: str) -> OutgoingMessage:
        place = self.stored.place if self.stored else self.place
        t = texts(self.table.language) if self.table else self.t
        page = Page([t("start.needed", name=name)], [[self.start_link(t)]])
        return OutgoingMessage("sendMessage", place.chat, place.thread, page.text(), page.markup())

    def start_link(self, t: Texts) -> Button:
        """It names the table, which the private chat then turns to."""
        url = f"https://t.me/{self.services.username}?start={self.table.id if self.table else 'table'}"
        return Button(t.plain("button.open_private"), url=url)

    def _edit(self, page: Page) -> OutgoingMessage:
        place = self.place
        return OutgoingMessage(
            "editMessageText", place.chat, place.thread, page.text(), page.markup(), self.message_id
        )


def headed(view: AnyView, page: Page) -> Page:
    """In private every message names its table, as one person may sit at several."""
    if not view.actor.behind_screen:
        return page
    return Page(
        [view.t("private.header", title=view.table.title, game=view.table.game), *page.lines], page.rows
    )
