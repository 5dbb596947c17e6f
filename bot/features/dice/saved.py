"""/save: a person's named rolls."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.dice.naming import readings
from bot.features.dice.rolling import RollAgain
from bot.play.services import Services
from bot.storage import rolls
from bot.ui.buttons import Action, Button, go
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply
from bot.ui.texts import Html, clip, short
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.formula import FormulaError, amend
from rules.core.refusal import refuse

flow = Flow("saved")
MOST_SAVED = 30


class SavedRolls(Action):
    hidden: bool = False


class SaveRoll(Action):
    user: int
    # Stands for the name and the formula.
    key: str


class ForgetRoll(Action):
    key: str


class Saved(StatesGroup):
    all = State()
    forget = State()


@flow.message(ChatCommand("save", rare=True))
async def save_typed(_: Message, arguments: str, caller: Caller, reply: Reply, services: Services) -> Next:
    if not arguments:
        return go(Saved.all, await rolls.saved_by(services.script, caller.person().id), False)
    user, meant, t = caller.person().id, readings(arguments), caller.t
    if len(meant) == 1:
        return await _save(*meant[0], caller, reply, services)
    asked = Page([t("saved.which")])
    for name, formula in meant:
        key = rolls.keep_for_button(reply.commit, f"{name}\n{formula}")
        label = t.plain("saved.line", name=short(name, 20), formula=clip(formula, 16))
        asked += Page([t("saved.reading", name=name, formula=formula)], [Button(label, SaveRoll(user, key))])
    reply.turn(asked)
    return None


@flow.callback_query(Picked(SaveRoll))
async def save_as(
    _: CallbackQuery, button: SaveRoll, caller: Caller, reply: Reply, services: Services
) -> None:
    if button.user != caller.origin.user:
        refuse("not_your_roll")
    name, _break, formula = (await rolls.kept_for_button(services.script, button.key) or "").partition("\n")
    reply.turn(await _save(name, formula or refuse("roll_forgotten"), caller, reply, services))


async def _save(name: str, formula: str, caller: Caller, reply: Reply, services: Services) -> Page:
    user, t = caller.origin.user, caller.t
    saved = await rolls.saved_by(services.script, user)
    same = [other for other in saved if limits.fold(other) == limits.fold(name)]
    if len(saved) >= MOST_SAVED and not same:
        refuse("too_many_saved", limit=MOST_SAVED)
    for other in same:
        rolls.forget(reply.commit, user, other)
    rolls.save(reply.commit, user, name, formula)
    replaced = [t("saved.replaced", formula=saved[other]) for other in same if saved[other] != formula]
    return Page([t("saved.done", name=name, formula=formula), *replaced])


@flow.callback_query(Picked(SavedRolls))
async def list_saved(_: CallbackQuery, button: SavedRolls, caller: Caller, services: Services) -> Next:
    return go(Saved.all, await rolls.saved_by(services.script, caller.person().id), button.hidden)


@flow.step(Saved.all)
def all_saved(view: AnyView, saved: dict[str, str], hidden: bool) -> Page:
    if not saved:
        return Page([view.t("saved.none")])
    key = "button.saved_hidden" if hidden else "button.saved"
    offered = [
        view.to(key, RollAgain(hidden, _text(name, saved[name])), name=short(name, 18)) for name in saved
    ]
    return Page(
        [
            view.t("saved.title", name=view.actor.name),
            view.t("saved.hidden") if hidden else None,
            *_lines(view, saved),
        ],
        offered,
        finish=view.to("button.forget_some", go(Saved.forget, saved, hidden)),
    )


@flow.step(Saved.forget)
def which_to_forget(view: AnyView, saved: dict[str, str], hidden: bool) -> Page:
    offered = [
        view.to("button.forget", ForgetRoll(_key(view.actor.id, name)), name=short(name, 18))
        for name in saved
    ]
    return Page([view.t("saved.forget_which"), *_lines(view, saved)], offered)


@flow.callback_query(Picked(ForgetRoll))
async def forget(
    _: CallbackQuery, button: ForgetRoll, caller: Caller, reply: Reply, panel: Panel, services: Services
) -> Next:
    user = caller.origin.user
    saved = await rolls.saved_by(services.script, user)
    name = next((name for name in saved if _key(user, name) == button.key), None) or refuse("not_your_roll")
    rolls.forget(reply.commit, user, name)
    reply.toast(caller.t.plain("saved.forgotten", name=name, formula=saved.pop(name)))
    return go(Saved.all, saved, panel.in_hand and panel.draft()["hidden"])


def _lines(view: AnyView, saved: dict[str, str]) -> list[Html]:
    return [view.t("saved.line", name=name, formula=clip(formula, 60)) for name, formula in saved.items()]


def _text(name: str, formula: str) -> str:
    try:
        return amend(formula, name, "")
    except FormulaError:
        # It was saved when labels were not checked. A tap on it explains.
        return formula


def _key(user: int, name: str) -> str:
    return rolls.key_of(f"{user} {name}")
