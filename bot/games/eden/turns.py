"""A turn in a fight: its card, and a hero's panel with every action."""

from aiogram.fsm.state import State, StatesGroup

from bot.games.eden import words
from bot.games.eden.care import EdenCare, patients
from bot.games.eden.rolling import EdenRoll, Roll
from bot.games.eden.states import EdenEnemies, EdenFate
from bot.games.eden.stress import EdenStress
from bot.games.eden.words import EdenView
from bot.ui.board import GM_MENU, WAITING
from bot.ui.buttons import Button, Go, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from bot.ui.view import Shortcut
from rules.core.move import Command
from rules.eden.attempts import enemy_terms
from rules.eden.combat import EnemiesAttack, volley
from rules.eden.deals import AskDeal
from rules.eden.dice import check_odds
from rules.eden.prompts import Fate
from rules.eden.state import Fight, Hero
from rules.eden.table import fight
from rules.eden.targets import target_of, targets
from rules.eden.turn import PassTurn, able

flow = Flow("eden.turns")

_TARGETS_IN_SIGHT = 8


class EdenTurn(StatesGroup):
    who = State()
    action = State()
    target = State()


@flow.shortcut
class MyAttack(Shortcut):
    def move(self, view: EdenView) -> Command | Go:
        mine, acted = _mine(view), fight(view.rules).acted
        if len(mine) > 1 and view.by_gm:
            return go(EdenTurn.who)
        # A player's companion attacks after them, as the card lists it.
        hero = min(mine, key=lambda one: (one.id in acted, one.companion))
        return go(EdenFate.mine) if view.state.fates_of(hero.id) else Roll("attack", hero.id).usual(view)


def card(view: EdenView) -> Page:
    now = view.state.fight
    if not now:
        return Page()
    if not able(view.state, "heroes"):
        return Page([view.t("eden.turn.nobody")], [view.to("button.waiting", WAITING)])
    page = _heroes_turn(view, now) if now.side == "heroes" else _enemies_turn(view, now)
    page += Page(
        [view.t("eden.turn.in_secret") if view.rules.secret else None],
        [view.for_gm(view.to("button.gm_menu", GM_MENU))],
    )
    return page


def _heroes_turn(view: EdenView, now: Fight) -> Page:
    heroes = [view.rules.character(hero.id) for hero in able(view.state, "heroes")]
    lines = [view.t("eden.turn.heroes", who=[view.call(hero) for hero in heroes])]
    some_acted = any(hero.id in now.acted for hero in heroes)
    lines += [
        joined(
            [
                _option(view, hero),
                view.t("board.yet_to_act") if some_acted and hero.id not in now.acted else None,
            ]
        )
        for hero in heroes
    ]
    return Page(lines, [view.to("eden.button.attack", MyAttack()), view.to("button.other", EdenTurn.who)])


def _option(view: EdenView, hero: Hero) -> Html:
    roll, target = Roll("attack", hero.id), target_of(view.state, hero)
    if view.state.fates_of(hero.id) or not target:
        return view.t("eden.turn.fate_first", name=hero.name)
    aim = view.t("eden.turn.aim", name=hero.name, target=target.name, odds=roll.chance(view))
    return joined([aim, view.t("eden.overcoming") if roll.overcomes(view) else None])


def _enemies_turn(view: EdenView, now: Fight) -> Page:
    lines = [view.t("eden.turn.enemies", gm=view.call_gm())]
    lines += [
        view.t(
            "eden.turn.aim",
            name=enemy.name,
            target=target.name,
            odds=words.chance(enemy_terms(view.state, enemy)),
        )
        for enemy, target in volley(view.state)
    ]
    attack = view.do("eden.button.enemies_attack", EnemiesAttack(now.beat))
    odds = [check_odds(enemy_terms(view.state, enemy)) for enemy in view.state.enemies if enemy.can_act]
    endless = attack and all(one.ways == one.of for one in odds)
    offered = [
        attack,
        view.do("eden.button.pass_turn", PassTurn(now.beat), side=now.side) if endless else None,
        view.to("eden.button.targets", EdenEnemies.aims) if attack else view.to("button.waiting", WAITING),
    ]
    warning = view.t("eden.turn.never_miss") if endless else None
    return Page([*lines, warning, still_open(view)], map(view.for_gm, offered))


def still_open(view: EdenView) -> Html | None:
    holders = dict.fromkeys(fate.who for fate in view.rules.prompts(Fate))
    return view.t("eden.turn.open", who=list(holders)) if holders else None


@flow.step(EdenTurn.who)
def who(view: EdenView) -> Page | Go:
    return words.for_whom(view, {hero.who: go(EdenTurn.action, hero.id) for hero in _mine(view)})


@flow.step(EdenTurn.action)
def action(view: EdenView, character: int) -> Page | Go:
    hero, act = view.rules.own(character), Roll("act", character)
    fight(view.rules)
    if view.state.fates_of(hero.id):
        return go(EdenFate.mine)
    view.require(act.move(view, None))
    attacks = _attacks(view, hero)
    offered = [
        *(
            attacks
            if len(attacks) <= _TARGETS_IN_SIGHT
            else [view.to("eden.button.pick_target", go(EdenTurn.target, hero.id))]
        ),
        view.to("eden.button.other_action", go(EdenRoll.skill, act)),
        view.to("eden.button.to_treat", go(EdenCare.patient, hero.id)) if patients(view, hero) else None,
        view.to("eden.button.spend", go(EdenStress.hero, hero.id)) if view.may(AskDeal(hero.id)) else None,
    ]
    return Page([view.t("eden.turn.action", who=hero.who), *_enemies(view)], offered)


@flow.step(EdenTurn.target)
def target(view: EdenView, character: int) -> Page:
    hero = view.rules.own(character)
    view.require(Roll("attack", character).usual(view))
    return Page([view.t("eden.turn.whom", who=hero.who), *_enemies(view)], _attacks(view, hero))


def _attacks(view: EdenView, hero: Hero) -> list[Button]:
    rolls = {enemy.name: Roll("attack", hero.id, enemy.id) for enemy in targets(view.state, "heroes")}
    return [
        view.to(
            "eden.button.attack_on",
            go(EdenRoll.options, roll, roll.usual_skill(view)),
            name=view.name(name, 16),
        )
        for name, roll in rolls.items()
    ]


def _enemies(view: EdenView) -> list[Html]:
    return [
        joined([words.enemy_summary(view, e), words.conditions(view, e)])
        for e in view.state.enemies
        if e.can_act
    ]


def _mine(view: EdenView) -> list[Hero]:
    """A player gets their own hero even if it cannot act, so that the rules say why."""
    standing = [hero.id for hero in able(view.state, "heroes")]
    own = any(one.id in standing for one in view.table.played_by(view.actor.id))
    return view.answerable(standing) if view.by_gm or own else [view.my_character()]
