"""/export."""

import asyncio

from bot.features.files.campaign import write_campaign
from bot.features.files.packing import is_packed
from bot.features.settings.menu import SETTINGS
from bot.play.request import Request
from bot.storage.tables import Place
from bot.ui import Flow, Page
from bot.ui.reply import headed
from rules.core import changed

flow = Flow()


@flow.action
async def export_campaign(req: Request) -> None:
    table, gm = req.view.table, req.person()
    req.view.peek.gm_only()
    journal, desk = await req.tables.whole_journal(table, gm.id), await req.private_view(gm.id)
    papers = []
    for paper in table.state.story.papers.all:
        contents = await req.tables.papers.get(table.id, paper.key)
        # Those of an earlier GM have left with them.
        papers.append(changed(contents, secrets=contents.secrets[: paper.secrets]))
    file = await asyncio.to_thread(write_campaign, table, journal, papers)
    name = f"uchast-{table.game}.json" + ".gz" * is_packed(file)
    caption = Page([desk.t("export.caption"), desk.t("export.packed") if is_packed(file) else None])
    req.reply.document(
        Place(gm.id), name, file, headed(desk, caption), if_unreachable=req.reply.start_notice(gm.name)
    )
    if not req.origin.in_private:
        req.reply.tell_of_private()


flow.offers(SETTINGS, 61, "button.export", export_campaign())
flow.opens("export", export_campaign(), rare=True)
