"""A character's name, and their leaving and coming back."""

from typing import Literal

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.language.names import refuse_keyword
from bot.ui.buttons import go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core.cast import Remove, Rename, SetPresence

flow = Flow("presence")
Leave = Literal["out", "away"]
_LEAVES: tuple[Leave, ...] = ("out", "away")


class Presences(StatesGroup):
    status = State()
    name = State()
    leave = State()
    retire = State()


@flow.step(Presences.status)
def status(view: AnyView, character: int) -> Page:
    found = view.rules.own(character)
    leaves = [
        view.to(f"button.presence.{leave}", go(Presences.leave, character, leave))
        for leave in _LEAVES
        if view.may(SetPresence(character, leave))
    ]
    offered = [
        view.to("button.rename", go(Presences.name, character)),
        view.do("button.presence.here", SetPresence(character, "here")),
        *leaves,
        view.to("button.presence.gone", go(Presences.retire, character)),
    ]
    return Page([view.t("sheet.plain", who=found.who, presence=found.presence)], offered)


@flow.step(Presences.name)
def name(view: AnyView, character: int) -> Page:
    return Page([view.t("ask.name", who=view.rules.own(character).who)], asks=True)


@flow.message(Presences.name, Answer())
async def take_name(_: Message, text: str, character: int) -> Next:
    refuse_keyword(text)
    return Rename(character, text)


@flow.step(Presences.leave)
def confirm_leaving(view: AnyView, character: int, leave: Leave) -> Page:
    view.require(SetPresence(character, leave))
    asked = view.t(f"leave.{leave}", who=view.rules.character(character).who)
    return Page([asked], [view.do("button.leave", SetPresence(character, leave))])


@flow.step(Presences.retire)
def retire(view: AnyView, character: int) -> Page:
    offered = [
        view.do("button.retire", SetPresence(character, "gone")),
        view.do("button.remove", Remove(character)),
    ]
    return Page([view.t("retire.title", who=view.rules.own(character).who)], offered)
