"""What reads the journal: undo, revealing a hidden roll, the log and luck."""

from functools import partial

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.exchange import Exchange, headed
from bot.games import group_view
from bot.handlers.routing import asked, pressed
from bot.play import play
from bot.storage.outbox import OutgoingMessage
from bot.ui import actions
from bot.ui.cards import headline
from bot.ui.chronicle import Chronicle
from bot.ui.page import Page
from bot.ui.recap import Luck
from bot.ui.typed import Typed
from rules.core import history
from rules.core.events import TABLE, seen_by
from rules.core.refusal import refuse


def router() -> Router:
    router = Router(name="history")
    router.callback_query.register(undo, pressed(actions.Undo))
    router.callback_query.register(reveal, pressed(actions.Reveal))
    router.callback_query.register(send_log, pressed(actions.SendLog))
    router.callback_query.register(luck, pressed(actions.ShowLuck))
    router.message.register(undo_last, asked("undo"))
    router.message.register(log_typed, asked("log"))
    router.message.register(luck, asked("luck"))
    return router


async def undo_last(message: Message, exchange: Exchange) -> None:
    undoable = exchange.seat().table.undoable
    exchange.person()
    await undo(message, exchange, actions.Undo(undoable[-1] if undoable else 0))


async def undo(_: Message | CallbackQuery, exchange: Exchange, button: actions.Undo) -> None:
    table, tables = exchange.seat().table, exchange.services.tables
    history.check_undo(exchange.view().rules, button.move)
    before, entry = await tables.before_move(table, button.move), await tables.entry(table, button.move)
    if not (before and entry):
        refuse("not_the_last_move")
    told = headline(group_view(table), seen_by(TABLE, entry.events))
    await play(exchange, partial(history.undo, number=button.move, before=before, headline=told))


async def reveal(_: CallbackQuery, exchange: Exchange, button: actions.Reveal) -> None:
    view = exchange.view()
    view.rules.gm_only()
    entry = await exchange.services.tables.entry(view.table, button.move) or refuse("nothing_to_reveal")
    await play(exchange, partial(history.reveal, number=button.move, entry=entry))


async def log_typed(message: Message, exchange: Exchange, arguments: str) -> None:
    text = Typed(arguments)
    this_scene, number = text.word("words.scene"), text.number()
    text.word("words.campaign")
    text.done("log_usage")
    scene = number or (exchange.seat().table.state.scene.number if this_scene else 0)
    await send_log(message, exchange, actions.SendLog(scene))


async def send_log(_: Message | CallbackQuery, exchange: Exchange, button: actions.SendLog) -> None:
    view, place = exchange.view(form=False), exchange.place
    chronicle = Chronicle(view, button.scene)
    async for number, entry in exchange.services.tables.journal(view.table):
        chronicle.add(number, entry)
    file, checksum = chronicle.file() or refuse("no_such_scene", last=view.state.scene.number)
    caption = view.t("log.caption", secret=view.by_gm and exchange.private, checksum=checksum[:16])
    other = None if button.scene else view.to("button.log_scene", actions.SendLog(view.state.scene.number))
    page = headed(view, Page([caption], [[other]] if other else []))
    name = f"uchast-scene-{button.scene}.txt" if button.scene else "uchast-campaign.txt"
    exchange.commit.post(
        OutgoingMessage(
            "sendDocument", place.chat, place.thread, page.text(), page.markup(), file_name=name, file=file
        )
    )
    exchange.drop_form()


async def luck(_: Message | CallbackQuery, exchange: Exchange) -> None:
    view, tally = exchange.view(), Luck()
    async for _number, entry in exchange.services.tables.journal(view.table):
        tally.add(entry)
    exchange.conclude(headed(view, Page(tally.lines(view))))
