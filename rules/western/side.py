"""One move plays everyone whom the GM runs: all shoot, and then the bullets land."""

from rules.core import TABLE, Command, Event, refuse
from rules.core.fights import in_fight
from rules.western.actions import dishonour, fire, hindrance
from rules.western.prompts import Dilemma
from rules.western.sheets import take_stance
from rules.western.situations import withstands
from rules.western.state import Fighter, Stance
from rules.western.table import Western, WesternMove
from rules.western.targets import faced, target_of
from rules.western.volley import Bullet, land


class SidePlayed(Event):
    pass


class PlaySide(Command):
    beat: int
    # Pairs of a shooter and a target. The others keep theirs.
    targets: tuple[tuple[int, int], ...] = ()

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        in_fight(move, self.beat)
        move.room_to_ask()
        shooters = gunmen(move.state) or refuse("western.nobody_to_shoot")
        chosen = dict(self.targets)
        for shooter in (f for f in shooters if f.id in chosen):
            target = move.character(chosen[shooter.id])
            if target not in faced(move.state, shooter):
                refuse("western.not_an_enemy", name=target.name)
        move.tell(SidePlayed(TABLE))
        land(move, [_shoot(move, f, chosen.get(f.id, 0)) for f in shooters])

    def promise(self, move: WesternMove) -> object:
        return [shooter.id for shooter in gunmen(move.state)] if self.targets else None


def gunmen(state: Western) -> list[Fighter]:
    """The GM's fighters who can still shoot in this turn."""
    return [f for f in _free(state) if not hindrance(f, state.turn)]


def brawlers(state: Western) -> list[Fighter]:
    """Those who can still act but not shoot. What they do is for the GM to tell."""
    return [f for f in _free(state) if hindrance(f, state.turn)]


def _free(state: Western) -> list[Fighter]:
    busy = {fighter for prompt in state.prompts for fighter in prompt.awaited}
    free = (f for f in state.standing if f.run_by_gm and f.yet_to_act and f.id not in busy)
    return [f for f in free if faced(state, f)]


def _shoot(move: WesternMove, shooter: Fighter, chosen: int) -> Bullet:
    target = move.character(chosen) if chosen else target_of(move.state, shooter) or refuse("nobody")
    if shooter.seeks_cover(move.state.turn):
        take_stance(move, shooter, Stance.COVER)
    if situation := dishonour(move.state, shooter, target):
        withstands(move, Dilemma(id=0, who=shooter.who, situation=situation, against=target.who))
    return fire(move, shooter, target, aimed=False)
