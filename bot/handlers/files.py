"""Files in and out: the campaign, and a table's own random tables."""

from aiogram import Router
from aiogram.types import CallbackQuery, Document, Message

from bot.exchange import Exchange, headed
from bot.features.files import campaign, decks, packing
from bot.handlers.commands import Said
from bot.handlers.forms import Form, tell_of_private
from bot.handlers.routing import asked, pressed
from bot.handlers.tables import chat_title, clear_place, new_table_id
from bot.play import play
from bot.storage import tables
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui import actions
from bot.ui.articles import loose
from bot.ui.page import Page
from rules.core import roles
from rules.core.data import changed
from rules.core.refusal import refuse


def router() -> Router:
    router = Router(name="files")
    router.message.register(export, asked("export"))
    router.message.register(begin_import, asked("import"))
    router.message.register(take_file, _is_file)
    router.callback_query.register(export, pressed(actions.Export))
    router.callback_query.register(begin_import, pressed(actions.Import))
    router.callback_query.register(confirm_import, pressed(actions.ConfirmImport))
    router.callback_query.register(send_decks, pressed(actions.SendDecks))
    return router


async def export(_: Message | CallbackQuery, exchange: Exchange) -> None:
    table, gm = exchange.seat().table, exchange.person()
    exchange.view().rules.gm_only()
    file = await campaign.write_campaign(table, exchange.services.tables.journal(table))
    view = await exchange.private_view(table, gm.id)
    caption = headed(view, Page([view.t("export.caption")])).text()
    notice = exchange.start_notice(gm.name)
    name = f"uchast-{table.game}.json"
    exchange.commit.post(
        OutgoingMessage("sendDocument", gm.id, text=caption, file_name=name, file=file, if_unreachable=notice)
    )
    if not exchange.private:
        tell_of_private(exchange)


async def send_decks(_: CallbackQuery, exchange: Exchange) -> None:
    view, place = exchange.view(), exchange.place
    view.rules.gm_only()
    caption, name = (
        headed(view, Page([view.t("decks.caption")])).text(),
        f"uchast-{view.table.game}-tables.txt",
    )
    exchange.commit.post(
        OutgoingMessage(
            "sendDocument", place.chat, place.thread, caption, file_name=name, file=decks.write_decks(view)
        )
    )


async def begin_import(event: Message | CallbackQuery, exchange: Exchange) -> None:
    exchange.person()
    exchange.refuse_if_table_gone()
    carrier = event if isinstance(event, Message) else None
    document = carrier and (
        carrier.document or (carrier.reply_to_message and carrier.reply_to_message.document)
    )
    if document:
        await _import_document(exchange, document)
        return
    place, title = _default_target(exchange)
    if exchange.stored:
        exchange.view().rules.gm_only()
    # The file holds the GM's secrets, so it is asked for in private, though a reply here works too.
    drafts = exchange.drafts(private=True)
    await drafts.set_state(Form.importing)
    await drafts.set_data({"chat": place.chat, "thread": place.thread, "title": title})
    link = [] if exchange.private else [[exchange.start_link(exchange.t)]]
    exchange.conclude(Page([exchange.t("import.ask", title=title, private=exchange.private)], link))


async def take_file(message: Message, exchange: Exchange) -> None:
    document = message.document
    assert document
    name, replied = (document.file_name or "").lower(), message.reply_to_message
    if not (exchange.private or name.endswith((".json", ".txt")) or (replied and replied.document)):
        # A map or a handout, sent in reply to a card.
        return
    importing = await exchange.drafts(private=True).get_state() == Form.importing.state
    if name.endswith(".json") or (importing and not name.endswith(".txt")):
        exchange.person()
        await _import_document(exchange, document)
        return
    if importing and not exchange.stored:
        refuse("file.not_a_campaign")
    view = exchange.view()
    view.rules.gm_only()
    if not view.presenter.game.decks:
        refuse("file.no_decks")
    data = await _download(exchange, document.file_id, document.file_size, decks.LARGEST_FILE)
    await play(exchange, decks.read_decks(view, data))


async def confirm_import(_: CallbackQuery, exchange: Exchange, button: actions.ConfirmImport) -> None:
    draft = await exchange.drafts(private=True).get_data()
    if draft.get("replacing") != button.replacing:
        refuse("import_expired")
    await _import(
        exchange, Place(draft["chat"], draft["thread"]), draft["title"], draft["file"], None, button.replacing
    )


async def _import_document(exchange: Exchange, document: Document) -> None:
    draft = await exchange.drafts(private=True).get_data() if exchange.private else {}
    place, title = (
        (Place(draft["chat"], draft["thread"]), draft["title"])
        if "chat" in draft
        else _default_target(exchange)
    )
    await _import(exchange, place, title, document.file_id, document.file_size, "")


async def _import(
    exchange: Exchange, place: Place, title: str, file_id: str, size: int | None, replacing: str
) -> None:
    found = await exchange.services.tables.find(place)
    place, old, t, drafts = (
        Place(found.chat, place.thread),
        found.record,
        exchange.t,
        exchange.drafts(private=True),
    )
    if old:
        exchange.view(old.table).rules.gm_only()
    brought = await campaign.read_campaign(await _download(exchange, file_id, size, packing.LARGEST_FILE))
    if old and old.table.id != replacing:
        await drafts.set_state(Form.importing)
        await drafts.set_data(
            {
                "chat": place.chat,
                "thread": place.thread,
                "title": title,
                "file": file_id,
                "replacing": old.table.id,
            }
        )
        wipe = loose(t.plain("button.wipe_and_import"), actions.ConfirmImport(old.table.id))._replace(
            style="danger"
        )
        exchange.reply(
            Page(
                [t("import.replace", title=title)], [[loose(t.plain("button.keep"), actions.Close())], [wipe]]
            )
        )
        return
    await drafts.clear()
    await clear_place(exchange, place, old)
    table = changed(brought.table, id=new_table_id(), title=title)
    tables.record(exchange.commit, table.id, brought.entries)
    exchange.stored = TableRecord(table, place)
    await play(exchange, roles.adopt)


def _default_target(exchange: Exchange) -> tuple[Place, str]:
    if not exchange.private:
        return exchange.place, chat_title(exchange)
    stored = exchange.stored or refuse("import_where")
    return stored.place, stored.table.title


async def _download(exchange: Exchange, file_id: str, size: int | None, limit: int) -> bytes:
    data = b"" if (size or 0) > limit else await exchange.services.api.download(file_id, limit)
    if max(size or 0, len(data)) > limit:
        refuse("file.too_large", limit=limit // 1024)
    return data


async def _is_file(message: Message, said: Said | None) -> bool:
    """In a group, only replies to the bot and commands ever get this far. A GIF is a document too."""
    return bool(message.document) and not (said or message.animation)
