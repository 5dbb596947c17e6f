"""A character's name, and their leaving and coming back."""

from typing import Literal, get_args

from bot.language.names import refuse_keyword
from bot.play.request import Request
from bot.play.telling import SHEET_EDIT
from bot.ui import AnyView, Flow, Next, Page
from rules.core.cast import PresenceChanged, Remove, Rename, Renamed, SetPresence

flow = Flow()
Leave = Literal["out", "away"]


@flow.step
def name_and_presence(view: AnyView, character: int) -> Page:
    found = view.peek.own(character)
    leaves = [
        view.to(f"button.presence.{leave}", confirm_leaving(character, leave))
        for leave in get_args(Leave)
        if view.may(SetPresence(character, leave))
    ]
    offered = [
        view.to("button.rename", ask_new_name(character)),
        view.do("button.presence.here", SetPresence(character, "here")),
        *leaves,
        view.to("button.presence.gone", confirm_retiring(character)),
    ]
    return Page([view.t("sheet.plain", who=found.who, presence=found.presence)], offered)


@flow.step
def ask_new_name(view: AnyView, character: int) -> Page:
    return Page([view.t("ask.name", who=view.peek.own(character).who)], asks=True)


@flow.answer(ask_new_name)
async def take_name(req: Request, text: str, character: int) -> Next:
    refuse_keyword(text)
    return req.onward(Rename(character, text), name_and_presence(character))


@flow.step
def confirm_leaving(view: AnyView, character: int, leave: Leave) -> Page:
    view.require(SetPresence(character, leave))
    asked = view.t(f"leave.{leave}", who=view.peek.character(character).who)
    return Page([asked], [view.do("button.leave", SetPresence(character, leave))])


@flow.step
def confirm_retiring(view: AnyView, character: int) -> Page:
    offered = [
        view.do("button.retire", SetPresence(character, "gone")),
        view.do("button.remove", Remove(character)),
    ]
    return Page([view.t("retire.title", who=view.peek.own(character).who)], offered)


flow.variant(PresenceChanged, lambda event: event.presence)

flow.add(SHEET_EDIT, True, key=Renamed)
