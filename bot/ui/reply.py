"""What one update answers with. It all goes into the commit: nothing is sent before that is made."""

from typing import Any

import msgspec

from bot.delivery.markup import masked
from bot.storage.commit import Commit
from bot.storage.outbox import REACT, OutgoingMessage
from bot.storage.tables import Place
from bot.ui import buttons
from bot.ui.buttons import Button, Payload, Step, Tapped
from bot.ui.caller import Caller
from bot.ui.page import Page
from bot.ui.registry import Registry
from bot.ui.texts import Texts, clip, texts
from bot.ui.view import AnyView
from rules.core import AnyTable, Command, changed

LONGEST_TOAST = 200
_LONGEST_GLANCE = 60
_WAITING_REACTIONS = 50


class Reply:
    def __init__(self, caller: Caller, bot_username: str) -> None:
        self._caller = caller
        self.bot_username = bot_username
        self.start_over()

    def start_over(self) -> None:
        """Forgets every change and message so far."""
        origin, table = self._caller.origin, self._caller.table
        self.commit = Commit(origin.user, origin.place.chat)
        self.commit.by_gm = bool(table and origin.user in table.gms)
        self.tap_answer: dict[str, Any] = {}
        self.inline_answer: dict[str, Any] | None = None

    def toast(self, text: str, *, insist: bool = False) -> None:
        """Seen by the tapper alone. With `insist`, a long one stays until it is dismissed."""
        alert = {"show_alert": "true"} if insist and len(text) > _LONGEST_GLANCE else {}
        self.tap_answer = {"text": clip(masked(text), LONGEST_TOAST), **alert}

    def post(self, place: Place, page: Page, *, mode: str = "c", **fields: Any) -> None:
        """A card. `fields` are those of its last message."""
        *first, last = page.texts()
        # A long card's parts keep their order, as nothing passes a result.
        bare = self.message(
            place, if_unreachable=fields.get("if_unreachable"), merges=fields.get("merges", False)
        )
        for text in first:
            self.commit.post(changed(bare, text=text))
        markup = self._keyboard(page, mode)
        self.commit.post(changed(bare, text=last, markup=markup, **fields))

    def answer(self, page: Page, *, mode: str = "c") -> None:
        """In the update's own chat: to everyone there, unless it came unseen by them."""
        origin = self._caller.origin
        if origin.ephemeral_id:
            markup = self._keyboard(page, mode)
            self.commit.merge("panels", self.ephemeral(page.text(), markup), f"answer:{origin.user}")
        elif origin.typed and not origin.in_private:
            self.post(origin.place, page, mode=mode, reply_to=origin.message_id)
        else:
            self.post(origin.place, page, mode=mode)

    def say(self, key: str, /, **values: Any) -> None:
        self.answer(Page([self._caller.t(key, **values)]))

    @property
    def on_shared_page(self) -> bool:
        """Only such a page or a panel is ever replaced or deleted, so no tap can wipe out a result."""
        origin = self._caller.origin
        return bool(origin.tap and origin.message_id and any(data[:1] == "f" for data in origin.offered))

    def turn(self, page: Page) -> None:
        """A page that anyone may turn: in place of the one that was tapped, or else a new one."""
        origin = self._caller.origin
        if not self.on_shared_page:
            self.answer(page, mode="f")
            return
        markup = self._keyboard(page, "f")
        edit = OutgoingMessage(
            "editMessageText", origin.place.chat, origin.place.thread, page.text(), markup, origin.message_id
        )
        self.commit.merge("edits", edit)

    def drop_shared_page(self) -> None:
        origin = self._caller.origin
        if self.on_shared_page:
            self.commit.merge(
                "edits", OutgoingMessage("deleteMessage", origin.place.chat, message_id=origin.message_id)
            )

    def document(self, place: Place, name: str, content: bytes, caption: Page, **fields: Any) -> None:
        self.file(place, caption, method="sendDocument", file_name=name, file=content, **fields)

    def file(self, place: Place, caption: Page, **fields: Any) -> None:
        self.commit.post(self.message(place, text=caption.text(), markup=self._keyboard(caption), **fields))

    def react(self, chat: int, message: int, emoji: str) -> None:
        """With spare budget. In a chat that has none for long, newer ones take the place of the old."""
        if message:
            reaction = OutgoingMessage(REACT, chat, message_id=message, reaction=emoji)
            self.commit.merge("later", reaction, f"react:{message % _WAITING_REACTIONS}")

    def retire(self, topic: str) -> None:
        """Takes the buttons off the table's cards that ask this."""
        record = self._caller.require_table()
        self.commit.retire(record.place.chat, f"{record.table.id}:{topic}")

    def wake(self) -> None:
        """Sends whatever was being kept for this chat."""
        self.commit.wake(self._caller.origin.place.chat)

    def whisper(self, view: AnyView, page: Page) -> None:
        """To the view's reader, in private. If they have not pressed Start, the table gets a link."""
        self.post(Place(view.actor.id), headed(view, page), if_unreachable=self.start_notice(view.actor.name))

    def repeat(self) -> None:
        """Has the message that the tapped one replies to handled again, straight after this update."""
        sent = self._caller.origin.sent["reply_to_message"]
        self.commit.next_update = msgspec.json.encode({"update_id": 0, "repeated": True, "message": sent})

    def tell_of_private(self) -> None:
        t = self._caller.t
        if self._caller.origin.tap:
            self.toast(t.plain("sent_in_private"))
        else:
            self.answer(Page([t("sent_in_private")], [self.start_link(t)]))

    def start_notice(self, name: str) -> OutgoingMessage:
        record = self._caller.record
        place, t = (
            (record.place, texts(record.table.language))
            if record
            else (self._caller.origin.place, self._caller.t)
        )
        markup = buttons.keyboard([(self.start_link(t), "")])
        return OutgoingMessage("sendMessage", place.chat, place.thread, t("start.needed", name=name), markup)

    def start_link(self, t: Texts) -> Button:
        """It names the table, which the private chat then turns to."""
        table = self._caller.table
        return Button(t.plain("button.open_private"), url=self.link(table.id if table else "table"))

    def link(self, payload: str) -> str:
        return f"https://t.me/{self.bot_username}?start={payload}"

    def message(self, place: Place, **fields: Any) -> OutgoingMessage:
        origin = self._caller.origin
        root = origin.thread_root if place == origin.place else 0
        return changed(OutgoingMessage("sendMessage", place.chat, place.thread, reply_to=root), **fields)

    def ephemeral(self, text: str, markup: str) -> OutgoingMessage:
        origin = self._caller.origin
        answers = origin.ephemeral_id if origin.typed else 0
        return self.message(
            origin.place,
            text=text,
            markup=markup,
            receiver=origin.user,
            tap=origin.tap,
            ephemeral_reply_to=answers,
        )

    def _keyboard(self, page: Page, mode: str = "c") -> str:
        return card_keyboard(self._caller.registry, page.buttons, self._caller.table, mode)


def card_keyboard(registry: Registry, offered: list[Button], table: AnyTable | None, mode: str = "c") -> str:
    return buttons.keyboard(
        (button, card_data(registry, button.payload, table, mode) if button.payload else "")
        for button in offered
    )


def card_data(registry: Registry, payload: Payload, table: AnyTable | None, mode: str = "c") -> str:
    # Only moves go stale. Without stamps, a board's buttons stay the same from move to move.
    if isinstance(payload, Step):
        stale = payload.makes_move
    else:
        stale = not payload.shared or type(payload).promise is not Command.promise
    stamp = table.moves if table and stale else 0
    return Tapped(mode, table.id if table else "", stamp, registry.version, buttons.encode(payload)).data()


def headed(view: AnyView, page: Page) -> Page:
    """In private every message names its table, as one person may sit at several."""
    if not (view.actor.behind_screen and view.table_if_any):
        return page
    header = view.t("private.header", title=view.table.title, game=view.table.game_title)
    return Page([header, *page.lines], page.buttons)
