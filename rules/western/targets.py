"""Who attacks whom. A target stays until its chooser changes it, it is lost, or another is more pressing."""

from collections import Counter
from collections.abc import Callable

from rules.core import by_id, refuse
from rules.core.fights import Fights
from rules.core.table import Figure
from rules.western import ground
from rules.western.state import Fighter, Side, Spot, Weapon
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

    def picked(self, state: Western, attacker: Figure) -> Fighter | None:
        assert isinstance(attacker, Fighter)
        enemies = faced(state, attacker)
        if not (pick := by_id(enemies, attacker.target)):
            return None
        rank = _urgency(state, attacker)
        return pick if rank(pick) <= min(map(rank, enemies)) else None

    def usual_target(self, state: Western, attacker: Fighter) -> Fighter | None:
        """Of the most pressing: an armed one, a hero's best shot, one whom few allies have taken."""
        taken = Counter(ally.target for ally in state.allies(attacker) if not ally.panic)
        rank = _urgency(state, attacker)
        return min(
            faced(state, attacker),
            key=lambda enemy: (
                rank(enemy),
                bool(enemy.panic),
                enemy.weapon is Weapon.UNARMED,
                -_prospect(state, attacker, enemy),
                taken[enemy.id],
                ground.distance(state, attacker, enemy),
            ),
            default=None,
        )


def _prospect(state: Western, attacker: Fighter, enemy: Fighter) -> int:
    """What the ground adds to a hero's shot. The GM's people spread their fire instead."""
    if attacker.run_by_gm:
        return 0
    return sum(
        n
        for term, n in ground.terms(state, attacker, enemy).items()
        if term in ("close", "long", "cover", "prone")
    )


def _urgency(state: Western, attacker: Fighter) -> Callable[[Fighter], tuple[bool, int]]:
    """One who still fights comes first. Then for a gun one who is upon it, and for the rest the nearest."""
    here, turn, gun = ground.spot_of(state, attacker), state.turn, attacker.weapon is Weapon.FIREARM

    def rank(enemy: Fighter) -> tuple[bool, int]:
        there = ground.spot_of(state, enemy)
        return enemy.yields(turn), (there != here) + (0 if gun else abs(there.at - here.at))

    return rank


target_of: Callable[[Western, Fighter], Fighter | None] = Sides().target_of


def watch_targets(move: WesternMove) -> None:
    """Writes each target down, so that one fighter's choice or fall does not move the others'."""
    if not move.state.fight:
        return
    sides = {fighter.id: fighter.side for fighter in move.state.standing}
    best: dict[Spot, int] = {}
    before = [(fighter.spot, fighter.stance) for fighter in move.table.state.characters]
    shifted = before != [(fighter.spot, fighter.stance) for fighter in move.characters]
    for fighter in move.state.standing:
        # Most keep theirs, and this runs after every move. `picked` sees to one who is more pressing.
        holds = fighter.target and sides.get(fighter.target, fighter.side) != fighter.side
        if not holds or fighter.runs_from(fighter.target, move.state.turn):
            if (target := target_of(move.state, fighter)) and target.id != fighter.target:
                move.update(fighter.id, target=target.id, insists=False)
        elif shifted and not (fighter.insists or fighter.run_by_gm):
            state, spot = move.state, ground.spot_of(move.state, fighter)
            if spot not in best:
                best[spot] = max(_prospect(state, fighter, enemy) for enemy in state.enemies(fighter))
            now = _prospect(state, fighter, move.character(fighter.target))
            better = Sides().usual_target(state, fighter) if now < best[spot] else None
            if better and _prospect(state, fighter, better) > now:
                move.update(fighter.id, target=better.id)
