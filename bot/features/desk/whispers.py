"""A word for one player."""

from bot.language.names import refuse_unknown
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from rules.core import Character, refuse
from rules.core.desk import Whisper, Whispered

flow = Flow()
flow.events(Whispered, role="aside")


@flow.command("whisper", "private")
async def whisper_typed(req: Request, arguments: str) -> Next:
    view = req.view
    if not arguments:
        return whisper_whom()
    typed_in_private(view)
    text = Typed(arguments)
    listener = listener_of(view, text)
    return Whisper(listener, req.prose(text.rest)) if text.rest else whisper_what(listener)


@flow.secret_step
def whisper_whom(view: AnyView) -> Page:
    offered = [view.button(view.name(c.name, 18), whisper_what(c.id)) for c in listeners(view)]
    if not offered:
        awaited = [c.name for c in view.state.characters if c.player in view.table.dormant]
        refuse("yet_to_show_up" if awaited else "nobody", names=", ".join(awaited))
    return Page([view.t("whispers.title")], offered)


@flow.secret_step
def whisper_what(view: AnyView, character: int) -> Page:
    return Page([view.t("ask.whisper", who=view.peek.character(character).who)], asks=True)


@flow.answer(whisper_what)
async def take_text(req: Request, text: str, character: int) -> Next:
    return send_whisper(character, req.prose(text))


@flow.secret_step
def send_whisper(view: AnyView, character: int, words: str) -> Page:
    """The words may have been meant for something else, and a whisper cannot be taken back."""
    view.require(Whisper(character, words))
    asked = view.t("whisper.sure", who=view.peek.character(character).who, text=words)
    return Page([asked], [view.do("button.send_whisper", Whisper(character, words))])


def typed_in_private(view: AnyView) -> None:
    view.peek.gm_only()
    if not view.actor.behind_screen:
        refuse("said_in_public")


def listeners(view: AnyView) -> list[Character]:
    return [c for c in view.state.characters if c.player in view.table.members and c.presence != "gone"]


def listener_of(view: AnyView, text: Typed) -> int:
    """Takes their name off the text. Whoever has a sheet but no seat is named, so that the rules say why."""
    people = view.named(c for c in view.state.characters if c.player and c.presence != "gone")
    return text.leading(people, alone=True) or refuse_unknown(text.rest.partition(" ")[0], people)
