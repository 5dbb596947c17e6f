"""One action a turn: shots, blows, actions of other chapters, and plain tests."""

from typing import Literal

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.fights import at_beat, in_fight
from rules.western import ground, strides
from rules.western.dice import Called, Pace, action_roll, margin, open_action_odds, open_odds
from rules.western.menus import most_open
from rules.western.panic import panics_first
from rules.western.prompts import PRICES, Dilemma, ShotKind, Situation
from rules.western.state import Attribute, Fighter, Weapon
from rules.western.table import Western, WesternMove, affect, conscious, free_to_choose, take_action
from rules.western.targets import not_running_from, target_of
from rules.western.threats import put_under_fire, tell_cause
from rules.western.volley import Bullet, land

AREA = 10
MODIFIER = 20


class Shot(Event):
    who: Who
    target: Who
    aimed: bool = False
    metres: int | None = None
    angle: ground.Angle = "front"
    # The target's cover counts.
    covered: bool = False
    blow: bool = False


class DilemmaFaced(Event):
    who: Who
    situation: Situation | None = None


class VerdictDeclared(Event):
    verdicts: tuple[bool, ...]


class Waited(Event):
    who: Who


class Action(Command):
    """A panic test that the character owes comes first, and may cost them the action."""

    beat: int
    character: int

    def play(self, move: WesternMove) -> None:
        if not panics_first(move, self, self.character):
            at_beat(move, self.beat)
            self.act(move)

    def act(self, move: WesternMove) -> None:
        raise NotImplementedError


class Attack(Action):
    """With no target, at the one picked earlier. A dishonourable one asks its question first."""

    target: int = 0

    def make(self, move: WesternMove, kind: ShotKind, *, in_the_back: bool = False) -> None:
        attacker = able_to_attack(move, self.character, kind)
        move.room_to_ask()
        target = conscious(self.victim(move))
        within_reach(move.state, attacker, target, kind)
        # A failed test would forbid this very attack.
        dilemmas = move.state.asked(Dilemma, attacker.id)
        if any(d.situation == "steel" and d.against and d.against.id == target.id for d in dilemmas):
            refuse("western.choose_first", name=attacker.name)
        if self.target:
            move.update(attacker.id, insists=True)
        if situation := dishonour(move.state, attacker, target, kind, in_the_back=in_the_back):
            tell_cause(move, situation, [attacker], target)
            pose(move, attacker.who, situation, target.who, kind)
        else:
            land(move, [attack(move, attacker.id, target.id, kind)])

    def shown(self, move: WesternMove, kind: ShotKind) -> object:
        attacker, target = move.character(self.character), self.victim(move)
        modifier = sum(attack_terms(move.state, attacker, target, kind).values())
        return target.id, open_odds(move.state, attacker, attribute_for(kind), modifier)

    def victim(self, move: WesternMove) -> Fighter:
        attacker = move.character(self.character)
        target = move.character(self.target) if self.target else target_of(move.state, attacker)
        return target if target and target.id != attacker.id else refuse("nobody")


class Shoot(Attack):
    aimed: bool = False
    in_the_back: bool = False

    def act(self, move: WesternMove) -> None:
        self.make(move, "aimed" if self.aimed else "snap", in_the_back=self.in_the_back)

    def promise(self, move: WesternMove) -> object:
        return self.shown(move, "snap")


class Strike(Attack):
    """It takes in the walk or the jog that gets there."""

    def act(self, move: WesternMove) -> None:
        self.make(move, "blow")

    def promise(self, move: WesternMove) -> object:
        return self.shown(move, "blow")


class Wait(Command):
    """The character lets the turn go by."""

    beat: int
    character: int

    def play(self, move: WesternMove) -> None:
        if panics_first(move, self, self.character):
            return
        in_fight(move, self.beat)
        fighter = able_to_act(move, self.character)
        take_action(move, fighter)
        idle = fighter.gait(move.state.turn) != "jog"
        move.tell(Waited(TABLE, move.update(fighter.id, idle=idle).who))


class ActionRoll(Action):
    area: int
    pace: Pace

    def act(self, move: WesternMove) -> None:
        fighter = unhurried(move, self.character)
        if self.pace == "aggressive":
            not_driven_back(move, fighter)
        within(self.area, 0, AREA)
        take_action(move, fighter)
        action_roll(move, fighter.id, "other", self.area, self.pace)

    def promise(self, move: WesternMove) -> object:
        return open_action_odds(move.state, move.character(self.character), self.area, self.pace)


class MakeTest(Command):
    character: int
    attribute: Attribute
    modifier: int = 0
    hidden: bool = False
    # Whom the test is against, where that brings a penalty.
    against: int = 0
    purpose: str = ""

    def play(self, move: WesternMove) -> None:
        if self.hidden:
            move.gm_only()
        fighter = conscious(move.own(self.character))
        modifier = within(self.modifier, -MODIFIER, MODIFIER)
        modifier += fighter.qualm(self.attribute, move.state.turn, self.against)
        called = Called(0, limits.phrase(self.purpose)) if self.purpose else None
        margin(move, fighter.id, self.attribute, "plain", modifier, hidden=self.hidden, called=called)

    def promise(self, move: WesternMove) -> object:
        return open_odds(move.state, move.character(self.character), self.attribute, self.modifier)


class Declare(Command):
    """The next test passes or fails with no dice. None lets the dice decide again."""

    passed: bool | None = None

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        verdicts = () if self.passed is None else (*move.state.verdicts, self.passed)
        if verdicts == move.state.verdicts or len(verdicts) > AREA:
            refuse("no_change")
        move.set(verdicts=verdicts)
        move.tell(VerdictDeclared(move.dice_audience, verdicts))


