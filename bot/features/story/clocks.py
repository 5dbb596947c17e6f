"""/clock, and the clocks on the board."""

from collections.abc import Sequence
from contextlib import suppress

from bot.features.story.clock_orders import Order, racers, read_numbers, read_order
from bot.features.story.hub import STORY, behind_the_screen
from bot.language.names import Named
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page, said, short
from bot.ui.cards import REACTIONS
from bot.ui.menus import BOARD
from rules.core import GM, AnyMove, Event, refuse
from rules.core.data import defined_in
from rules.core.refusal import Refused
from rules.core.story import clocks
from rules.core.story.clocks import (
    ClockFilled,
    ClockMoved,
    ClockShown,
    ClockStarted,
    MoveClock,
    RemoveClock,
    SetClockSecret,
    StartChase,
    StartClock,
)
from rules.core.things import LARGEST, SMALLEST, Clock

flow = Flow()
_USUAL_SIZES = (4, 6, 8, 10)


def dial(view: AnyView, clock: Clock) -> Html:
    face = "".join("●" if n < clock.filled else "○" for n in range(min(clock.size, LARGEST)))
    line = view.t("clock", name=clock.name, face=face, filled=clock.filled, size=clock.size)
    return view.t("clock.secret", clock=line) if clock.secret else line


def clock_lines(view: AnyView) -> list[Html]:
    return [
        view.t("clock.racing" if clock.rival else "clock.plain", clock=dial(view, clock))
        for clock in view.story.clocks.seen_by(view.reader)
    ]


@flow.command("clock")
async def clock_typed(req: Request, arguments: str) -> Next:
    view = req.view
    if not view.by_gm and read_numbers(arguments).only_names:
        return Page(clock_lines(view) or [view.t("clocks.none")])
    if not arguments:
        return all_clocks()
    return _obey(view, read_order(arguments, lambda name: _known(view, name)))


def _obey(view: AnyView, order: Order) -> Next:
    """A signed number moves a clock, and a plain one is the size of a new one."""
    view.peek.gm_only()
    seen = view.story.clocks.seen_by(view.reader)
    name = order.name or (seen[0].name if len(seen) == 1 and order.size is None else refuse("clock_usage"))
    if order.verb or order.by is not None:
        clock = _known(view, name) or refuse("unknown_clock", piece=name[:40])
        if order.verb == "remove":
            return RemoveClock(clock.id)
        if order.verb in ("hide", "show"):
            return SetClockSecret(clock.id, order.verb == "hide")
        return MoveClock(clock.id, -clock.filled if order.by is None else order.by)
    known = _known(view, name)
    if known and order.filled is not None and known.size == order.size:
        return MoveClock(known.id, order.filled - known.filled)
    if known and order.size is None:
        return one_clock(known.id) if order.secret is None else SetClockSecret(known.id, order.secret)
    if order.secret and not view.actor.behind_screen:
        refuse("said_in_public")
    secret = view.actor.behind_screen and order.secret is not False
    if order.size is None:
        return clock_size(name, secret)
    start, filled = _start(name, order.size, secret), order.filled
    if not filled:
        return start
    if isinstance(start, StartChase) or filled > order.size:
        refuse("clock_usage")

    def part_filled(move: AnyMove) -> None:
        start.play(move)
        MoveClock(move.story.clocks.all[-1].id, filled).play(move)

    return part_filled


def _start(name: str, size: int, secret: bool) -> StartClock | StartChase:
    return StartChase(*sides, size, secret) if (sides := racers(name)) else StartClock(name, size, secret)


def _known(view: AnyView, name: str) -> Clock | None:
    """The GM has typed the name, so it may be a secret clock's."""
    kept, text = view.story.clocks, Typed(name)
    if known := kept.named(name):
        return known
    # A refusal must not list secret namesakes.
    with suppress(Refused):
        found = text.leading([Named(clock.id, clock.name) for clock in kept.all])
        if found and not text.rest:
            return kept.get(found)
    return None


@flow.step
def all_clocks(view: AnyView, secrets: bool = False) -> Page:
    if secrets:
        view.gm_secret()
    lines = clock_lines(view) or [view.t("clocks.none")]
    if not view.by_gm:
        return Page(lines)
    offered = [
        view.button(short(clock.name, 18), one_clock(clock.id))
        for clock in view.story.clocks.seen_by(view.reader)
    ]
    ways = [view.to("button.new_chase", new_clock(True)), behind_the_screen(view, all_clocks(True))]
    return Page(lines, [*offered, view.to("button.new_clock", new_clock()), *ways])


@flow.gm_step
def one_clock(view: AnyView, clock: int) -> Page:
    found = view.story.clocks.get(clock)
    if found.to == GM:
        view.secret()
    steps = [by for by in (1, 2, -1) if 0 <= found.filled + by <= found.size]
    moves = [
        view.do("button.clock_move", MoveClock(clock, by), by=by, now=found.filled + by, size=found.size)
        for by in steps
    ]
    key = "button.show_table" if found.secret else "button.clock_hide"
    veil = view.do(key, SetClockSecret(clock, not found.secret))
    remove = view.do("button.clock_remove", RemoveClock(clock))
    return Page([view.t("clock.plain", clock=dial(view, found))], [*moves, veil, remove])


@flow.gm_step
def new_clock(view: AnyView, chase: bool = False) -> Page:
    return Page([view.t("ask.chase" if chase else "ask.clock")], asks=True)


@flow.answer(new_clock)
async def take_name(req: Request, text: str, chase: bool = False) -> Next:
    if chase and not racers(text):
        refuse("chase_usage")
    return _obey(req.view, read_numbers(text))


@flow.step
def clock_size(view: AnyView, name: str, secret: bool) -> Page:
    if secret:
        view.gm_secret()
    view.require(_start(name, SMALLEST, secret))
    offered = [view.do("button.clock_size", _start(name, n, secret), n=n) for n in _USUAL_SIZES]
    if view.actor.behind_screen:
        offered.append(view.to("button.check_hidden", clock_size(name, not secret), hidden=not secret))
    return Page([view.t("clock.size", name=name), view.t("clock.kept_secret") if secret else None], offered)


flow.events(*defined_in(Event, [clocks]), role="record")
flow.offers(STORY, 72, "button.clocks", all_clocks())
flow.add(BOARD, clock_lines, 72)


@flow.adds(REACTIONS, 72)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    """Only when the move was about the clock: on a roll's card the roll's buttons matter more."""
    match events:
        case [ClockFilled(clock=clock)]:
            yield view.for_gm(view.do("button.clock_remove", RemoveClock(clock.id)))
        case [ClockStarted(clock=clock) | ClockShown(clock=clock) | ClockMoved(clock=clock)]:
            yield view.for_gm(view.do("button.clock_tick", MoveClock(clock.id), name=short(clock.name)))
            if clock.secret:
                yield view.do("button.show_table", SetClockSecret(clock.id, False))


@flow.line
def chase_started(view: AnyView, event: clocks.ChaseStarted) -> Html:
    return said(view, event, first=dial(view, event.first), second=dial(view, event.second))


@flow.line
def clock_told(view: AnyView, event: ClockStarted | ClockShown | ClockMoved | ClockFilled) -> Html:
    race = isinstance(event, ClockFilled) and event.outran
    return said(view, event, "race" if race else "", clock=dial(view, event.clock))
