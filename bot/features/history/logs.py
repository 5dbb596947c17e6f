"""/log and /luck."""

import asyncio
from collections.abc import Iterable, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.features.history.chronicle import Chronicle
from bot.features.history.finding import ask_what_to_find, find_in_story
from bot.features.history.recap import luck
from bot.features.history.revisions import Revisions
from bot.features.history.storybook import Storybook
from bot.features.scenes.panel import show_seal
from bot.language.typed import Typed
from bot.play.request import Request
from bot.storage.tables import Place
from bot.ui import AnyView, Button, Flow, Next, Page
from bot.ui.menus import MENU
from bot.ui.reply import headed
from rules.core import GM, Event, changed, refuse
from rules.core.events import seen_by
from rules.core.table import Entry, readable

flow = Flow()

_MEGABYTE = 2**20
# In megabytes: a file, and one that is sent as it is.
_LARGEST, _ZIPPED_FROM = 50, 5
_File = tuple[str, bytes]
# Each move's number, what its reader may see of it, and whether it was undone.
_Journal = Iterable[tuple[int, Entry[Event], bool]]


@flow.step
def logs_menu(view: AnyView) -> Page:
    offered = [
        view.to("button.find", ask_what_to_find()),
        view.to("button.log_scene", send_log(view.state.scene.number)),
        view.to("button.log_evenings", which_evening()) if view.story.evenings.starts else None,
        view.to("button.log_campaign", send_log()),
        view.to("button.luck", show_luck()),
        view.to("button.seal", show_seal()),
    ]
    return Page([view.t("story.title")], offered)


@flow.step
def which_evening(view: AnyView) -> Page:
    numbers = range(view.story.evenings.number, 0, -1)
    return Page([view.t("evening.which")], [view.to("evening.name", evening_log(n), n=n) for n in numbers])


@flow.command("log", rare=True)
async def log_typed(req: Request, arguments: str) -> Next:
    text = Typed(arguments)
    this_evening, this_scene, number = text.word("words.evening"), text.word("words.scene"), text.number()
    text.word("words.campaign")
    if text.rest:
        return await find_in_story(req, arguments)
    if this_evening and this_scene:
        refuse("log_usage", piece=arguments)
    if this_evening:
        return evening_log(req.view.story.evenings.number if number is None else number)
    return send_log(number or (req.view.state.scene.number if this_scene else 0))


@flow.action
async def send_log(req: Request, scene: int = 0) -> None:
    view = req.view
    if not 0 <= scene <= view.state.scene.number:
        refuse("no_such_scene", last=view.state.scene.number)
    page = await asyncio.to_thread(_page, view, scene, await _journal(req, view), await _journal(req, view))
    other = None if scene else view.to("button.log_scene", send_log(view.state.scene.number))
    proof = view.to("button.log_proof", send_proof(scene))
    caption = Page([view.t("storybook.caption", secret=view.reader == GM)], [other, proof])
    req.reply.document(req.origin.place, *page, headed(view, caption))


@flow.action
async def evening_log(req: Request, evening: int) -> None:
    await send_evening(req, req.view, req.origin.place, evening)


async def send_evening(req: Request, view: AnyView, place: Place, evening: int) -> None:
    last = view.story.evenings.number
    if not 0 < evening <= last:
        refuse("no_such_evening" if last else "no_evenings", last=last)
    ahead, journal = await _journal(req, view), await _journal(req, view)
    page = await asyncio.to_thread(_page, view, 0, ahead, journal, evening)
    caption = Page([view.t("evening.caption", n=evening, secret=view.reader == GM)])
    req.reply.document(place, *page, headed(view, caption))


@flow.action
async def send_proof(req: Request, scene: int = 0) -> None:
    """The file for `uchast verify`."""
    view = req.view
    text, checksum = await asyncio.to_thread(
        _proof, view, scene, await _journal(req, view), await _journal(req, view)
    )
    copy = Button(view.label("button.checksum"), copy=checksum)
    caption = Page([view.t("log.caption", secret=view.reader == GM)], [copy])
    req.reply.document(req.origin.place, *text, headed(view, caption))


async def _journal(req: Request, view: AnyView) -> _Journal:
    """Each file reads it twice, first to learn what was revised: a long one is too large to hold unpacked."""
    table, undone = view.table, {move for move, _ in view.table.undone}
    return (
        (
            number,
            changed(entry, events=seen_by(view.reader, readable(table, number, entry))),
            number in undone,
        )
        for number, entry in await req.tables.whole_journal(table, req.origin.place.chat)
    )


def _revisions(journal: _Journal) -> Revisions:
    revisions = Revisions()
    for number, entry, undone in journal:
        revisions.note(number, entry.events, undone=undone)
    return revisions


def _page(view: AnyView, scene: int, ahead: _Journal, journal: _Journal, evening: int = 0) -> _File:
    revisions, storybook = _revisions(ahead), Storybook(view, scene, evening)
    for number, entry, undone in journal:
        happened = revisions.happened(number, entry.events, undone=undone)
        storybook.add(happened, entry.at, view.story.evenings.of_move(number))
        _within_limit(storybook.size)
    name = f"uchast-evening-{evening}" if evening else _name(scene)
    return _packed(f"{name}.html", storybook.file())


def _proof(view: AnyView, scene: int, ahead: _Journal, journal: _Journal) -> tuple[_File, str]:
    revisions, chronicle = _revisions(ahead), Chronicle(view, scene)
    for number, entry, undone in journal:
        chronicle.add(changed(entry, events=tuple(revisions.corrected(number, entry.events))), undone)
        _within_limit(chronicle.size)
    text, checksum = chronicle.file() or refuse("no_such_scene", last=view.state.scene.number)
    return _packed(f"{_name(scene)}.txt", text), checksum


def _name(scene: int) -> str:
    return f"uchast-scene-{scene}" if scene else "uchast-campaign"


def _within_limit(size: int) -> None:
    if size > _LARGEST * _MEGABYTE:
        refuse("log_too_large", limit=_LARGEST)


def _packed(name: str, lines: Sequence[str]) -> _File:
    """A long one is zipped, as it waits in Redis. Joining its lines first would hold the GIL for a second."""
    pieces = [f"{line}\n".encode() for line in lines]
    if sum(map(len, pieces)) <= _ZIPPED_FROM * _MEGABYTE:
        return name, b"".join(pieces)
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as zipped, zipped.open(name, "w") as file:
        file.writelines(pieces)
    return f"{name}.zip", archive.getvalue()


@flow.action
async def show_luck(req: Request) -> Next:
    view = req.view
    lines = await asyncio.to_thread(luck, view, await req.tables.whole_journal(view.table, 0))
    return headed(view, Page(lines))


flow.opens("luck", show_luck(), rare=True)
flow.offers(MENU, 130, "button.story", logs_menu())
