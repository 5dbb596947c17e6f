"""/start and /help, and a command that nobody knows."""

from aiogram.filters import CommandObject

from bot.features.lookup.articles import rule_contents
from bot.features.sheets.joining import how_to_join
from bot.features.tables.opening import greet
from bot.play.request import Request
from bot.ui import Button, Flow, Next, Page
from bot.ui.menus import main_menu, scene_lines
from bot.ui.reply import headed
from bot.ui.view import Menu
from rules.core import refuse

flow = Flow()

# What comes first under /start in a private chat, which may have no table.
WELCOME = Menu()


@flow.command("start", "nowhere")
async def start(req: Request, arguments: str) -> Next:
    """A link from a group carries its table's id."""
    origin = req.origin
    if arguments and not origin.in_private and not req.table:
        return await greet(req)
    seats = await req.tables.of_user(origin.user) if origin.in_private and arguments else ()
    if linked := next((seat for seat in seats if seat.table.id == arguments), None):
        req.record = linked
        req.language = (await req.private_view(origin.user)).t.language
        req.records.act_on(origin.user, linked.table.id)
    return await help_here(req, "")


@flow.command("help", rare=True)
async def help_here(req: Request, _: str) -> Next:
    view, table, private = req.view, req.table, req.origin.in_private
    rules = view.to("button.rules", rule_contents())
    if not (table or private):
        return await greet(req, again=True)
    first = view.offered(WELCOME) if private else []
    if not table:
        url = f"https://t.me/{req.reply.bot_username}?startgroup=play"
        return Page(
            [view.t("help.private")], [*first, Button(view.label("button.add_to_group"), url=url), rules]
        )
    role = "gm" if view.by_gm else "player" if table.character_of(view.actor.id) else "guest"
    ways = [
        *first,
        view.to("button.join", how_to_join()) if role == "guest" else None,
        view.to("button.menu", main_menu()),
    ]
    desk = req.reply.start_link(view.t) if view.by_gm and not private else None
    key = f"help.{role}_in_private" if view.actor.behind_screen and role != "guest" else f"help.{role}"
    return headed(view, Page([view.t(key)], [*ways, rules, desk]))


@flow.handles("command", place=100)
async def unknown_command(req: Request, command: CommandObject) -> None:
    """In a group it may be another bot's."""
    if command.command.casefold() in req.registry.spellings:
        req.require_table()
        refuse("not_in_this_game")
    if command.mention or req.origin.in_private:
        req.reply.say("unknown_command")


@flow.command("menu", ephemeral=True)
async def open_menu(req: Request, _: str) -> Next:
    # Whoever posts as the group has no id of their own until they tap.
    view = req.view
    return (
        main_menu() if view.actor.id > 0 else Page(scene_lines(view), [view.to("button.menu", main_menu())])
    )
