"""Who shoots at whom. A target stays until its chooser changes it or it is lost."""

from collections.abc import Callable

from rules.core import refuse
from rules.core.fights import Fights
from rules.western.state import Fighter, Side, Weapon
from rules.western.table import Western, WesternMove


def faced(state: Western, fighter: Fighter) -> list[Fighter]:
    """The enemies against whom the fighter may act."""
    return [enemy for enemy in state.enemies(fighter) if not fighter.runs_from(enemy.id, state.turn)]


def not_running_from(state: Western, fighter: Fighter, target: Fighter) -> None:
    if fighter.runs_from(target.id, state.turn):
        refuse("western.runs_from", name=fighter.name, other=target.name)


class Sides(Fights):
    def standing(self, state: Western) -> list[Fighter]:
        return state.standing

    def side(self, figure: Fighter) -> Side:
        return figure.side

    def targets(self, state: Western, attacker: Fighter) -> list[Fighter]:
        return faced(state, attacker)

    def usual_target(self, state: Western, attacker: Fighter) -> Fighter | None:
        """An armed enemy who still fights, and whom the fewest allies have taken."""
        taken = [ally.target for ally in state.allies(attacker) if not ally.panic]
        return min(
            faced(state, attacker),
            key=lambda enemy: (bool(enemy.panic), enemy.weapon is Weapon.UNARMED, taken.count(enemy.id)),
            default=None,
        )


target_of: Callable[[Western, Fighter], Fighter | None] = Sides().target_of


def watch_targets(move: WesternMove) -> None:
    """Writes each target down, so that one fighter's choice or fall does not move the others'."""
    if not move.state.fight:
        return
    sides = {fighter.id: fighter.side for fighter in move.state.standing}
    for fighter in move.state.standing:
        # Most keep theirs, and this runs after every move.
        holds = fighter.target and sides.get(fighter.target, fighter.side) != fighter.side
        if holds and not fighter.runs_from(fighter.target, move.state.turn):
            continue
        if (target := target_of(move.state, fighter)) and target.id != fighter.target:
            move.update(fighter.id, target=target.id)
