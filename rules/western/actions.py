"""One action a turn: shots, actions of other chapters, and plain tests."""

from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.western.dice import Pace, action_roll, margin
from rules.western.harm import near_miss
from rules.western.prompts import Dilemma, Hit, Situation
from rules.western.state import Attribute, Fighter, Stance, Weapon
from rules.western.table import Western, WesternMove, at_beat, conscious, in_control

AREA = 10
MODIFIER = 20


class Shot(Event):
    who: Who
    target: Who
    aimed: bool = False


class DilemmaFaced(Event):
    who: Who
    situation: Situation | None = None


class VerdictDeclared(Event):
    verdicts: tuple[bool, ...]


class Aim(Command):
    """A player picks for their own character; the GM, for the whole side that faces the target."""

    target: int

    quiet = True

    def play(self, move: WesternMove) -> None:
        target = conscious(move.character(self.target))
        shooters = [f for f in move.state.enemies(target) if move.by_gm or f.player == move.actor.id]
        for shooter in shooters or refuse("western.not_an_enemy", name=target.name):
            move.update(shooter.id, target=target.id)


class Shoot(Command):
    """With no target, at the one picked earlier. A dishonourable shot asks its question first."""

    beat: int
    character: int
    target: int = 0
    aimed: bool = False
    in_the_back: bool = False

    def play(self, move: WesternMove) -> None:
        at_beat(move, self.beat)
        shooter = able_to_shoot(move, self.character)
        move.room_to_ask()
        target = move.character(self.target) if self.target else target_of(move.state, shooter)
        if not target or target.id == shooter.id:
            refuse("nobody")
        conscious(target)
        charging = not target.panic and (target.stance is Stance.MELEE or target.advancing)
        if self.in_the_back or (target.weapon is Weapon.UNARMED and not charging):
            dilemma = Dilemma(
                id=move.new_id(),
                who=shooter.who,
                situation="back" if self.in_the_back else "unarmed",
                against=target.who,
                shot="aimed" if self.aimed else "snap",
            )
            pose(move, dilemma)
        else:
            fire(move, shooter, target, self.aimed)


class ActionRoll(Command):
    beat: int
    character: int
    area: int
    pace: Pace

    def play(self, move: WesternMove) -> None:
        at_beat(move, self.beat)
        fighter = able_to_act(move, self.character)
        if self.pace == "aggressive":
            not_driven_back(move, fighter)
        within(self.area, 0, AREA)
        take_action(move, fighter)
        action_roll(move, fighter.id, "other", self.area, self.pace)


class MakeTest(Command):
    character: int
    attribute: Attribute
    modifier: int = 0
    hidden: bool = False
    # Whom the test is against, where that brings a penalty.
    against: int = 0

    def play(self, move: WesternMove) -> None:
        if self.hidden:
            move.gm_only()
        fighter = conscious(move.own(self.character))
        modifier = within(self.modifier, -MODIFIER, MODIFIER)
        modifier += fighter.qualm(self.attribute, move.state.turn, self.against)
        margin(move, fighter.id, self.attribute, "plain", modifier, hidden=self.hidden)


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


def pose(move: WesternMove, dilemma: Dilemma) -> None:
    move.ask(dilemma)
    move.tell(DilemmaFaced(TABLE, dilemma.who, dilemma.situation))


def able_to_act(move: WesternMove, fighter_id: int) -> Fighter:
    fighter = in_control(move, fighter_id)
    if "action" in fighter.done:
        refuse("western.acted", name=fighter.name)
    if any(dilemma.who.id == fighter.id and dilemma.shot for dilemma in move.prompts(Dilemma)):
        refuse("western.choose_first", name=fighter.name)
    return fighter


def able_to_shoot(move: WesternMove, fighter_id: int) -> Fighter:
    fighter = able_to_act(move, fighter_id)
    if fighter.weapon is not Weapon.FIREARM:
        refuse("western.no_firearm", name=fighter.name)
    if fighter.under("hold_fire", move.state.turn):
        refuse("western.holds_fire", name=fighter.name)
    not_driven_back(move, fighter)
    return fighter


def take_action(move: WesternMove, fighter: Fighter, kind: str = "action") -> None:
    """Outside a fight there are no turns to count."""
    if move.state.fight:
        move.update(fighter.id, done=(*move.character(fighter.id).done, kind))


def target_of(state: Western, shooter: Fighter) -> Fighter | None:
    return min(state.enemies(shooter), key=lambda enemy: enemy.id != shooter.target, default=None)


def shot_modifier(shooter: Fighter, target: Fighter, turn: int) -> int:
    return target.effect("shots_at", turn) + shooter.qualm("aim", turn, target.id)


def fire(move: WesternMove, shooter: Fighter, target: Fighter, aimed: bool) -> None:
    take_action(move, shooter)
    move.update(shooter.id, target=target.id)
    move.tell(Shot(TABLE, shooter.who, target.who, aimed))
    action_roll(move, shooter.id, "shot", shooter.gunplay, "passive" if aimed else "aggressive")
    modifier = shot_modifier(move.character(shooter.id), target, move.state.turn)
    over = margin(move, shooter.id, "aim", "shot", modifier)
    if over >= 0:
        move.ask(Hit(id=move.new_id(), who=target.who, by=shooter.who))
    elif over == -1:
        near_miss(move, target)


def not_driven_back(move: WesternMove, fighter: Fighter) -> None:
    if fighter.stance is Stance.MELEE and fighter.under("dodge", move.state.turn):
        refuse("western.only_dodges", name=fighter.name)
