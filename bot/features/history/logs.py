"""/log and /luck."""

import asyncio
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.history.chronicle import Chronicle
from bot.features.history.recap import Luck
from bot.features.history.storybook import Storybook
from bot.language.typed import Typed
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply, headed
from bot.ui.view import AnyView
from rules.core.events import GM, Event
from rules.core.refusal import refuse
from rules.core.table import Entry

flow = Flow("logs")

_MEGABYTE = 2**20
# In megabytes: the two files together, and one that is sent as it is.
_LARGEST, _ZIPPED_FROM = 50, 5
_File = tuple[str, bytes]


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
    journal = await caller.tables.whole_journal(view.table, caller.origin.place.chat)
    name = f"uchast-scene-{button.scene}" if button.scene else "uchast-campaign"
    text, page, checksum = await asyncio.to_thread(_files, view, button.scene, journal, name)
    other = None if button.scene else view.to("button.log_scene", SendLog(view.state.scene.number))
    secret, place = view.reader == GM, caller.origin.place
    proof = Page(
        [view.t("log.caption", secret=secret)], [Button(view.label("button.checksum"), copy=checksum)]
    )
    reply.document(place, *text, headed(view, proof))
    story = Page([view.t("storybook.caption", secret=secret)], [other])
    reply.document(place, *page, headed(view, story))


def _files(
    view: AnyView, scene: int, journal: Iterable[tuple[int, Entry[Event]]], name: str
) -> tuple[_File, _File, str]:
    chronicle, storybook = Chronicle(view, scene), Storybook(view, scene)
    for number, entry in journal:
        chronicle.add(number, entry)
        storybook.add(number, entry)
        if chronicle.size + storybook.size > _LARGEST * _MEGABYTE:
            refuse("log_too_large", limit=_LARGEST)
    text, checksum = chronicle.file() or refuse("no_such_scene", last=view.state.scene.number)
    return _packed(f"{name}.txt", text), _packed(f"{name}.html", storybook.file()), checksum


def _packed(name: str, content: bytes) -> _File:
    """A long one is zipped, as it waits in Redis until it is sent."""
    if len(content) <= _ZIPPED_FROM * _MEGABYTE:
        return name, content
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content)
    return f"{name}.zip", archive.getvalue()


@flow.message(ChatCommand("luck", rare=True))
@flow.callback_query(Picked(ShowLuck))
async def luck(_: Message | CallbackQuery, view: AnyView, caller: Caller) -> Next:
    tally = Luck()
    async for _number, entry in caller.tables.journal(view.table):
        tally.add(entry)
    return headed(view, Page(tally.lines(view)))
