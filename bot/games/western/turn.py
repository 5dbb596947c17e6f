"""A turn: the card with its one-tap shot."""

from collections.abc import Iterator, Sequence

from bot.games.western import fight, words
from bot.games.western.actions import open_choice, pick_actor, shot_chance, yet_to_act
from bot.games.western.panic import way_out
from bot.games.western.words import WesternView
from bot.play.telling import is_routine
from bot.ui import Flow, Html, Page, Step, joined
from bot.ui.menus import BOARD, gm_menu
from bot.ui.questions import turn_card
from bot.ui.waiting import present_question
from rules.core import Command, Event, refuse
from rules.western import actions
from rules.western.actions import Shoot, Shot
from rules.western.dice import ActedInSecret
from rules.western.harm import LeftAlone
from rules.western.side import brawlers, gunmen
from rules.western.state import Fighter
from rules.western.targets import target_of
from rules.western.turn import TurnEnded, outcome
from rules.western.voice import Scared

flow = Flow()


@flow.step
def quick_shot(view: WesternView, beat: int) -> Command | Step:
    if view.by_gm and not view.table.character_of(view.actor.id):
        return pick_actor()
    due = yet_to_act(view)
    hero = next((one for one in due if _quick_target(view, one)), due[0])
    if not view.in_fight:
        refuse("no_fight")
    return present_question() if open_choice(view, hero.id) else Shoot(beat, hero.id)


@flow.overrides(turn_card)
def card(view: WesternView) -> Page:
    state = view.state
    heroes = [f for f in state.standing if f.yet_to_act and not f.run_by_gm]
    result = outcome(state)
    if not state.standing or (result and not state.enemies(state.standing[0])):
        heroes = []
    unplayed = [f.who for f in brawlers(state)] if not (gunmen(state) or view.table.narrated) else []
    if heroes:
        head = view.t("western.turn.asks", turn=state.turn, who=[view.call(hero) for hero in heroes])
    else:
        key = "gms" if gunmen(state) or unplayed or result is not None else "done"
        head = view.t(f"western.turn.{key}", turn=state.turn, gm=view.call_gm())
    passing = [f for f in state.standing if f.panic and f.panic.passing]
    gm_too = heroes and view.table.gms[0] in view.ringing
    lines = [
        head,
        *(_prospects(view, hero) for hero in heroes),
        view.t("western.turn.gm_too", gm=view.call_gm()) if gm_too else None,
        view.t("western.turn.brawlers", who=unplayed) if unplayed else None,
        view.t("western.turn.passing", who=[f.who for f in passing]) if passing else None,
        None if result is None else view.t("western.turn.decided", won=result),
    ]
    odds = [shot_chance(view, hero, target) for hero in heroes if (target := _quick_target(view, hero))]
    fire = view.to("western.button.fire", quick_shot(state.beat), odds=odds[0] if len(set(odds)) == 1 else "")
    own = [fire] * bool(odds) + [view.to("button.other", pick_actor())] * bool(heroes)
    gms = [*fight.onward(view)[: 3 - len(own)], *(way_out(view, f) for f in passing)]
    # The GM's menu is their «Другое…», so it is there only when the card asks nobody else.
    gms += [] if heroes else [view.to("button.gm_menu", gm_menu())]
    return Page(lines, [*own, *map(view.for_gm, gms[: 4 - len(own)])])


def _prospects(view: WesternView, hero: Fighter) -> Html:
    t, target = view.t, _quick_target(view, hero)
    if choice := open_choice(view, hero.id):
        return t("western.turn.choice", who=hero.who, situation=choice.situation)
    shot = t("western.turn.no_shot", who=hero.who)
    if target:
        odds = shot_chance(view, hero, target).removeprefix(" · ")
        shot = t("western.turn.target", who=hero.who, target=target.name, odds=odds)
    notes = [
        t("western.turn.unarmed") if target and actions.dishonour(view.state, hero, target) else None,
        t("western.tag.adrenaline_for", turns=hero.adrenaline) if hero.adrenaline else None,
        t("western.turn.wavering") if hero.wavering and not hero.adrenaline else None,
        *words.effects(view, hero),
    ]
    return joined([shot, *notes])


def _quick_target(view: WesternView, hero: Fighter) -> Fighter | None:
    return None if actions.hindrance(hero, view.state.turn) else target_of(view.state, hero)


@flow.adds(BOARD)
def board(view: WesternView) -> Iterator[Html]:
    t, state = view.t, view.state
    if state.fight:
        yield t("western.board.turn", turn=state.turn)
    due = view.game.fights.to_act(state)
    for fighter in sorted((f for f in state.characters if f.here), key=lambda fighter: fighter.side):
        waits = t("western.board.yet_to_act") if fighter.id in due else None
        yield joined([words.status(view, fighter), waits])


@flow.overrides(is_routine)
def can_wait(view: WesternView, events: Sequence[Event]) -> bool:
    """What the enemies feel during a turn reaches the GM together with their own shots."""
    kinds = set(map(type, events))
    return ActedInSecret not in kinds and bool(kinds & {Shot, Scared, LeftAlone, TurnEnded})
