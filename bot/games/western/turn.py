"""A turn: the card with its one-tap shot."""

from collections.abc import Iterator, Sequence

from bot.games.western import fight, words
from bot.games.western.actions import pick_actor
from bot.games.western.field import sketch
from bot.games.western.prospects import attack_button, due_to_act, prospects, quick_move, still_asked
from bot.games.western.words import WesternView
from bot.play.telling import is_routine
from bot.ui import Flow, Html, Page, joined
from bot.ui.menus import BOARD, gm_menu
from bot.ui.questions import turn_card
from bot.ui.waiting import present_question
from rules.core import Event
from rules.western.actions import Shot
from rules.western.dice import ActedInSecret
from rules.western.harm import LeftAlone
from rules.western.side import SidePlayed, unplayed
from rules.western.strides import Moved
from rules.western.turn import TurnEnded, outcome
from rules.western.voice import Scared

flow = Flow()


@flow.overrides(turn_card)
def card(view: WesternView) -> Page:
    state = view.state
    heroes = due_to_act(view)
    result = outcome(state)
    if not state.standing or (result and not state.enemies(state.standing[0])):
        heroes = []
    if heroes:
        head = view.t("western.turn.asks", turn=state.turn, who=[view.call(hero) for hero in heroes])
    else:
        key = "gms" if unplayed(state) or result is not None else "done"
        head = view.t(f"western.turn.{key}", turn=state.turn, gm=view.call_gm())
    gm_too = heroes and view.table.gms[0] in view.ringing
    lines = [
        head,
        *(prospects(view, hero) for hero in heroes),
        view.t("western.turn.gm_too", gm=view.call_gm()) if gm_too else None,
        waits := still_asked(view),
        None if result is None else view.t("western.turn.decided", won=result),
    ]
    moves = (
        view.to("western.button.move", quick_move()) if any(not h.gait(state.turn) for h in heroes) else None
    )
    other = view.to("button.other", pick_actor()) if heroes else None
    # Moving is under «Другое…» too.
    answer = view.to("western.button.answer", present_question()) if waits else None
    own = [button for button in (attack_button(view, heroes), answer or moves, other) if button]
    gms = fight.onward(view)[: 1 if heroes else 3]
    # The GM's menu is their «Другое…», so it is there only when the card asks nobody else.
    gms += [] if heroes else [view.to("button.gm_menu", gm_menu())]
    return Page(lines, [*own, *map(view.for_gm, gms[: 4 - len(own)])])


@flow.adds(BOARD)
def board(view: WesternView) -> Iterator[Html]:
    t, state = view.t, view.state
    if state.fight:
        yield t("western.board.turn", turn=state.turn)
    if state.fight or state.field:
        yield sketch(view)
    due = view.game.fights.to_act(state)
    for fighter in sorted((f for f in state.characters if f.here), key=lambda fighter: fighter.side):
        waits = t("western.board.yet_to_act") if fighter.id in due else None
        yield joined([words.status(view, fighter), waits])


@flow.overrides(is_routine)
def can_wait(view: WesternView, events: Sequence[Event]) -> bool:
    """What the enemies feel during a turn reaches the GM together with their own shots."""
    kinds = set(map(type, events))
    return kinds.isdisjoint({ActedInSecret, SidePlayed}) and bool(
        kinds & {Shot, Moved, Scared, LeftAlone, TurnEnded}
    )
