"""/log and /luck."""

import asyncio
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.features.history.chronicle import Chronicle
from bot.features.history.recap import luck
from bot.features.history.storybook import Storybook
from bot.features.scenes.panel import show_seal
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Page
from bot.ui.menus import MENU
from bot.ui.reply import headed
from rules.core import GM, Event, changed, refuse
from rules.core.events import seen_by
from rules.core.table import Entry, readable

flow = Flow()

_MEGABYTE = 2**20
# In megabytes: the two files together, and one that is sent as it is.
_LARGEST, _ZIPPED_FROM = 50, 5
_File = tuple[str, bytes]


@flow.step
def logs_menu(view: AnyView) -> Page:
    offered = [
        view.to("button.log_scene", send_log(view.state.scene.number)),
        view.to("button.log_campaign", send_log()),
        view.to("button.luck", show_luck()),
        view.to("button.seal", show_seal()),
    ]
    return Page([view.t("story.title")], offered)


@flow.command("log", rare=True)
async def log_typed(req: Request, arguments: str) -> Next:
    text = Typed(arguments)
    this_scene, number = text.word("words.scene"), text.number()
    text.word("words.campaign")
    text.done("log_usage")
    return send_log(number or (req.view.state.scene.number if this_scene else 0))


@flow.action
async def send_log(req: Request, scene: int = 0) -> None:
    view = req.view
    journal = await req.tables.whole_journal(view.table, req.origin.place.chat)
    name = f"uchast-scene-{scene}" if scene else "uchast-campaign"
    text, page, checksum = await asyncio.to_thread(_files, view, scene, journal, name)
    other = None if scene else view.to("button.log_scene", send_log(view.state.scene.number))
    secret, place = view.reader == GM, req.origin.place
    proof = Page(
        [view.t("log.caption", secret=secret)], [Button(view.label("button.checksum"), copy=checksum)]
    )
    req.reply.document(place, *text, headed(view, proof))
    story = Page([view.t("storybook.caption", secret=secret)], [other])
    req.reply.document(place, *page, headed(view, story))


def _files(
    view: AnyView, scene: int, journal: Iterable[tuple[int, Entry[Event]]], name: str
) -> tuple[_File, _File, str]:
    chronicle, storybook = Chronicle(view, scene), Storybook(view, scene)
    undone = {move for move, _ in view.table.undone}
    for number, entry in journal:
        seen = changed(entry, events=seen_by(view.reader, readable(view.table, number, entry)))
        chronicle.add(seen, number in undone)
        if number not in undone:
            storybook.add(seen)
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


@flow.action
async def show_luck(req: Request) -> Next:
    view = req.view
    lines = await asyncio.to_thread(luck, view, await req.tables.whole_journal(view.table, 0))
    return headed(view, Page(lines))


flow.opens("luck", show_luck(), rare=True)
flow.offers(MENU, 130, "button.story", logs_menu())
