"""/roll and /gmroll."""

import re
import secrets

from aiogram.dispatcher.event.bases import skip
from aiogram.filters import CommandObject

from bot.features.dice.fields import with_fields
from bot.features.dice.naming import saved_roll
from bot.features.dice.text import roll_text
from bot.language.words import words
from bot.play.request import Request
from bot.storage.tables import Place
from bot.ui import AnyView, Flow, Html, Page, Step
from bot.ui.buttons import fits_a_card
from bot.ui.flow import once
from bot.ui.texts import strip
from rules.core import refuse
from rules.core.formula import evaluate, is_formula
from rules.core.rolls import Roll, Rolled, RolledInSecret, read_formula

flow = Flow()
_DICE_WITH_NO_TABLE = "1d6"
_OPEN, _HIDDEN = ("roll", "r", *words("alias.roll")), ("gmroll", "gr", *words("alias.gmroll"))
# With no space after the command: /roll2d6, /rd20.
_RUN_TOGETHER = re.compile(rf"({'|'.join(_OPEN + _HIDDEN)})((?:\d+[x#х])?\d*[dдкk](?:[\d%]|[fф]\b).*)", re.I)


@flow.command("r", "nowhere")
@flow.command("roll")
async def roll_openly(req: Request, arguments: str) -> None:
    await _roll_typed(req, arguments, hidden=False)


@flow.command("gr", "nowhere")
@flow.command("gmroll")
async def roll_in_secret(req: Request, arguments: str) -> None:
    await _roll_typed(req, arguments, hidden=True)


@flow.handles("command")
async def roll_run_together(req: Request, typed: CommandObject) -> None:
    name, glued = (_RUN_TOGETHER.match(typed.command) or skip()).groups()
    await _roll_typed(req, f"{glued} {typed.args or ''}", hidden=name.casefold() in _HIDDEN)


async def _roll_typed(req: Request, arguments: str, *, hidden: bool) -> None:
    text, table = " ".join(arguments.split()), req.table
    if not text:
        text = req.registry.games[table.game].usual_dice(table.state) if table else _DICE_WITH_NO_TABLE
    elif not is_formula(text):
        text = saved_roll(await req.records.saved_rolls(req.origin.user), text) or text
    if table:
        text = with_fields(req.view, text, req.replied)
    if label := read_formula(text).label:
        text = text.removesuffix(label) + req.prose(label) if text.endswith(label) else text
    req.prose.refuse_loss()
    await _roll(text, hidden, req)


@once
@flow.action
async def roll_again(req: Request, hidden: bool, text: str = "", key: str = "") -> None:
    """`key` stands for a text that is too long for a button."""
    text = text or await req.records.formula(key) or refuse("roll_forgotten")
    await _roll(text, hidden, req)


async def _roll(text: str, hidden: bool, req: Request) -> None:
    formula, view, table = read_formula(text), req.view, req.table
    again = view.to("button.again", _again(req, text, hidden))
    # A hidden roll needs a GM to go to, and a player's own private rolls are no part of the game.
    if table and (not table.narrated if hidden else view.by_gm or not view.actor.behind_screen):
        await req.play(Roll(text, hidden), button=again)
        return
    results = evaluate(
        formula, lambda count, sides: tuple(secrets.randbelow(sides) + 1 for _ in range(count))
    )
    name = view.actor.name
    page = Page([roll_text(view.t, name, formula.label, results)], [again])
    if hidden and not req.origin.in_private:
        req.reply.post(Place(req.person().id), page, if_unreachable=req.reply.start_notice(name))
        req.reply.say("roll.for_oneself", by=name)
    else:
        req.reply.answer(page)
    req.reply.toast(strip(page.lines[0]))


def _again(req: Request, text: str, hidden: bool) -> Step:
    whole = roll_again(hidden, text)
    return whole if fits_a_card(whole) else roll_again(hidden, key=req.records.keep_formula(text))


flow.events(Rolled, RolledInSecret, role="aside")


@flow.line
def rolled(view: AnyView, event: Rolled) -> Html:
    return roll_text(view.t, event.by, event.label, event.results)
