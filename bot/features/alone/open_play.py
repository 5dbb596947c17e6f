"""After an ending, a lone player is their own GM. The bot still plays their enemies."""

from collections.abc import Sequence

from bot.features.alone.jobs import has_jobs, job_lines, new_job
from bot.features.alone.oracle import how_likely
from bot.features.checks.terms import own_check
from bot.features.fights.typed import fight_panel
from bot.features.sheets.joining import how_to_join
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page, Step
from bot.ui.menus import main_menu
from bot.ui.questions import ONWARD
from rules.core import Event
from rules.core.adventure.steps import AdventureEnded
from rules.core.jobs import JobTaken
from rules.core.story.lives import Grew

flow = Flow()


@flow.adds(ONWARD, 9)
def what_now(view: AnyView, events: Sequence[Event]) -> Page | None:
    # Growth that is chosen straight after the ending leaves the ending's own question standing.
    ending = (AdventureEnded, Grew) if len(view.table.undoable) <= 1 else AdventureEnded
    if not view.table.open_play or any(isinstance(event, ending) for event in events):
        return None
    menu = view.to("button.menu", main_menu())
    if not view.table.character_of(view.table.gms[-1]):
        return Page([view.t("open_play.no_hero")], [view.to("button.join", how_to_join()), menu])
    oracle, on_a_job = view.to("button.oracle", how_likely()), bool(view.story.job.clock)
    offered = [
        view.to("button.open_play.check", open_check()),
        oracle,
        view.to("button.open_play.foes", bring_foes())
        if on_a_job or not has_jobs(view)
        else view.to("button.job", new_job()),
        menu,
    ]
    # With no events it has been asked for, and is not the tail of a card.
    lines = [] if events else job_lines(view) or [view.t("open_play.how")]
    explain = on_a_job and (not events or any(isinstance(event, JobTaken) for event in events))
    return Page([*lines, view.t("open_play.on_a_job") if explain else None, view.t("open_play.ask")], offered)


@flow.step
def open_check(view: AnyView) -> Step:
    return own_check(view, "")


@flow.action
async def bring_foes(req: Request) -> Next:
    return fight_panel(req.view)
