"""Reads a tap's button or a message's part in a panel, and carries out what the handler returns."""

from typing import Any

from aiogram import BaseMiddleware
from aiogram.dispatcher.event.bases import UNHANDLED
from aiogram.types import Message, TelegramObject

from bot.middlewares.table import Handler
from bot.play.moves import Moves
from bot.storage.fsm import TransactionalStorage
from bot.ui.buttons import Action, Go, Tapped, Then
from bot.ui.caller import Caller
from bot.ui.flow import Next, Onward
from bot.ui.lines import lines_of
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from rules.core.data import Frozen
from rules.core.events import seen_by
from rules.core.move import Command
from rules.core.refusal import Refused, refuse


class MessageMiddleware(BaseMiddleware):
    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
        assert isinstance(event, Message)
        panel: Panel = data["panel"]
        storage: TransactionalStorage = data["fsm_storage"]
        await panel.hear(may_answer=not (event.text or event.caption or "").lstrip().startswith("/"))
        storage.checkpoint()
        try:
            return await handler(
                event, data | {"replied": _replied(data["caller"], event), "prose": Prose(event)}
            )
        except Refused as refused:
            if not panel.answered:
                raise
            # The question stands, so that a better answer is heard.
            data["reply"].start_over()
            why = data["caller"].t(f"refusal.{refused.refusal.reason}", **refused.refusal.details)
            if await panel.go_on("stay", [why]) and not panel.in_hand:
                data["reply"].answer(Page([why]))
            return None


def _replied(caller: Caller, message: Message) -> int | None:
    """The character of whoever's message this one replies to."""
    parent = message.reply_to_message
    if not (caller.table and parent and parent.from_user) or parent.forum_topic_created:
        return None
    character = caller.table.character_of(parent.from_user.id)
    return character.id if character else None


class ButtonMiddleware(BaseMiddleware):
    """Gives handlers the `button` that was tapped."""

    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
        caller: Caller = data["caller"]
        panel: Panel = data["panel"]
        tapped = caller.origin.tapped or refuse("settled")
        await panel.hear(may_answer=False)
        data["fsm_storage"].checkpoint()
        if tapped.mode == "p":
            button = await _on_panel(caller, panel, tapped)
        else:
            button = _on_card(caller, data["reply"], tapped)
        return None if button is None else await handler(event, data | {"button": button})


async def _on_panel(caller: Caller, panel: Panel, tapped: Tapped) -> Frozen | None:
    owner, _, mark = tapped.payload.partition(":")
    if owner != str(caller.origin.user):
        name = caller.table.members.get(int(owner)) if caller.table and owner.isdecimal() else None
        refuse("not_your_panel", name=name) if name else refuse("strangers_panel")
    return await panel.take_tap(tapped.stamp, mark)


def _on_card(caller: Caller, reply: Reply, tapped: Tapped) -> Frozen:
    table = caller.table
    if tapped.table and not table:
        # A button of a table that is out of reach must not act as if the chat had none.
        refuse("table_gone")
    button = caller.catalog.decode(caller.game, tapped.payload) or refuse("settled")
    if (
        button.once
        if isinstance(button, Action)
        else isinstance(button, Command) and not (button.quiet or button.shared)
    ):
        # After an undo the same button may rightly make its move again.
        undone = len(table.undone) if table and isinstance(button, Command) else 0
        origin = caller.origin
        message = origin.message_id or f"{origin.user}.{origin.ephemeral_id}.{origin.sent_at}"
        reply.commit.button = f"{message}:{tapped.stamp}:{tapped.payload}:{undone}"
    return button


class FollowMiddleware(BaseMiddleware):
    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
        result = await handler(event, data)
        if result is not UNHANDLED:
            if "prose" in data and not (result is None or isinstance(result, Page)):
                data["prose"].refuse_loss()
            await _follow(result, data["caller"], data["reply"], data["panel"], data["moves"])


async def _follow(result: Next, caller: Caller, reply: Reply, panel: Panel, moves: Moves) -> None:
    then: Then = panel.then
    if isinstance(result, Go):
        caller.person()
        await panel.show(result)
        return
    if isinstance(result, Onward):
        result, then = result
    news = []
    if isinstance(result, Page):
        reply.answer(result)
    elif result is not None:
        caller.require_table()
        caller.person()
        outcome = await moves.play(result, brief=then is not None)
        view = caller.view()
        # In a group the card says it, but may be far above the panel.
        news = lines_of(view, seen_by(view.reader, outcome.events))[:3] if then else []
    if then or panel.in_hand:
        await panel.go_on(then, news)
