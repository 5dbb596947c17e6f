"""Taking a move back, and showing a hidden roll."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.features.history.posts import post_of, take_out, undo_post
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page
from bot.ui.cards import REACTIONS, headline
from bot.ui.flow import once
from bot.ui.lines import line_of
from bot.ui.menus import GM_MENU
from bot.ui.reply import headed
from bot.ui.texts import clip, strip
from bot.ui.view import group_view
from rules.core import GM, TABLE, Event, history, refuse
from rules.core.events import seen_by
from rules.core.history import Revealed, Undone
from rules.core.move import RealDiceUsed
from rules.core.story.declarations import Narrated, Retold
from rules.core.table import Entry

flow = Flow()

_MOVES_READ = 60
_LONGEST_TOLD = 150


@flow.action
async def undo_last(req: Request, at_once: bool = False) -> Next:
    """At once only if that is what the GM has just done. Otherwise it names both, and asks.

    A button that may be tapped long after it was drawn always names the move first.
    """
    view = req.view
    table, gm = view.table, req.person().id
    top, own = table.undoable[-1] if table.undoable else 0, await _last_act(req, gm)
    if own and _is_remark(own.entry) and not (top and view.by_gm):
        return Page(
            [view.t("undo.post", own=_told(view, own))], [view.to("button.undo_post", undo_post(own.number))]
        )
    view.peek.gm_only()
    if own and await _goes_on_from(req, own, top):
        own = None
    if not (own or top):
        refuse("nothing_to_undo")
    if not own or own.number == top:
        if at_once:
            return undo_move(top)
        own = None
    entry = await req.tables.entry(table, top) if top else None
    secret = any(one and not seen_by(TABLE, one.events) for one in (own and own.entry, entry))
    asked = await req.private_view(gm) if secret else view
    page = _question(asked, own, _Made(top, entry) if entry else None)
    if secret and not req.origin.in_private:
        req.reply.whisper(asked, page)
        req.reply.tell_of_private()
        return None
    return headed(asked, page)


flow.opens("undo", undo_last(at_once=True))


@flow.action
async def undo_move(req: Request, move: int, back_to: int = 0) -> Next:
    """With `back_to`, that earlier move too, and all between them."""
    view = req.view
    table, tables, group = view.table, req.tables, group_view(view.registry, view.table)
    history.check_undo(view.peek, move)
    numbers = [number for number in table.undoable if number >= min(back_to or move, move)]
    headlines = {}
    for number in reversed(numbers):
        entry = await tables.entry(table, number) or refuse("not_the_last_move")
        headlines[number] = headline(group, seen_by(TABLE, entry.events))
    before = await tables.before_move(table, numbers[0]) or refuse("not_the_last_move")
    return partial(history.undo, headlines=headlines, before=before)


@flow.action
async def undo_with_post(req: Request, move: int, post: int) -> None:
    undo = await undo_move(move).run(req)
    await take_out(req, post, await post_of(req, post), undo)


class _Made(NamedTuple):
    number: int
    entry: Entry[Event]


async def _last_act(req: Request, gm: int) -> _Made | None:
    """Opening the table or taking it over is none, nor is a move that has been taken back."""
    table = req.require_table().table
    acts: dict[int, _Made] = {}
    first = max(table.moves - _MOVES_READ, table.secrets_from + 1)
    async for number, entry in req.tables.journal(table, first):
        for event in entry.events:
            if isinstance(event, Retold) and not event.text and event.move not in table.undoable:
                acts.pop(event.move, None)
        if (
            entry.by == gm
            and not table.is_undone(number)
            and not all(isinstance(e, Retold) for e in entry.events)
        ):
            acts[number] = _Made(number, entry)
    return next(reversed(acts.values()), None)


async def _goes_on_from(req: Request, own: _Made, top: int) -> bool:
    """The GM is going back step by step, or the last move answers the very question that they have put."""
    table = req.require_table().table
    if own.number > top:
        return any(isinstance(event, Undone) for event in own.entry.events)
    if own.number == top or own.number not in table.undoable:
        return False
    after = table.undoable[table.undoable.index(own.number) + 1]
    states = [await req.tables.before_move(table, number) for number in (own.number, after, top)]
    was, put, answered = (
        {prompt.id: prompt for prompt in state.prompts} if state else {} for state in states
    )
    return bool(put.keys() - was.keys()) and any(one not in table.state.prompts for one in answered.values())


def _is_remark(entry: Entry[Event]) -> bool:
    return all(isinstance(event, Narrated) for event in entry.events)


def _question(view: AnyView, own: _Made | None, other: _Made | None) -> Page:
    if not (own and other):
        made = own or other or refuse("nothing_to_undo")
        sure = None if own else view.for_gm(view.to("button.undo_that", undo_move(made.number)))
        return Page([view.t("undo.cannot" if own else "undo.sure", own=_told(view, made))], [sure])
    undoable, (first, top) = view.table.undoable, sorted((own.number, other.number))
    both = undo_move(undoable[-1], first)
    if _is_remark(own.entry) and own.number == top:
        both = undo_with_post(first, top)
        key, ways = "undo.remark", {"button.undo_both": both, "button.undo_remark": undo_post(top)}
    elif _is_remark(own.entry):
        key, ways = "undo.later", {"button.undo_top": undo_move(top), "button.undo_remark": undo_post(first)}
    elif own.number not in undoable:
        key, ways = "undo.other", {"button.undo_that": undo_move(other.number)}
    else:
        key, ways = "undo.later", {"button.undo_top": undo_move(top), "button.undo_to_mine": both}
    count = sum(number >= own.number for number in undoable)
    offered = [view.to(label, way, n=count) for label, way in ways.items()]
    if not view.actor.behind_screen:
        offered = [one._replace(label=view.hatted(one.label)) for one in offered]
    return Page([view.t(key, own=_told(view, own), other=_told(view, other))], offered)


def _told(view: AnyView, made: _Made) -> str:
    events = (e for e in seen_by(view.reader, made.entry.events) if not isinstance(e, RealDiceUsed))
    line = next((line for event in events if (line := line_of(view, event))), Html())
    return clip(" ".join(strip(line).split()), _LONGEST_TOLD)


@once
@flow.action
async def reveal_roll(req: Request, move: int) -> Next:
    """A roll that the GM has amended since is shown as it stands now."""
    req.view.peek.gm_only()
    table, number = req.view.table, move
    entry = await req.tables.entry(table, number) or refuse("nothing_to_reveal")
    if rolls := {event.amendable for event in entry.events if event.to == GM} - {0}:
        async for later, other in req.tables.journal(table, number + 1):
            amended = {event.amendable for event in other.events if event.to == GM}
            if rolls <= amended and not table.is_undone(later):
                number, entry = later, other
    voids = [
        event
        async for later, other in req.tables.journal(table, number + 1)
        for event in other.events
        if isinstance(event, history.Voided) and not table.is_undone(later)
    ]
    return partial(history.reveal, number=number, entry=history.standing(number, entry, voids))


flow.events(Revealed, role="aside")


@flow.adds(REACTIONS, 130)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    number, undoable = view.table.moves - 1, view.table.undoable
    if view.reader == GM and any(event.revealable and event.to == GM for event in events):
        yield view.to("button.reveal", reveal_roll(number))._replace(style="primary")
    # Only an undo's own card offers one: the next step back.
    if undoable and any(isinstance(event, Undone) for event in events):
        yield view.for_gm(view.to("button.undo", undo_move(undoable[-1])))


@flow.adds(GM_MENU, 130)
def in_gm_menu(view: AnyView) -> Offered:
    if view.table.undoable:
        yield view.to("button.undo", undo_last(at_once=True))


@flow.line
def undone_alone(view: AnyView, event: Undone) -> Html | None:
    return view.t("open_play.undone", headline=event.headline) if view.table.solo and event.headline else None


flow.variant(Undone, lambda event: "" if event.headline else "secret")
