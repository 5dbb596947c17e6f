"""A word for one player."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.ui.buttons import go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.names import refuse_unknown
from bot.ui.page import Page
from bot.ui.typed import Typed
from bot.ui.view import AnyView
from rules.core.desk import Whisper
from rules.core.refusal import refuse
from rules.core.table import Character

flow = Flow("whispers")


class Whispers(StatesGroup):
    who = State()
    text = State()
    send = State()


@flow.message(ChatCommand("whisper", "private"))
async def whisper_typed(_: Message, arguments: str, view: AnyView) -> Next:
    if not arguments:
        return go(Whispers.who)
    if not view.actor.behind_screen:
        refuse("said_in_public")
    view.rules.gm_only()
    text, people = Typed(arguments), view.named(listeners(view))
    listener = text.leading(people, alone=True) or refuse_unknown(arguments.split()[0], people)
    return Whisper(listener, text.rest) if text.rest else go(Whispers.text, listener)


@flow.step(Whispers.who)
def who(view: AnyView) -> Page:
    view.gm_secret()
    offered = [view.button(view.name(c.name, 18), go(Whispers.text, c.id)) for c in listeners(view)]
    return Page([view.t("whispers.title")], offered or refuse("nobody"))


@flow.step(Whispers.text)
def ask_text(view: AnyView, character: int) -> Page:
    view.gm_secret()
    return Page([view.t("ask.whisper", who=view.rules.character(character).who)], asks=True)


@flow.message(Whispers.text, Answer())
async def take_text(_: Message, text: str, character: int) -> Next:
    return go(Whispers.send, character, text)


@flow.step(Whispers.send)
def send(view: AnyView, character: int, words: str) -> Page:
    """The words may have been meant for something else, and a whisper cannot be taken back."""
    view.gm_secret()
    view.require(Whisper(character, words))
    asked = view.t("whisper.sure", who=view.rules.character(character).who, text=words)
    return Page([asked], [view.do("button.send_whisper", Whisper(character, words))])


def listeners(view: AnyView) -> list[Character]:
    return [c for c in view.state.characters if c.player in view.table.members and c.presence != "gone"]
