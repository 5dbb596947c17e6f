"""/dice: the faces of dice that were thrown by hand."""

import re

from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from rules.core import refuse
from rules.core.rolls import EnterRealDice, RealDiceEntered

flow = Flow()


@flow.gm_step
def ask_faces(view: AnyView) -> Page:
    return Page([view.t("ask.real_dice")], [view.do("button.drop_real_dice", EnterRealDice())], asks=True)


@flow.command("dice", rare=True)
@flow.answer(ask_faces)
async def take_faces(req: Request, text: str) -> Next:
    if not text:
        return ask_faces()
    faces = [face for face in re.split(r"[\s,;]+", text) if face]
    if not all(re.fullmatch(r"\d{1,3}", face) for face in faces):
        refuse("real_dice_unread")
    return EnterRealDice(() if faces == ["0"] else tuple(map(int, faces)))


flow.events(RealDiceEntered, role="aside")


flow.variant(RealDiceEntered, lambda event: "" if event.faces else "none")
