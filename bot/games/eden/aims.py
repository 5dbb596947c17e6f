"""The GM points the enemies at the heroes."""

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui.flow import Flow
from bot.ui.page import Page
from rules.core.fights import Aim
from rules.core.refusal import refuse
from rules.eden.attempts import enemy_terms
from rules.eden.combat import Attack, EnemiesAttack, find_enemy
from rules.eden.fights import FIGHTS, enemies_targets, target_of
from rules.eden.table import fight
from rules.eden.turn import able

flow = Flow()


@flow.step
def all_aims(view: EdenView) -> Page:
    view.peek.gm_only()
    aims = enemies_targets(view.state)
    offered = [
        view.to(
            "eden.button.aim_of",
            aim_enemy(enemy.id),
            name=view.name(enemy.name),
            target=view.name(target.name),
        )
        for enemy in able(view.state, "enemies")
        if (target := aims.get(enemy.id))
    ]
    attack = view.do("eden.button.enemies_attack", EnemiesAttack(fight(view.peek).beat))
    return Page(
        [view.t("eden.fight.aims")], [*offered, view.do("eden.button.spread", Aim(0), "stay")], finish=attack
    )


@flow.step
def aim_enemy(view: EdenView, enemy: int) -> Page:
    view.peek.gm_only()
    attacker = find_enemy(view.peek, enemy)
    target = target_of(view.state, attacker) or refuse("nobody")
    offered = [
        view.do("eden.button.aim", Aim(hero.id, enemy), "back", name=view.name(hero.name, 16))
        for hero in FIGHTS.targets(view.state, attacker)
        if hero != target
    ]
    alone = view.do(
        "eden.button.attack_alone",
        Attack(fight(view.peek).beat, enemy),
        odds=words.chance(enemy_terms(view.state, attacker)),
    )
    return Page([view.t("eden.fight.aim", who=attacker.who, target=target.who)], offered, finish=alone)
