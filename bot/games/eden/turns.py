"""A turn in a fight: its card, and a hero's panel with every action."""

from collections.abc import Iterable, Sequence

from bot.features.stress.marking import stress_of
from bot.games.eden import words
from bot.games.eden.aims import all_aims
from bot.games.eden.care import pick_patient
from bot.games.eden.fates import my_fates
from bot.games.eden.rolling import Intent, pick_skill
from bot.games.eden.words import EdenView
from bot.ui import Button, Flow, Html, Page, Step, joined
from bot.ui.lines import condensed
from bot.ui.menus import gm_menu
from bot.ui.questions import turn_card
from bot.ui.waiting import present_question
from rules.core import Command, Event
from rules.core.fights import FightEnded
from rules.eden.attempts import enemy_terms
from rules.eden.combat import EnemiesAttack, volley
from rules.eden.dice import check_odds
from rules.eden.fights import target_of
from rules.eden.state import EdenFight, Hero
from rules.eden.table import fight
from rules.eden.turn import PassTurn, TurnGoes, able

flow = Flow()

_TARGETS_IN_SIGHT = 8


@flow.step
def my_attack(view: EdenView) -> Command | Step:
    mine, acted = _mine(view), fight(view.peek).acted
    if len(mine) > 1 and view.by_gm:
        return pick_actor()
    # A player's companion attacks after them, as the card lists it.
    hero = min(mine, key=lambda one: (one.id in acted, one.companion))
    return my_fates() if view.state.fates_of(hero.id) else Intent("attack", hero.id).usual(view)


@flow.overrides(turn_card)
def card(view: EdenView) -> Page:
    now = view.state.fight
    if not now:
        return Page()
    if not able(view.state, "heroes"):
        return Page([view.t("eden.turn.nobody")], [view.to("button.waiting", present_question())])
    page = _heroes_turn(view, now) if now.side == "heroes" else _enemies_turn(view, now)
    page += Page(
        [view.t("eden.turn.in_secret") if view.peek.secret else None],
        # The GM's menu is their «Другое…», so it is there only on their own turn.
        [view.for_gm(view.to("button.gm_menu", gm_menu())) if now.side == "enemies" else None],
    )
    return page


def _heroes_turn(view: EdenView, now: EdenFight) -> Page:
    heroes = [view.peek.character(hero.id) for hero in able(view.state, "heroes")]
    lines = [view.t("eden.turn.heroes", who=[view.call(hero) for hero in heroes])]
    some_acted = any(hero.id in now.acted for hero in heroes)
    for hero in heroes:
        due = view.t("board.yet_to_act") if some_acted and hero.id not in now.acted else None
        lines.append(joined([_option(view, hero), due]))
    return Page(lines, [view.to("eden.button.attack", my_attack()), view.to("button.other", pick_actor())])


def _option(view: EdenView, hero: Hero) -> Html:
    roll, target = Intent("attack", hero.id), target_of(view.state, hero)
    if view.state.fates_of(hero.id) or not target:
        return view.t("eden.turn.fate_first", name=hero.name)
    aim = view.t("eden.turn.aim", name=hero.name, target=target.name, odds=roll.chance(view))
    return joined([aim, view.t("eden.overcoming") if roll.overcomes(view) else None])


def _enemies_turn(view: EdenView, now: EdenFight) -> Page:
    lines = [view.t("eden.turn.enemies", gm=view.call_gm())]
    for enemy, target in volley(view.state):
        chance = words.chance(enemy_terms(view.state, enemy))
        lines.append(view.t("eden.turn.aim", name=enemy.name, target=target.name, odds=chance))
    attack = view.do("eden.button.enemies_attack", EnemiesAttack(now.beat))
    odds = [check_odds(enemy_terms(view.state, enemy)) for enemy in view.state.enemies if enemy.can_act]
    endless = attack and all(one.ways == one.of for one in odds)
    offered = [
        attack,
        view.do("eden.button.pass_turn", PassTurn(now.beat), side=now.side) if endless else None,
        view.to("eden.button.targets", all_aims())
        if attack
        else view.to("button.waiting", present_question()),
    ]
    warning = view.t("eden.turn.never_miss") if endless else None
    return Page([*lines, warning, words.still_open(view)], map(view.for_gm, offered))


@flow.step
def pick_actor(view: EdenView) -> Page | Step:
    return words.for_whom(view, {hero.who: pick_action(hero.id) for hero in _mine(view)})


@flow.step
def pick_action(view: EdenView, character: int) -> Page | Step:
    hero, act = view.peek.own(character), Intent("act", character)
    fight(view.peek)
    if view.state.fates_of(hero.id):
        return my_fates()
    view.require(act.move(view, None))
    attacks = _attacks(view, hero)
    if len(attacks) > _TARGETS_IN_SIGHT:
        attacks = [view.to("eden.button.pick_target", pick_target(hero.id))]
    offered = [
        *attacks,
        view.to("eden.button.other_action", pick_skill(act)),
        view.to("eden.button.to_treat", pick_patient(hero.id)) if view.options(hero.id, "treat") else None,
        view.to("eden.button.spend", stress_of(hero.id)) if view.options(hero.id, "bargain") else None,
    ]
    return Page([view.t("eden.turn.action", who=hero.who), *_enemies(view)], offered)


@flow.step
def pick_target(view: EdenView, character: int) -> Page:
    hero = view.peek.own(character)
    view.require(Intent("attack", character).usual(view))
    return Page([view.t("eden.turn.whom", who=hero.who), *_enemies(view)], _attacks(view, hero))


def _attacks(view: EdenView, hero: Hero) -> list[Button]:
    offered = []
    for option in view.options(hero.id, "attack"):
        roll, name = Intent("attack", hero.id, option.about), view.peek.figure(option.about).name
        offered.append(view.to("eden.button.attack_on", roll.panel(view), name=view.name(name, 16)))
    return offered


def _enemies(view: EdenView) -> list[Html]:
    standing = (enemy for enemy in view.state.enemies if enemy.can_act)
    return [joined([words.enemy_summary(view, enemy), words.conditions(view, enemy)]) for enemy in standing]


def _mine(view: EdenView) -> list[Hero]:
    """A player gets their own hero even if it cannot act, so that the rules say why."""
    standing = [hero.id for hero in able(view.state, "heroes")]
    own = any(one.id in standing for one in view.table.played_by(view.actor.id))
    return view.answerable(standing) if view.by_gm or own else [view.my_character()]


flow.variant(TurnGoes, lambda event: "kept" if event.kept else "")


@flow.overrides(condensed)
def no_turn_after_the_end(view: EdenView, events: Sequence[Event]) -> Iterable[Event]:
    over = any(isinstance(event, FightEnded) for event in events)
    return [event for event in events if not (over and isinstance(event, TurnGoes))]


flow.events(TurnGoes, rule="turn", role="restated")
