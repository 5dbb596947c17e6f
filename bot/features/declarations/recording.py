"""For play by post: the switch that keeps all that a table's people write in their group."""

from functools import partial

from bot.delivery.members import status_of
from bot.features.settings.menu import SETTINGS
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Offered
from rules.core.story.declarations import RecordingSet, set_recording

flow = Flow()


@flow.action
async def switch_recording(req: Request, on: bool) -> Next:
    req.view.peek.gm_only()
    return partial(set_recording, on=on, deaf=on and not await _hears_all(req))


async def _hears_all(req: Request) -> bool:
    if (await req.bot.get_me()).can_read_all_group_messages:
        return True
    return await status_of(req.services.api, req.require_table().place.chat, req.bot.id) == "administrator"


@flow.adds(SETTINGS, 115)
def in_settings(view: AnyView) -> Offered:
    if not view.table.solo:
        on = view.table.recording
        yield Button(view.label("button.recording", on=on), switch_recording(not on), "stay")


flow.events(RecordingSet, role="aside")
flow.variant(RecordingSet, lambda event: "deaf" if event.deaf else "" if event.on else "off")
