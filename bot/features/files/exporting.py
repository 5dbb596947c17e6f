"""/export."""

import asyncio

from aiogram.types import CallbackQuery, Message

from bot.features.files.campaign import write_campaign
from bot.features.files.packing import is_packed
from bot.storage.tables import Place
from bot.ui.buttons import Action
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.reply import Reply, headed
from bot.ui.view import AnyView

flow = Flow("exporting")


class Export(Action):
    pass


@flow.message(ChatCommand("export", rare=True))
@flow.callback_query(Picked(Export))
async def export(_: Message | CallbackQuery, view: AnyView, caller: Caller, reply: Reply) -> None:
    table, gm = view.table, caller.person()
    view.rules.gm_only()
    journal, desk = await caller.tables.whole_journal(table, gm.id), await caller.private_view(gm.id)
    file = await asyncio.to_thread(write_campaign, table, journal)
    name = f"uchast-{table.game}.json" + ".gz" * is_packed(file)
    caption = Page([desk.t("export.caption"), desk.t("export.packed") if is_packed(file) else None])
    reply.document(
        Place(gm.id), name, file, headed(desk, caption), if_unreachable=reply.start_notice(gm.name)
    )
    if not caller.origin.in_private:
        reply.tell_of_private()
