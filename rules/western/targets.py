"""Who shoots at whom. A target stays until its chooser changes it or it is lost."""

from rules.core.events import Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western.state import Fighter, Weapon
from rules.western.table import Western, WesternMove, conscious, mine


class Aimed(Event):
    who: Who
    target: Who


class Aim(Command):
    """For the actor's own character. From the GM, for those of the GM's who face the target."""

    target: int

    def play(self, move: WesternMove) -> None:
        target = conscious(move.character(self.target))
        own = [f for f in move.characters if f.run_by_gm] if move.by_gm else [mine(move)]
        shooters = [f for f in own if f in move.state.enemies(target)]
        for shooter in shooters or refuse("western.not_an_enemy", name=target.name):
            not_running_from(move.state, shooter, target)
            move.update(shooter.id, target=target.id)
            move.tell(Aimed(shooter.audience, shooter.who, target.who))


def faced(state: Western, fighter: Fighter) -> list[Fighter]:
    """The enemies against whom the fighter may act."""
    return [enemy for enemy in state.enemies(fighter) if not fighter.runs_from(enemy.id, state.turn)]


def not_running_from(state: Western, fighter: Fighter, target: Fighter) -> None:
    if fighter.runs_from(target.id, state.turn):
        refuse("western.runs_from", name=fighter.name, other=target.name)


def target_of(state: Western, shooter: Fighter) -> Fighter | None:
    """The one chosen, or else an armed enemy who still fights and whom the fewest allies have taken."""
    enemies = faced(state, shooter)
    if chosen := next((enemy for enemy in enemies if enemy.id == shooter.target), None):
        return chosen
    taken = [ally.target for ally in state.allies(shooter) if not ally.panic]

    def rank(enemy: Fighter) -> tuple[int, ...]:
        return (
            bool(enemy.panic),
            enemy.weapon is Weapon.UNARMED,
            taken.count(enemy.id),
        )

    return min(enemies, key=rank, default=None)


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
