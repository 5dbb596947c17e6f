"""/import."""

import asyncio

from aiogram.dispatcher.event.bases import skip
from aiogram.types import Document

from bot.features.dice.unrevealed import list_unrevealed
from bot.features.files.campaign import read_campaign
from bot.features.files.packing import LARGEST_FILE
from bot.features.files.pending import PendingImport, Target
from bot.features.files.receiving import document_in, fetch, named
from bot.features.settings.menu import SETTINGS
from bot.features.tables.opening import chat_title, clear_place, may_wipe, new_table_id
from bot.play.request import Request
from bot.storage.tables import Place, TableRecord
from bot.ui import AnyView, Button, Flow, Html, Next, Page, said
from bot.ui.flow import once
from bot.ui.reply import headed
from bot.ui.view import View
from rules.core import changed, refuse, roles
from rules.core.diaries import with_diaries
from rules.core.refusal import Refused
from rules.core.roles import Imported

flow = Flow()
_LINK = "import"
_MOST_NAMED = 20


@flow.command("import", rare=True)
async def import_typed(req: Request, _: str) -> Next:
    parent = req.message.reply_to_message
    document = req.message.document or (parent and parent.document)
    return await _take(req, document) if document else begin_import()


@flow.action
async def begin_import(req: Request) -> Next:
    req.person()
    target, private = _here(req), req.origin.in_private
    _check_right(req, req.record)
    # The file holds the GM's secrets, so it is asked for in private, though a reply here works too.
    await PendingImport(req).set(target)
    link = None if private else Button(req.t.plain("button.open_private"), url=req.reply.link(_LINK))
    return Page([req.t("import.ask", title=target.title, private=private)], [link])


flow.offers(SETTINGS, 62, "button.import", begin_import())


@flow.handles("/start", place=-2)
async def follow_link(req: Request, arguments: str) -> Next:
    target = (arguments == _LINK and await PendingImport(req).get()) or skip()
    return Page([req.t("import.ask", title=target.title, private=True)])


@flow.handles("any document")
async def take_campaign(req: Request) -> Next:
    document = document_in(req)
    return await _take(req, document) if named(document, ".json", ".gz") else skip()


@flow.handles("document", place=1)
async def take_awaited(req: Request) -> Next:
    """Whatever an import gets is answered by it, but for a file that the table has another use for."""
    document = document_in(req)
    other_use = not req.origin.in_private or (req.table and named(document, ".txt"))
    if other_use or not await PendingImport(req).get():
        skip()
    return await _take(req, document)


async def _take(req: Request, document: Document) -> Next:
    req.person()
    target = (await PendingImport(req).get() if req.origin.in_private else None) or await _own_place(req)
    return await _import(req, changed(target, file=document.file_id, replacing=""), document.file_size)


@once
@flow.action
async def decide_import(req: Request, replacing: str, wipe: bool) -> Next:
    pending = PendingImport(req)
    target = await pending.get()
    if not (target and target.file) or target.replacing != replacing:
        refuse("import_expired")
    if wipe:
        req.reply.drop_shared_page()
        return await _import(req, target)
    await pending.end()
    return Page([req.t("import.kept", title=target.title)]).turning()


async def _import(req: Request, target: Target, size: int | None = None) -> Next:
    pending, found = PendingImport(req), await req.tables.find(Place(target.chat, target.thread))
    place, old, view = Place(found.chat, target.thread), found.record, req.view
    _check_right(req, old)
    data = await fetch(req.bot, target.file, size, LARGEST_FILE)
    # A private chat with no table takes only a game that was played alone.
    nowhere = not old and place.chat == req.origin.user
    try:
        campaign = await asyncio.to_thread(read_campaign, req.registry, data)
    except Refused:
        if not nowhere:
            raise
        refuse("import_where")
    if nowhere and not campaign.table.solo:
        refuse("import_where")
    if old and old.table.id != target.replacing:
        await pending.set(changed(target, replacing=old.table.id))
        keep = view.to("button.keep", decide_import(old.table.id, False))
        wipe = view.to("button.wipe_and_import", decide_import(old.table.id, True))._replace(style="danger")
        return Page([view.t("import.replace", title=target.title)], [keep, wipe]).turning()
    await pending.end()
    # The file has no private notes. They come from the table that it was made of, or that it replaces.
    seated = campaign.table.members.keys() | campaign.table.dormant.keys()
    await clear_place(req, place, old, keeping=seated)
    earlier = [record.table for record in (old, await req.tables.get(campaign.table.id)) if record]
    table = with_diaries(changed(campaign.table, id=new_table_id(), title=target.title), *earlier)
    table = changed(table, solo=table.solo and place.chat == req.origin.user)
    table = changed(table, diaries={user: diary for user, diary in table.diaries.items() if user in seated})
    await req.records.take_journal(table, campaign.journal, old.table.id if old else "")
    await req.records.keep_papers(table.id, campaign.papers)
    req.record = TableRecord(table, place)
    await req.play(roles.adopt)
    if campaign.has_hidden_rolls and not table.solo:
        # Their own cards belong to the old table.
        desk = await req.private_view(req.origin.user)
        offer = Page([desk.t("import.hidden_rolls")], [desk.to("button.unrevealed", list_unrevealed())])
        req.reply.post(Place(desk.actor.id), headed(desk, offer))
    return None


async def _own_place(req: Request) -> Target:
    """With no table at all, a private chat can take back a game that was played alone."""
    if req.origin.in_private and not await req.tables.of_user(req.origin.user):
        return Target(req.origin.user, 0, req.t.plain("open_play.name"))
    return _here(req)


def _here(req: Request) -> Target:
    if not req.origin.in_private:
        return Target(req.origin.place.chat, req.origin.place.thread, chat_title(req))
    record = req.record or refuse("import_where")
    return Target(record.place.chat, record.place.thread, record.table.title)


def _check_right(req: Request, old: TableRecord | None) -> None:
    if old:
        may_wipe(View(req.registry, old.table, req.t, req.actor))


@flow.line
def imported(view: AnyView, event: Imported) -> Html | None:
    return said(view, event, "awaiting", awaited=event.awaited[:_MOST_NAMED]) if event.awaited else None
