"""Joining: a ready character at once, or one's own step by step. Both end on the sheet."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.sheets.sheets import Sheets
from bot.language.names import refuse_keyword
from bot.ui.buttons import Go, go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.texts import short
from bot.ui.view import AnyView
from rules.core.cast import Claim, Join
from rules.core.limits import look

flow = Flow("joining")


class Joining(StatesGroup):
    how = State()
    name = State()
    named = State()


@flow.message(ChatCommand("join", "group"))
async def join(_: Message, arguments: str, view: AnyView) -> Next:
    refuse_keyword(arguments)
    prepared = (c.id for c in view.state.characters if c.claimable and look(c.name) == look(arguments))
    return next(map(Claim, prepared), Join(arguments))


@flow.step(Joining.how)
def how(view: AnyView) -> Page:
    if mine := view.table.character_of(view.actor.id):
        view.require(Join())
        return Page(
            [view.t("join.again", who=mine.who)], [view.do("button.come_back", Join(), go(Sheets.sheet))]
        )
    claims = [
        view.do("button.claim", Claim(c.id), go(Sheets.sheet), name=short(c.name))
        for c in view.state.characters
        if c.claimable
    ]
    if not any(claims):
        view.require(Join())
    ready = view.do("button.ready_character", Join(), go(Sheets.sheet))
    return Page(
        [view.t("join.how")], [*claims, ready, ready and view.to("button.own_character", Joining.name)]
    )


@flow.step(Joining.name)
def name(view: AnyView) -> Page:
    view.require(Join())
    keep = view.do("button.keep_name", Join(), go(Joining.named), name=short(view.actor.name))
    return Page([view.t("join.name")], [keep], asks=True)


@flow.message(Joining.name, Answer())
async def take_name(_: Message, text: str) -> Next:
    refuse_keyword(text)
    return Onward(Join(text), go(Joining.named))


@flow.step(Joining.named)
def named(view: AnyView) -> Go:
    return view.presenter.creation(view, view.my_character().id) or go(Sheets.sheet)
