"""One move plays everyone whom the GM runs: all move, and then each attacks in turn."""

from rules.core import TABLE, Command, Event, by_id, refuse
from rules.core.fights import in_fight
from rules.core.refusal import Refused
from rules.western import ground, strides
from rules.western.actions import Waited, attack, dishonour, hindrance
from rules.western.prompts import ShotKind
from rules.western.state import Fighter, Gait, Side, Stance, Weapon
from rules.western.strides import Leg
from rules.western.table import Western, WesternMove, take_action
from rules.western.targets import faced, target_of
from rules.western.threats import tell_cause, threaten, withstands
from rules.western.volley import Bullet, land


class SidePlayed(Event):
    foes: bool = True
    allies: bool = False


class PlaySide(Command):
    beat: int
    # Pairs of a fighter and a target. The others keep theirs.
    targets: tuple[tuple[int, int], ...] = ()

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        in_fight(move, self.beat)
        move.room_to_ask()
        band = unplayed(move.state) or refuse("western.nobody_to_play")
        chosen = dict(self.targets)
        for fighter in (f for f in band if f.id in chosen):
            target = move.character(chosen[fighter.id])
            if target not in faced(move.state, fighter):
                refuse("western.not_an_enemy", name=target.name)
        sides = {fighter.side for fighter in band}
        move.tell(SidePlayed(TABLE, Side.FOES in sides, Side.POSSE in sides))
        aims = {f.id: chosen.get(f.id) or (target_of(move.state, f) or refuse("nobody")).id for f in band}
        # A trial ends here: walking a whole side about only to draw its button would cost too much.
        _ = move.dice
        for id, target_id in aims.items():
            _advance(move, move.character(id), move.character(target_id))
        threaten(move, [move.character(f.id) for f in band if move.character(f.id).stride != f.stride])
        land(move, filter(None, (_attack(move, move.character(id), at) for id, at in aims.items())))

    def promise(self, move: WesternMove) -> object:
        return [fighter.id for fighter in unplayed(move.state)] if self.targets else None


def unplayed(state: Western) -> list[Fighter]:
    """The GM's fighters who can still act in this turn."""
    busy = {fighter for prompt in state.prompts for fighter in prompt.awaited}
    free = (f for f in state.standing if f.run_by_gm and f.yet_to_act and f.id not in busy)
    return [f for f in free if faced(state, f)]


def usual_leg(state: Western, fighter: Fighter, target: Fighter) -> Leg | None:
    """A gun takes the cover that it can reach and still shoot, but gives up no flank. The rest close in."""
    here, left = ground.spot_of(state, fighter), strides.gaits(state, fighter)
    if not left or ground.only_dodges(state, fighter):
        return None
    if fighter.weapon is not Weapon.FIREARM:
        gait: Gait | None = "sprint" if fighter.under("go_to_ground", state.turn) else None
        try:
            return strides.chosen_leg(state, fighter, ground.spot_of(state, target), gait)
        except Refused:
            return None
    if fighter.stance is not Stance.OPEN or ground.in_melee(state, fighter):
        return None
    cover = ground.nearest_cover(state, fighter)
    if not cover or (cover != here and ground.angle_of(state, fighter, target) != "front"):
        return None
    leg = strides.leg_toward(state, fighter, cover, left[:2])
    return leg if leg.end == cover else None


def _advance(move: WesternMove, fighter: Fighter, target: Fighter) -> None:
    if not fighter.yet_to_act or not (leg := usual_leg(move.state, fighter, target)):
        return
    if leg.end == ground.spot_of(move.state, fighter):
        strides.take_stance(move, fighter, leg.stance)
    else:
        strides.go(move, fighter, leg, threatens=False)


def _attack(move: WesternMove, fighter: Fighter, aim: int) -> Bullet | None:
    """One whose target has just fallen takes another."""
    target = by_id(move.state.standing, aim) or target_of(move.state, fighter)
    if not (fighter.yet_to_act and target):
        return None
    kind: ShotKind = "snap" if fighter.weapon is Weapon.FIREARM else "blow"
    able = not hindrance(move.state, fighter, kind) and not fighter.runs_from(target.id, move.state.turn)
    able = able and (kind == "snap" or ground.next_to(move.state, fighter, target))
    if able and (situation := dishonour(move.state, fighter, target, kind)):
        tell_cause(move, situation, [fighter], target)
        able = withstands(move, fighter.id, situation, target.id) or situation != "back"
    if able:
        return attack(move, fighter.id, target.id, kind)
    take_action(move, fighter)
    move.tell(Waited(TABLE, fighter.who))
    return None
