"""Chats and people coming and going, and /help."""

import contextlib

from aiogram import Router
from aiogram.types import ChatMemberUpdated, Message

from bot.exchange import Exchange, headed
from bot.handlers.forms import Form
from bot.handlers.routing import asked
from bot.handlers.tables import game_choice
from bot.play import play
from bot.storage import tables
from bot.ui import actions
from bot.ui.articles import loose
from bot.ui.buttons import Button, in_rows
from bot.ui.menu import Menu, seats
from bot.ui.page import Page
from rules.core.cast import LeaveChat
from rules.core.refusal import Refused
from rules.core.table import Actor

_ABSENT = ("left", "kicked")


def router() -> Router:
    router = Router(name="chats")
    router.message.register(start, asked("start"))
    router.message.register(help_here, asked("help"))
    router.message.register(unknown_command, asked(""))
    router.message.register(service_message, _is_service)
    router.my_chat_member.register(bot_moved)
    return router


async def start(message: Message, exchange: Exchange, arguments: str) -> None:
    """A link from a group carries its table's id."""
    if exchange.private and arguments:
        mine = await exchange.services.tables.of_user(exchange.actor.id)
        if linked := next((seat for seat in mine if seat.table.id == arguments), None):
            exchange.stored = linked
            exchange.language = (await exchange.private_view(linked.table, exchange.actor.id)).t.language
            tables.act_on(exchange.commit, exchange.actor.id, linked.table.id)
        drafts = exchange.drafts()
        if await drafts.get_state() == Form.importing.state:
            exchange.say("import.ask", title=(await drafts.get_data())["title"], private=True)
            return
    await help_here(message, exchange)


async def help_here(_: Message, exchange: Exchange) -> None:
    t, table = exchange.t, exchange.table
    rules = loose(t.plain("button.rules"), actions.Contents(table.game if table else ""), table, form=False)
    if not table:
        add = Button(
            t.plain("button.add_to_group"), url=f"https://t.me/{exchange.services.username}?startgroup=play"
        )
        exchange.reply(
            Page([t("help.private")], [[add], [rules]])
            if exchange.private
            else game_choice(exchange, 0, "help.group")
        )
        return
    view = exchange.view(form=False)
    role = "gm" if view.by_gm else "player" if table.character_of(exchange.actor.id) else "guest"
    ways = [*(seats(view) if role == "guest" else ()), view.to("button.menu", Menu()), rules]
    if view.by_gm and not exchange.private:
        ways.append(exchange.start_link(t))
    key = f"help.{role}_in_private" if exchange.private and role != "guest" else f"help.{role}"
    exchange.reply(headed(view, Page([t(key)], in_rows(ways))))


async def unknown_command(_: Message, exchange: Exchange) -> None:
    exchange.say("unknown_command")


async def service_message(message: Message, exchange: Exchange) -> None:
    services = exchange.services
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old, new = (
            message.migrate_from_chat_id or message.chat.id,
            message.migrate_to_chat_id or message.chat.id,
        )
        await services.sender.migrate(old, new)
    elif user := message.left_chat_member:
        for stored in await services.tables.in_chat(exchange.place.chat):
            exchange.stored, exchange.place = stored, stored.place
            exchange.actor = Actor(user.id, stored.table.members.get(user.id, ""))
            # Refused for those who never sat at this table.
            with contextlib.suppress(Refused):
                await play(exchange, LeaveChat())


async def bot_moved(change: ChatMemberUpdated, exchange: Exchange) -> None:
    if change.new_chat_member.status in _ABSENT:
        return
    await exchange.load()
    exchange.commit.wake(exchange.place.chat)
    if change.old_chat_member.status in _ABSENT and not exchange.private and not exchange.stored:
        exchange.reply(game_choice(exchange, 0, "help.group"))


async def _is_service(message: Message) -> bool:
    return bool(message.migrate_to_chat_id or message.migrate_from_chat_id or message.left_chat_member)
