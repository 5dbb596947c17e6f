"""/dice: the faces of dice that were thrown by hand."""

import re

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.ui.buttons import go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import AnyView
from rules.core.refusal import refuse
from rules.core.rolls import EnterRealDice

flow = Flow("real_dice")


class RealDice(StatesGroup):
    faces = State()


@flow.message(ChatCommand("dice", rare=True))
async def dice_typed(_: Message, arguments: str) -> Next:
    return _read(arguments) if arguments else go(RealDice.faces)


@flow.step(RealDice.faces)
def ask_faces(view: AnyView) -> Page:
    view.rules.gm_only()
    return Page([view.t("ask.real_dice")], [view.do("button.drop_real_dice", EnterRealDice())], asks=True)


@flow.message(RealDice.faces, Answer())
async def take_faces(_: Message, text: str) -> Next:
    return _read(text)


def _read(text: str) -> EnterRealDice:
    faces = [face for face in re.split(r"[\s,;]+", text) if face]
    if not all(re.fullmatch(r"\d{1,3}", face) for face in faces):
        refuse("real_dice_unread")
    return EnterRealDice(() if faces == ["0"] else tuple(map(int, faces)))
