"""A chat's own game with no GM: putting it aside, and coming back to it."""

from bot.features.tables.choosing import sit_down, turn_to
from bot.play.request import AFTERMATH, Request
from bot.storage.tables import TableRecord
from bot.ui import Flow, Html, Next, Page, questions
from bot.ui.questions import page_of, turn_card
from bot.ui.texts import escape
from bot.ui.view import group_view
from rules.core import refuse
from rules.core.adventure import steps
from rules.core.engine import Outcome

flow = Flow()


@flow.action
async def resume_adventure(req: Request) -> Page:
    record = await own_table(req)
    if not (record and record.table.narrated):
        refuse("no_adventure")
    if req.origin.in_private:
        turn_to(req, record)
    req.record, view = record, group_view(req.registry, record.table)
    page = Page([view.t("adventure.resumed", title=steps.script_of(view.table).title)])
    if view.table.open_play:
        page = Page([view.t("open_play.title")])
    elif view.state.progress:
        scene = steps.present_scene(view.peek)
        page.lines += [
            view.t("event.core.SceneReached", title=scene.title),
            escape(scene.aloud(scene.opening.passage)),
        ]
    page.lines.append(Html())
    if waiting := list(questions.topics(view).values()):
        page += page_of(view, waiting[0])
    else:
        page += (
            turn_card(view) if view.in_fight else (questions.onward(view, ()) or refuse("nothing_waits")).page
        )
    return page


@flow.action
async def put_aside(req: Request) -> Next:
    user = req.origin.user
    if req.require_table().place.chat != user:
        refuse("settled")
    others = [seat for seat in await req.tables.of_user(user) if seat.place.chat != user]
    back = None
    if len(others) == 1:
        req.records.act_on(user, others[0].table.id)
        back = req.t("tables.chosen", title=others[0].table.title, game=others[0].table.game)
    else:
        req.records.act_on_none(user)
    return Page([req.t("adventure.put_aside"), back], [req.view.to("button.resume", resume_adventure())])


async def own_table(req: Request) -> TableRecord | None:
    """The one that is played in this chat. A group whose table has a GM has no room for another."""
    origin = req.origin
    if origin.in_private:
        seats = await req.tables.of_user(origin.user)
        return next((seat for seat in seats if seat.place.chat == origin.user), None)
    if req.table and not req.table.narrated:
        refuse("table_has_gm")
    return req.record


@flow.adds(AFTERMATH, 60)
async def aftermath(req: Request, outcome: Outcome) -> None:
    record = req.require_table()
    if record.place.chat == req.origin.user and record.version and req.table_here != record.table.id:
        await sit_down(req, unawares=True)
