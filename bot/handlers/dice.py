"""/roll, /gmroll and named rolls."""

import re
import secrets

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.exchange import Exchange
from bot.games import GAMES
from bot.handlers.commands import Said
from bot.handlers.routing import asked, pressed
from bot.play import play
from bot.storage import rolls
from bot.storage.tables import Place
from bot.ui import actions
from bot.ui.articles import loose
from bot.ui.cards import LONGEST_TOAST, fits_a_button
from bot.ui.dice import roll_text
from bot.ui.page import Page
from bot.ui.texts import clip, short, strip
from bot.ui.typed import split_name
from rules.core import limits
from rules.core.formula import FormulaError, evaluate, parse
from rules.core.refusal import refuse
from rules.core.rolls import Roll, read_formula

_DICE_WITH_NO_TABLE = "1d6"
MOST_SAVED = 30
_LONGEST_SAVED_NAME = 32


def router() -> Router:
    router = Router(name="dice")
    router.message.register(roll_typed, asked("roll", "gmroll"))
    router.message.register(save, asked("save"))
    router.callback_query.register(roll_again, pressed(actions.RollAgain))
    router.callback_query.register(list_saved, pressed(actions.SavedRolls))
    router.callback_query.register(forget, pressed(actions.ForgetRoll))
    return router


async def roll_typed(_: Message, exchange: Exchange, said: Said) -> None:
    table, text = exchange.table, " ".join(said.arguments.split())
    if not text:
        text = GAMES[table.game].game.usual_dice(table.state) if table else _DICE_WITH_NO_TABLE
    elif not _is_formula(text):
        saved = await rolls.saved_by(exchange.services.script, exchange.actor.id)
        if found := split_name(((name, name) for name in saved), text):
            text = _saved_text(found[0], saved[found[0]], found[1])
    await _roll(exchange, text, hidden=said.command == "gmroll")


async def roll_again(_: CallbackQuery, exchange: Exchange, button: actions.RollAgain) -> None:
    exchange.refuse_if_table_gone()
    text = (
        button.text
        or await rolls.kept_for_button(exchange.services.script, button.key)
        or refuse("roll_forgotten")
    )
    await _roll(exchange, text, button.hidden)


async def save(message: Message, exchange: Exchange, arguments: str) -> None:
    if not arguments:
        await list_saved(message, exchange)
        return
    user = exchange.person().id
    name, formula = _name_and_formula(limits.tidy(arguments))
    saved = await rolls.saved_by(exchange.services.script, user)
    same = [other for other in saved if limits.fold(other) == limits.fold(name)]
    if len(saved) >= MOST_SAVED and not same:
        refuse("too_many_saved", limit=MOST_SAVED)
    for other in same:
        rolls.forget(exchange.commit, user, other)
    rolls.save(exchange.commit, user, name, formula)
    exchange.say("saved.done", name=name, formula=formula)


async def list_saved(_: Message | CallbackQuery, exchange: Exchange) -> None:
    _show_saved(exchange, await rolls.saved_by(exchange.services.script, exchange.person().id))


async def forget(_: CallbackQuery, exchange: Exchange, button: actions.ForgetRoll) -> None:
    user = exchange.actor.id
    saved = await rolls.saved_by(exchange.services.script, user)
    name = next((name for name in saved if rolls.key_of(f"{user} {name}") == button.key), None) or refuse(
        "not_your_roll"
    )
    rolls.forget(exchange.commit, user, name)
    _show_saved(exchange, {other: formula for other, formula in saved.items() if other != name})


async def _roll(exchange: Exchange, text: str, hidden: bool) -> None:
    formula, table, actor = read_formula(text), exchange.table, exchange.actor
    again = _button_for(exchange, text, hidden)
    # A player's own private rolls are nobody's business, and no part of the game.
    if table and (hidden or not exchange.private or actor.id in table.gms):
        await play(exchange, Roll(text, hidden), again=again)
        return
    results = evaluate(
        formula, lambda count, sides: tuple(secrets.randbelow(sides) + 1 for _ in range(count))
    )
    t = exchange.t
    page = Page(
        [roll_text(t, actor.name, formula.label, results)],
        [[loose(t.plain("button.again"), again, form=False)]],
    )
    if hidden and not exchange.private:
        # With no table there is no GM but the one who asked.
        exchange.post(Place(exchange.person().id), page, unreachable=exchange.start_notice(actor.name))
        exchange.say("event.core.RolledInSecret", by=actor.name)
    else:
        exchange.conclude(page, rolled=True)
    exchange.toast = clip(strip(page.lines[0]), LONGEST_TOAST)


def _button_for(exchange: Exchange, text: str, hidden: bool) -> actions.RollAgain:
    inline = actions.RollAgain(hidden, text)
    return (
        inline
        if fits_a_button(inline)
        else actions.RollAgain(hidden, key=rolls.keep_for_button(exchange.commit, text))
    )


def _show_saved(exchange: Exchange, saved: dict[str, str]) -> None:
    t, table, user = exchange.t, exchange.table, exchange.actor.id
    page = Page([t("saved.title", name=exchange.actor.name) if saved else t("saved.none")])
    for name, formula in saved.items():
        page.lines.append(t("saved.line", name=name, formula=clip(formula, 60)))
        page.rows.append(
            [
                loose(
                    f"🎲 {short(name, 18)}",
                    _button_for(exchange, _saved_text(name, formula, ""), False),
                    table,
                ),
                loose(t.plain("button.discard"), actions.ForgetRoll(rolls.key_of(f"{user} {name}")), table),
            ]
        )
    exchange.show(page)


def _saved_text(name: str, formula: str, rest: str) -> str:
    """`/roll атака +2` adds to the formula. Its name is the label unless there is another."""
    text = f"{formula} {rest}".strip()
    return text if read_formula(text).label else f"{text} # {name}"


def _name_and_formula(text: str) -> tuple[str, str]:
    """The formula begins at the first word from which the rest reads as one."""
    words = text.split(maxsplit=8)
    start = next((n for n in range(len(words)) if _is_formula(" ".join(words[n:]))), None)
    if start is None and (attempt := re.search(r"\s(\S*\d.*)", text)):
        read_formula(attempt[1])
    name = " ".join(words[: start or 0]).rstrip(" =:—–-")
    if not name:
        refuse("save_usage")
    return limits.phrase(name, _LONGEST_SAVED_NAME), " ".join(words[start:])


def _is_formula(text: str) -> bool:
    try:
        parse(text)
    except FormulaError:
        return False
    return True
