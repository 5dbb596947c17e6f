"""/job: a contact, a task, a place and a complication, drawn with their clocks."""

import re
from functools import partial

from bot.features.draws.shelf import stock_tables
from bot.features.story.clocks import clock_lines
from bot.features.story.hub import STORY
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page, joined, said
from bot.ui.view import group_view
from rules.core import AnyMove, draws, limits, refuse
from rules.core.jobs import SEGMENTS, DropJob, JobEnded, JobTaken, take_job
from rules.core.things import Job

flow = Flow()

# A drawn number comes with its dice in brackets.
_ROLLED = re.compile(rf"(?<=\d) \({draws.DICE}\)")
_TABLES = ("names", "jobs", "places", "complications")


@flow.action
async def new_job(req: Request) -> Next:
    if req.view.story.job.clock:
        return present_job()
    view = group_view(req.registry, req.view.table)
    if not has_jobs(view):
        refuse("no_job_tables")
    tables = stock_tables(view.table.language, view.table.game)

    def draw(move: AnyMove) -> Job:
        drawn = (draws.draw(move, tables[key], tables.values()).text for key in _TABLES)
        contact, task, place, snag = (_ROLLED.sub("", text)[: limits.NOTE] for text in drawn)
        return Job(0, contact, task, place, snag)

    return partial(take_job, draw, (view.label("job.ours"), view.label("job.theirs")))


flow.opens("job", new_job(), rare=True)


def has_jobs(view: AnyView) -> bool:
    return bool(stock_tables(view.table.language, view.table.game))


@flow.step
def present_job(view: AnyView) -> Page:
    lines = job_lines(view) or refuse("settled")
    return Page(lines, [view.do("button.drop_job", DropJob(view.story.job.clock))])


def job_lines(view: AnyView) -> list[Html]:
    job = view.story.job
    return [_told(view, job), *clock_lines(view)] if job.clock else []


def _told(view: AnyView, job: Job) -> Html:
    return view.t("event.core.JobTaken", contact=job.contact, task=job.task, place=job.place, snag=job.snag)


@flow.line
def line(view: AnyView, event: JobTaken | JobEnded) -> Html:
    if isinstance(event, JobEnded):
        return said(view, event, "" if event.success is None else "done" if event.success else "failed")
    return joined([_told(view, event.job), view.t("job.clocks", n=SEGMENTS)], "\n")


@flow.adds(STORY, 82)
def in_story(view: AnyView) -> Offered:
    return (
        [view.to("button.job", new_job())] if view.story.job.clock or (view.by_gm and has_jobs(view)) else []
    )
