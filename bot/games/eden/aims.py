"""The GM points the enemies at the heroes."""

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui import Flow, Page
from rules.core import refuse
from rules.core.fights import Aim
from rules.eden.combat import Attack, EnemiesAttack, find_enemy
from rules.eden.fights import FIGHTS, enemies_targets, target_of
from rules.eden.table import fight

flow = Flow()


@flow.gm_step
def all_aims(view: EdenView) -> Page:
    aims, offered = enemies_targets(view.state), []
    for enemy in view.state.enemies:
        if target := aims.get(enemy.id):
            name, aim = view.name(enemy.name), view.name(target.name)
            offered.append(view.to("eden.button.aim_of", aim_enemy(enemy.id), name=name, target=aim))
    spread = view.do("eden.button.spread", Aim(0), "stay")
    attack = view.do("eden.button.enemies_attack", EnemiesAttack(fight(view.peek).beat))
    return Page([view.t("eden.fight.aims")], [*offered, spread], finish=attack)


@flow.gm_step
def aim_enemy(view: EdenView, enemy: int) -> Page:
    attacker = find_enemy(view.peek, enemy)
    target = target_of(view.state, attacker) or refuse("nobody")
    offered = [
        view.do("eden.button.aim", Aim(hero.id, enemy), "back", name=view.name(hero.name, 16))
        for hero in FIGHTS.targets(view.state, attacker)
        if hero != target
    ]
    attack = Attack(fight(view.peek).beat, enemy)
    alone = view.do("eden.button.attack_alone", attack, odds=words.chance(attack.terms(view.peek)))
    return Page([view.t("eden.fight.aim", who=attacker.who, target=target.who)], offered, finish=alone)