def pose(
    move: WesternMove, who: Who, situation: Situation, against: Who | None, shot: ShotKind | None = None
) -> None:
    move.ask(Dilemma(id=move.new_id(), who=who, situation=situation, against=against, shot=shot))
    move.tell(DilemmaFaced(TABLE, who, situation))


def able_to_act(move: WesternMove, fighter_id: int) -> Fighter:
    fighter = free_to_choose(move, fighter_id)
    if "action" in fighter.done:
        refuse("western.acted", name=fighter.name)
    return fighter


def unhurried(move: WesternMove, fighter_id: int) -> Fighter:
    """Only an attack goes with a jog."""
    fighter = able_to_act(move, fighter_id)
    if fighter.gait(move.state.turn) == "jog":
        refuse("western.jogged", name=fighter.name)
    return fighter


def able_to_attack(move: WesternMove, fighter_id: int, kind: ShotKind) -> Fighter:
    fighter = able_to_act(move, fighter_id)
    if reason := hindrance(move.state, fighter, kind):
        refuse(reason, name=fighter.name)
    return fighter


def hindrance(state: Western, fighter: Fighter, kind: ShotKind) -> str | None:
    """The refusal for one who may act but not attack."""
    if kind != "blow" and fighter.weapon is not Weapon.FIREARM:
        return "western.no_firearm"
    if fighter.under("hold_fire", state.turn):
        return "western.holds_fire"
    return "western.only_dodges" if ground.only_dodges(state, fighter) else None


def within_reach(state: Western, attacker: Fighter, target: Fighter, kind: ShotKind) -> strides.Leg | None:
    """Refuses one who is not. Returns the move that a blow needs first, if any."""
    not_running_from(state, attacker, target)
    if kind != "blow" or ground.next_to(state, attacker, target):
        return None
    goal = ground.spot_of(state, target)
    leg = strides.chosen_leg(state, attacker, goal) if strides.gaits(state, attacker) else None
    if not leg or (state.fight and (leg.end != goal or leg.gait == "sprint")):
        refuse("western.out_of_reach", name=target.name, metres=ground.distance(state, attacker, target))
    # Outside a fight there are no turns to measure a move by.
    return leg if state.fight else None


def dishonour(
    state: Western, attacker: Fighter, target: Fighter, kind: ShotKind = "snap", *, in_the_back: bool = False
) -> Situation | None:
    """The question that this attack brings up, unless it has been answered already. A fist kills nobody."""
    if kind == "blow" and attacker.weapon is not Weapon.BLADE:
        return None
    situation: Situation = "back" if in_the_back or target.runs_away(state.turn) else "unarmed"
    harmless = target.weapon is Weapon.UNARMED and not ground.charges(state, target, attacker)
    holds = situation == "back" or harmless or target.surrendered
    return situation if holds and not steeled(state, attacker, target.id, situation) else None


def steeled(state: Western, shooter: Fighter, target: int, situation: Situation) -> bool:
    """The answer for a shot in the back serves for the unarmed too."""
    return shooter.effect("steeled", state.turn, target) >= PRICES[situation]


def attribute_for(kind: ShotKind) -> Attribute:
    return "strength" if kind == "blow" else "aim"


def attack_terms(
    state: Western, attacker: Fighter, target: Fighter, kind: ShotKind
) -> dict[ground.Term, int]:
    """As they will be once a blow's striker has got there."""
    if leg := within_reach(state, attacker, target, kind) if kind == "blow" else None:
        attacker = strides.after(state, attacker, leg)
    return ground.terms(state, attacker, target, blow=kind == "blow")


def attack(move: WesternMove, attacker_id: int, target_id: int, kind: ShotKind) -> Bullet:
    blow = kind == "blow"
    if leg := within_reach(move.state, move.character(attacker_id), move.character(target_id), kind):
        strides.go(move, move.character(attacker_id), leg)
    strides.go_to_ground(move, attacker_id)
    state, attacker, target = move.state, move.character(attacker_id), move.character(target_id)
    terms = ground.terms(state, attacker, target, blow=blow)
    # What was paid for a dishonourable shot, or lost by it, serves for that shot alone.
    unspent = (e for e in attacker.effects if e.kind not in ("steeled", "qualm") or e.against != target.id)
    move.update(attacker.id, target=target.id, effects=tuple(unspent))
    take_action(move, attacker)
    metres, angle = ground.distance(state, attacker, target), ground.angle_of(state, attacker, target)
    if not blow:
        put_under_fire(move, attacker, target)
    move.tell(Shot(TABLE, attacker.who, target.who, kind == "aimed", metres, angle, "cover" in terms, blow))
    deed: Literal["shot", "blow"] = "blow" if blow else "shot"
    pace: Pace = "passive" if kind == "aimed" else "aggressive"
    damnit = action_roll(move, attacker.id, deed, attacker.gunplay, pace)
    over = margin(move, attacker.id, attribute_for(kind), deed, sum(terms.values()), terms=(*terms.items(),))
    if damnit and state.house.shots_spend_damnit and state.fight:
        affect(move, attacker.id, "shots_at", min(damnit, most_open(attacker)))
    return Bullet(attacker.who, target.who, over, blow, blow and attacker.weapon is not Weapon.BLADE)


def not_driven_back(move: WesternMove, fighter: Fighter) -> None:
    if ground.only_dodges(move.state, fighter):
        refuse("western.only_dodges", name=fighter.name)
