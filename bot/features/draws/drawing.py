"""/draw: which table is meant, and what came of it."""

import re
from collections.abc import Sequence
from functools import partial

from rapidfuzz import fuzz

from bot.features.draws.shelf import Shelved, stock_tables, within_reach
from bot.features.files.kinds import send_sample
from bot.features.story.hub import STORY
from bot.language.morphology import likeliest
from bot.language.typed import Typed
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Page, Step, short
from bot.ui.flow import once
from rules.core import limits, refuse
from rules.core.draws import Drawn, DrawnInSecret, DrawnSecret, draw_and_tell
from rules.core.limits import fold, look

flow = Flow()

_MOST_OFFERED = 24
# How alike a typed word and a title's must be for the table to be offered.
_ALIKE = 75
Listed = list[tuple[int, int, str]]


@flow.command("draw")
async def draw_typed(req: Request, arguments: str) -> Next:
    shelf = await within_reach(req)
    text = Typed(arguments)
    secretly = {"words.draw.secretly": True, "words.secretly": True}
    hidden = not any(look(one.table.title) == look(arguments) for one in shelf) and bool(
        text.one_of(secretly)
    )
    if hidden:
        req.view.peek.gm_only()
    hidden = hidden or req.view.peek.secret
    if not text.rest:
        return draw_menu(hidden)
    sure, maybe = _meant(text.rest[: 2 * limits.NAME], shelf)
    if sure:
        return draw_from(sure.paper, sure.number, hidden)
    if text.number() is not None:
        refuse("draw_one_at_a_time")
    # Words that were not understood may have asked for secrecy.
    hidden = hidden or (" " in text.rest and req.view.by_gm and not req.view.table.narrated)
    return which_table(_listed(maybe[:_MOST_OFFERED]), hidden) if maybe else draw_menu(hidden, text.rest[:40])


def _meant(typed: str, shelf: Sequence[Shelved]) -> tuple[Shelved | None, list[Shelved]]:
    """The one that has these words in any form, or else those that may be meant."""
    wanted = _lemmas(typed) - words("words.draw.table") or _lemmas(typed)
    # Reading each of many titles word by word would take too long.
    starts = [word[:2] for word in re.findall(r"\w+", fold(typed))]
    near = [one for one in shelf if any(start in fold(one.table.title + one.table.also) for start in starts)]
    titled = [(one, _lemmas(one.table.title)) for one in near[:300]]
    same = [one for one, lemmas in titled if lemmas == wanted]
    holding = [
        one for one, lemmas in titled if wanted and (wanted <= lemmas or wanted == _lemmas(one.table.also))
    ]
    exact = [one for one in near if one.paper and fold(one.table.title) == fold(typed)]
    own = [one for one in same if one.paper]
    whole = [one for one in own if not one.table.column]
    for found in (exact, whole, own, same, holding):
        if found:
            return found[0] if len(found) == 1 else None, found
    return None, [one for one in near if fuzz.partial_ratio(fold(typed), fold(one.table.title)) >= _ALIKE]


def _lemmas(text: str) -> set[str]:
    return {likeliest(word).lemma.removesuffix("s") for word in re.findall(r"[^\W_]+", fold(text))}


def _listed(found: Sequence[Shelved]) -> Listed:
    return [(one.paper, one.number, one.table.title) for one in found]


@flow.step
def draw_menu(view: AnyView, hidden: bool | None = None, unknown: str = "") -> Page:
    hidden = view.peek.secret if hidden is None else hidden
    stock = stock_tables(view.table.language, view.table.game).values()
    offered = [view.button(one.title, draw_from(0, n, hidden)) for n, one in enumerate(stock)]
    missed = view.t("draw.unknown", name=unknown) if unknown else None
    if not (view.by_gm or view.table.narrated):
        return Page(
            [missed, view.t("draw.title", secret=False) if offered else view.t("draw.gms_own")], offered
        )
    papers = [paper for paper in view.story.papers.all if paper.tables]
    # A table's name may give the plot away.
    if view.actor.behind_screen or view.table.solo or view.table.narrated:
        own = [
            view.to("button.own_tables_in", list_own(one.id, hidden), title=short(one.title, 28))
            for one in papers
        ]
    else:
        own = [view.to("button.own_tables", own_tables(hidden))] * bool(papers)
    asked = view.t("draw.title", secret=hidden) if own or offered else None
    more = [
        _switch(view, hidden, draw_menu(not hidden)) if asked else None,
        view.to("button.sample_file", send_sample_tables()),
    ]
    return Page([missed, asked, view.t("draw.how")], [*own, *offered, *more])


@flow.secret_step
def own_tables(view: AnyView, hidden: bool) -> Step:
    return draw_menu(hidden)


@flow.action
async def list_own(req: Request, paper: int, hidden: bool) -> Next:
    found = [one for one in await within_reach(req) if one.paper == paper] or refuse("no_paper")
    return which_table(_listed(sorted(found, key=lambda one: one.table.column)), hidden)


@flow.step
def which_table(view: AnyView, found: Listed, hidden: bool) -> Page:
    if any(paper for paper, _, _ in found) and not view.table.narrated:
        view.gm_secret()
    offered = [view.button(short(title, 40), draw_from(paper, n, hidden)) for paper, n, title in found]
    switch = _switch(view, hidden, which_table(found, not hidden))
    return Page([view.t("draw.title", secret=hidden)], offered, finish=switch)


def _switch(view: AnyView, hidden: bool, other: Step) -> Button | None:
    if not view.by_gm or view.table.narrated:
        return None
    return view.to("button.draw_openly" if hidden else "button.draw_secretly", other)


@once
@flow.action
async def draw_from(req: Request, paper: int, number: int, hidden: bool = False) -> None:
    view, shelf = req.view, await within_reach(req)
    req.person()
    if paper and not view.table.narrated:
        view.peek.gm_only()
    elif view.actor.id not in view.table.members:
        refuse("join_first")
    elif view.actor.behind_screen and not view.by_gm:
        refuse("draw_at_the_table")
    table = next((one.table for one in shelf if one[:2] == (paper, number)), None) or refuse("no_paper")
    # An entry names a table of its own file before any other.
    others = [one.table for one in sorted(shelf, key=lambda one: bool(paper) and one.paper != paper)]
    again = view.to("button.again", draw_from(paper, number, hidden))
    await req.play(partial(draw_and_tell, table, others, hidden), button=again)


@flow.action
async def send_sample_tables(req: Request) -> None:
    send_sample(req, "tables")


flow.offers(STORY, 79, "button.draw", draw_menu())
flow.events(Drawn, DrawnSecret, DrawnInSecret, role="aside")
flow.variant(Drawn, lambda event: "rolled" if event.dice else "")
