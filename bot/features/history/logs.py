"""/log and /luck."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.history.chronicle import Chronicle
from bot.features.history.recap import Luck
from bot.features.history.storybook import Storybook
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply, headed
from bot.ui.typed import Typed
from bot.ui.view import AnyView
from rules.core.events import GM
from rules.core.refusal import refuse

flow = Flow("logs")


class SendLog(Action):
    # 0: the whole campaign.
    scene: int = 0


class ShowLuck(Action):
    pass


class Logs(StatesGroup):
    menu = State()


@flow.step(Logs.menu)
def menu(view: AnyView) -> Page:
    offered = [
        view.to("button.log_scene", SendLog(view.state.scene.number)),
        view.to("button.log_campaign", SendLog()),
        view.to("button.luck", ShowLuck()),
    ]
    return Page([view.t("story.title")], offered)


@flow.message(ChatCommand("log", rare=True))
async def log_typed(message: Message, arguments: str, view: AnyView, caller: Caller, reply: Reply) -> None:
    text = Typed(arguments)
    this_scene, number = text.word("words.scene"), text.number()
    text.word("words.campaign")
    text.done("log_usage")
    await send_log(
        message, SendLog(number or (view.state.scene.number if this_scene else 0)), view, caller, reply
    )


@flow.callback_query(Picked(SendLog))
async def send_log(
    _: Message | CallbackQuery, button: SendLog, view: AnyView, caller: Caller, reply: Reply
) -> None:
    chronicle, storybook = Chronicle(view, button.scene), Storybook(view, button.scene)
    async for number, entry in caller.tables.journal(view.table):
        chronicle.add(number, entry)
        storybook.add(number, entry)
    file, checksum = chronicle.file() or refuse("no_such_scene", last=view.state.scene.number)
    other = None if button.scene else view.to("button.log_scene", SendLog(view.state.scene.number))
    secret, place = view.reader == GM, caller.origin.place
    name = f"uchast-scene-{button.scene}" if button.scene else "uchast-campaign"
    proof = Page(
        [view.t("log.caption", secret=secret)], [Button(view.label("button.checksum"), copy=checksum)]
    )
    reply.document(place, f"{name}.txt", file, headed(view, proof))
    story = Page([view.t("storybook.caption", secret=secret)], [other])
    reply.document(place, f"{name}.html", storybook.file(), headed(view, story))


@flow.message(ChatCommand("luck", rare=True))
@flow.callback_query(Picked(ShowLuck))
async def luck(_: Message | CallbackQuery, view: AnyView, caller: Caller) -> Next:
    tally = Luck()
    async for _number, entry in caller.tables.journal(view.table):
        tally.add(entry)
    return headed(view, Page(tally.lines(view)))
