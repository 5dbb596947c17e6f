"""Moves of the game, by button or by command."""

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.exchange import Exchange
from bot.games import GAMES
from bot.handlers.commands import Said
from bot.handlers.forms import open_screen, with_selection
from bot.handlers.routing import asked, pressed
from bot.payloads import payloads
from bot.play import play
from bot.ui import actions, buttons, desk
from bot.ui.cards import LONGEST_TOAST
from bot.ui.menu import Menu, SceneMenu
from bot.ui.settings import Settings
from bot.ui.sheets import Sheet, Sheets
from bot.ui.texts import clip
from bot.ui.typed import by_name, split_name
from bot.ui.view import Recipe, Screen, View
from rules.core.cast import Claim, Join
from rules.core.desk import AddNote, Whisper
from rules.core.engine import Play, together
from rules.core.history import drawn_for_undone_move
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene


def router() -> Router:
    router = Router(name="game")
    router.callback_query.register(tap_move, pressed(Command, Recipe))
    router.callback_query.register(open_plan, pressed(actions.OpenPlan))
    router.message.register(flow, asked("check", "fight", "stress", "panic"))
    for command, handler in (
        ("menu", menu), ("join", join), ("sheet", sheet), ("scene", scene), ("settings", settings),
        ("dice", real_dice), ("note", note), ("whisper", whisper),
    ):  # fmt: skip
        router.message.register(handler, asked(command))
    return router


async def tap_move(_: CallbackQuery, exchange: Exchange, button: Command | Recipe) -> None:
    table, tapped = exchange.seat().table, exchange.tapped
    assert tapped
    if drawn_for_undone_move(table, tapped.stamp):
        refuse("already_undone")
    command = button if isinstance(button, Command) else button.command(exchange.view())
    if tapped.mode.isupper():
        command = await with_selection(exchange, command)
    # Redrawing wipes what the message says, so only one that was made for it may ask for that.
    redraws = tapped.then and any(button.then for button in exchange.offered)
    then = buttons.decode(tapped.then, payloads(table.game)) if redraws else None
    outcome = await play(exchange, command, then=then if isinstance(then, Screen) else None)
    if command.quiet:
        view = exchange.view(outcome.table)
        exchange.toast = clip(view.presenter.quiet_toast(view, command), LONGEST_TOAST)


async def open_plan(_: CallbackQuery, exchange: Exchange, button: actions.OpenPlan) -> None:
    view = exchange.view()
    view.rules.gm_only()
    plan = next((plan for plan in view.table.plans if plan.id == button.plan), None) or refuse("settled")
    await play(
        exchange, together(OpenScene(plan.title), *([view.presenter.foes(plan.foes)] if plan.foes else []))
    )


async def flow(_: Message, exchange: Exchange, said: Said) -> None:
    view = exchange.view()
    exchange.person()
    await _step(exchange, view.presenter.typed(view, said.command, said.arguments))


async def menu(_: Message, exchange: Exchange) -> None:
    if exchange.actor.id > 0:
        await open_screen(exchange, Menu())
        return
    # Whoever posts as the group may be the GM. Their taps will tell, so they are offered everything.
    table = exchange.seat().table
    exchange.show(Menu().draw(View(GAMES[table.game], table, exchange.t, form=True)))


async def settings(_: Message, exchange: Exchange) -> None:
    await _step(exchange, Settings())


async def scene(_: Message, exchange: Exchange, arguments: str) -> None:
    await _step(exchange, OpenScene(arguments) if arguments else SceneMenu())


async def join(_: Message, exchange: Exchange, arguments: str) -> None:
    waiting = ((c.name, c.id) for c in exchange.seat().table.state.characters if c.claimable)
    prepared = by_name(waiting, arguments)
    await _step(exchange, Claim(prepared) if prepared else Join(arguments))


async def sheet(_: Message, exchange: Exchange, arguments: str) -> None:
    table = exchange.seat().table
    if arguments:
        named = by_name(GAMES[table.game].game.names(table.state).items(), arguments)
        await open_screen(exchange, Sheet(named or refuse("no_such_name", name=arguments[:40])))
    else:
        mine = table.character_of(exchange.actor.id)
        await open_screen(exchange, Sheet(mine.id) if mine else Sheets())


async def real_dice(_: Message, exchange: Exchange, arguments: str) -> None:
    question = desk.AskRealDice()
    await _step(exchange, question.answer(exchange.view(), arguments) if arguments else question)


async def note(_: Message, exchange: Exchange, arguments: str) -> None:
    _not_in_public(exchange, arguments)
    await _step(exchange, AddNote(arguments) if arguments else desk.Notes())


async def whisper(_: Message, exchange: Exchange, arguments: str) -> None:
    _not_in_public(exchange, arguments)
    if not arguments:
        await _step(exchange, desk.Whispers())
        return
    listeners = [(c.name, c.id) for c in exchange.seat().table.state.characters if c.player]
    listener, text = split_name(listeners, arguments) or refuse(
        "no_such_name", name=arguments.split()[0][:40]
    )
    await _step(exchange, Whisper(listener, text) if text else desk.AskWhisper(listener))


def _not_in_public(exchange: Exchange, secret: str) -> None:
    if secret and not exchange.private:
        refuse("said_in_public")


async def _step(exchange: Exchange, step: Screen | Play) -> None:
    exchange.seat()
    exchange.person()
    if isinstance(step, Screen):
        await open_screen(exchange, step)
    else:
        await play(exchange, step)
