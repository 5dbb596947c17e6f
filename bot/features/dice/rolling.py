"""/roll and /gmroll."""

import re
import secrets

from aiogram.filters import Command, CommandObject
from aiogram.types import CallbackQuery, Message

from bot.features.dice.naming import saved_roll
from bot.features.dice.text import roll_text
from bot.language.words import words
from bot.play.moves import Moves
from bot.play.services import Services
from bot.storage import rolls
from bot.storage.commit import Commit
from bot.storage.tables import Place
from bot.ui.buttons import Action, fits_a_card
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from bot.ui.texts import strip
from rules.core.formula import evaluate, is_formula
from rules.core.refusal import refuse
from rules.core.rolls import Roll, read_formula

flow = Flow("rolling")
_DICE_WITH_NO_TABLE = "1d6"
_OPEN, _HIDDEN = ("roll", "r", *words("alias.roll")), ("gmroll", "gr", *words("alias.gmroll"))
# With no space after the command: /roll2d6, /rd20.
_RUN_TOGETHER = re.compile(rf"({'|'.join(_OPEN + _HIDDEN)})((?:\d+[x#х])?\d*[dдкk](?:[\d%]|[fф]\b).*)", re.I)


class RollAgain(Action):
    hidden: bool
    text: str = ""
    # Stands for a text that is too long for a button.
    key: str = ""
    once = True


@flow.message(Command(_RUN_TOGETHER, ignore_mention=True))
@flow.message(ChatCommand("gr", "nowhere"))
@flow.message(ChatCommand("r", "nowhere"))
@flow.message(ChatCommand("gmroll"))
@flow.message(ChatCommand("roll"))
async def roll_typed(
    _: Message,
    command: CommandObject,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
    prose: Prose,
) -> None:
    name, glued = command.regexp_match.groups() if command.regexp_match else (command.command, "")
    text, table = " ".join(f"{glued} {command.args or ''}".split()), caller.table
    if not text:
        text = caller.catalog.rules[table.game].usual_dice(table.state) if table else _DICE_WITH_NO_TABLE
    elif not is_formula(text):
        text = saved_roll(await rolls.saved_by(services.script, caller.origin.user), text) or text
    if label := read_formula(text).label:
        text = text.removesuffix(label) + prose(label) if text.endswith(label) else text
    prose.refuse_loss()
    await _roll(text, name.casefold() in _HIDDEN, caller, reply, moves)


@flow.callback_query(Picked(RollAgain))
async def roll_again(
    _: CallbackQuery, button: RollAgain, caller: Caller, reply: Reply, moves: Moves, services: Services
) -> None:
    text = button.text or await rolls.kept_for_button(services.script, button.key) or refuse("roll_forgotten")
    await _roll(text, button.hidden, caller, reply, moves)


async def _roll(text: str, hidden: bool, caller: Caller, reply: Reply, moves: Moves) -> None:
    formula, view, table = read_formula(text), caller.view(), caller.table
    again = view.to("button.again", _again(reply.commit, text, hidden))
    # A hidden roll needs a GM to go to, and a player's own private rolls are no part of the game.
    if table and (not table.narrated if hidden else view.by_gm or not view.actor.behind_screen):
        await moves.play(Roll(text, hidden), button=again)
        return
    results = evaluate(
        formula, lambda count, sides: tuple(secrets.randbelow(sides) + 1 for _ in range(count))
    )
    name = view.actor.name
    page = Page([roll_text(view.t, name, formula.label, results)], [again])
    if hidden and not caller.origin.in_private:
        reply.post(Place(caller.person().id), page, if_unreachable=reply.start_notice(name))
        reply.say("roll.for_oneself", by=name)
    else:
        reply.answer(page)
    reply.toast(strip(page.lines[0]))


def _again(commit: Commit, text: str, hidden: bool) -> RollAgain:
    whole = RollAgain(hidden, text)
    return whole if fits_a_card(whole) else RollAgain(hidden, key=rolls.keep_for_button(commit, text))
