"""An enemy comes over to the heroes, or one of the GM's own goes over to the enemy."""

from rules.core import TABLE, Command, Event, Who, refuse
from rules.core.fights import update_fight
from rules.eden.fights import ENEMIES
from rules.eden.state import AGILITY, BRAWL, Enemy, Hero
from rules.eden.table import EdenMove, fight, fighter, let_blows_stand, not_held_up


class ChangedSides(Event):
    who: Who
    ally: bool


class ChangeSides(Command):
    """Wounds stay. An enemy's bonus and a hero's fighting skills stand for each other."""

    fighter: int
    ally: bool

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        one, enemies = fighter(move, self.fighter), fight(move).enemies
        if self.ally != isinstance(one, Enemy):
            refuse("no_change")
        not_held_up(move, one.who)
        if isinstance(one, Enemy):
            update_fight(move, enemies=tuple(enemy for enemy in enemies if enemy is not one))
            move.add(_as_hero(one))
        else:
            _may_defect(move, one)
            move.set(characters=tuple(hero for hero in move.characters if hero is not one))
            update_fight(move, enemies=(*enemies, _as_enemy(one)))
        let_blows_stand(move)
        move.set(attempts=())
        move.tell(ChangedSides(TABLE, one.who, self.ally))


def _may_defect(move: EdenMove, hero: Hero) -> None:
    """An enemy has no room for a whole sheet, so only one with nothing to lose can become one."""
    story, asked = move.story, {id for prompt in move.state.prompts for id in prompt.awaited}
    if not hero.in_play:
        refuse("not_in_scene", name=hero.name)
    if not hero.run_by_gm or hero.traumas or hero.ptsd or hero.entries or story.belongings.of(hero.id):
        refuse("eden.stays_a_hero", name=hero.name)
    if any(life.id == hero.id for life in story.lives.all):
        refuse("eden.stays_a_hero", name=hero.name)
    if hero.id in asked:
        refuse("settle_first")
    if len(move.state.enemies) >= ENEMIES:
        refuse("too_many_enemies", limit=ENEMIES)


def _as_hero(enemy: Enemy) -> Hero:
    skills = (AGILITY, BRAWL) if enemy.bonus > 0 else ()
    return Hero(
        id=enemy.id, name=enemy.name, skills=skills, wound=enemy.wound, slowed=enemy.slowed,
        hindered=enemy.hindered,
    )  # fmt: skip


def _as_enemy(hero: Hero) -> Enemy:
    bonus = int(AGILITY in hero.skills or BRAWL in hero.skills)
    return Enemy(
        id=hero.id, name=hero.name, bonus=bonus, wound=hero.wound, slowed=hero.slowed, hindered=hero.hindered
    )
