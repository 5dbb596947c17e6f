"""The state of an Eden table, and finding things in it."""

from typing import TypeVar

from rules.core import Frozen, Who, by_id, changed, refuse
from rules.core.move import Move
from rules.core.table import Figure, Personal, State
from rules.eden.prompts import EdenPrompt, Fate
from rules.eden.state import MEDIUM_DIFFICULTY, Attempt, EdenFight, Enemy, Hero, House

P = TypeVar("P", bound=Personal)


class Blow(Frozen):
    """A Fate that landed on an enemy at once, kept while the GM may still change it."""

    fate: Fate
    before: Enemy


class Eden(State, kw_only=True):
    house: House = House()
    characters: tuple[Hero, ...] = ()
    prompts: tuple[EdenPrompt, ...] = ()
    difficulty: int = MEDIUM_DIFFICULTY
    fight: EdenFight | None = None
    attempts: tuple[Attempt, ...] = ()
    blows: tuple[Blow, ...] = ()
    # The fight that one of those blows ended.
    won: EdenFight | None = None

    @property
    def enemies(self) -> tuple[Enemy, ...]:
        return self.fight.enemies if self.fight else ()

    @property
    def figures(self) -> tuple[Hero | Enemy, ...]:
        return (*self.characters, *self.enemies)

    def with_figure(self, figure: Figure) -> "Eden":
        if not (self.fight and isinstance(figure, Enemy)):
            return super().with_figure(figure)
        enemies = tuple(figure if enemy.id == figure.id else enemy for enemy in self.enemies)
        return changed(self, fight=changed(self.fight, enemies=enemies))

    def fighter(self, fighter_id: int) -> Hero | Enemy | None:
        return by_id(self.figures, fighter_id)

    def blow(self, fate_id: int) -> Blow | None:
        return next((blow for blow in self.blows if blow.fate.id == fate_id), None)

    def about(self, kind: type[P], fighter_id: int) -> list[P]:
        return [p for p in self.prompts if isinstance(p, kind) and p.who.id == fighter_id]

    def fates_of(self, fighter_id: int) -> list[Fate]:
        return self.about(Fate, fighter_id)


EdenMove = Move[Eden, Hero]


def fighter(move: EdenMove, fighter_id: int) -> Hero | Enemy:
    return move.state.fighter(fighter_id) or refuse("no_character")


def update_fighter(move: EdenMove, fighter_id: int, **fields: object) -> None:
    """A blow on an enemy who has changed since can no longer be taken back."""
    move.update_figure(fighter_id, **fields)
    move.set(blows=tuple(blow for blow in move.state.blows if blow.before.id != fighter_id))


def let_blows_stand(move: EdenMove) -> None:
    move.set(blows=(), won=None)


def fight(move: EdenMove) -> EdenFight:
    return move.state.fight or refuse("no_fight")


def in_play(hero: Hero) -> Hero:
    if not hero.in_play:
        refuse("eden.overloaded" if hero.here else "not_in_scene", name=hero.name)
    return hero


def not_held_up(move: EdenMove, who: Who) -> None:
    if move.state.fates_of(who.id):
        refuse("eden.fate_first", name=who.name)


def drop_prompts(move: EdenMove, kind: type[Personal], fighter_id: int) -> None:
    for prompt in move.state.about(kind, fighter_id):
        move.close(prompt.id)
