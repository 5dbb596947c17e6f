"""/start and /help, and a command that nobody knows."""

from aiogram.filters import Command
from aiogram.types import Message

from bot.features.lookup.articles import Rules
from bot.features.menu.menus import Menu
from bot.features.sheets.joining import Joining
from bot.features.tables.opening import greet
from bot.storage import tables
from bot.ui.buttons import Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply, headed
from rules.core.refusal import refuse

flow = Flow("welcome")


@flow.message(ChatCommand("start", "nowhere"))
async def start(_: Message, arguments: str, caller: Caller, reply: Reply) -> Next:
    """A link from a group carries its table's id."""
    origin = caller.origin
    if arguments and not origin.in_private and not caller.table:
        await greet(caller, reply)
        return None
    seats = await caller.tables.of_user(origin.user) if origin.in_private and arguments else ()
    if linked := next((seat for seat in seats if seat.table.id == arguments), None):
        caller.record = linked
        caller.language = (await caller.private_view(origin.user)).t.language
        tables.act_on(reply.commit, origin.user, linked.table.id)
    return await _help(caller, reply)


@flow.message(ChatCommand("help", rare=True))
async def help_here(_: Message, caller: Caller, reply: Reply) -> Next:
    return await _help(caller, reply)


async def _help(caller: Caller, reply: Reply) -> Next:
    view, table, private = caller.view(), caller.table, caller.origin.in_private
    rules = view.to("button.rules", Rules.contents)
    if not (table or private):
        await greet(caller, reply, again=True)
        return None
    first = (
        [button for feature in caller.catalog.features for button in feature.welcome(view)] if private else []
    )
    if not table:
        url = f"https://t.me/{reply.bot_username}?startgroup=play"
        return Page(
            [view.t("help.private")], [*first, Button(view.label("button.add_to_group"), url=url), rules]
        )
    role = "gm" if view.by_gm else "player" if table.character_of(view.actor.id) else "guest"
    ways = [
        *first,
        view.to("button.join", Joining.how) if role == "guest" else None,
        view.to("button.menu", Menu.main),
    ]
    desk = reply.start_link(view.t) if view.by_gm and not private else None
    key = f"help.{role}_in_private" if view.actor.behind_screen and role != "guest" else f"help.{role}"
    return headed(view, Page([view.t(key)], [*ways, rules, desk]))


async def _is_command(message: Message) -> bool:
    return (message.text or "").lstrip().startswith("/")


@flow.message(_is_command)
async def unknown_command(message: Message, caller: Caller, reply: Reply) -> None:
    """In a group it may be another bot's."""
    command = Command.extract_command(message.text or "")
    if any(command.command.casefold() in known.commands for known in caller.catalog.commands.values()):
        caller.require_table()
        refuse("not_in_this_game")
    if command.mention or caller.origin.in_private:
        reply.say("unknown_command")
