"""One action a turn: shots, actions of other chapters, and plain tests."""

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.dice import Odds
from rules.core.fights import at_beat, in_fight
from rules.western.dice import Called, Pace, action_roll, margin, open_action_odds, open_odds
from rules.western.menus import most_open
from rules.western.panic import panics_first
from rules.western.prompts import PRICES, Dilemma, ShotKind, Situation
from rules.western.state import Attribute, Fighter, Stance, Weapon
from rules.western.table import Western, WesternMove, affect, conscious, in_control
from rules.western.targets import not_running_from, target_of
from rules.western.volley import Bullet, land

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


class Shoot(Action):
    """With no target, at the one picked earlier. A dishonourable shot asks its question first."""

    target: int = 0
    aimed: bool = False
    in_the_back: bool = False

    def act(self, move: WesternMove) -> None:
        shooter = able_to_shoot(move, self.character)
        move.room_to_ask()
        target = conscious(self._target(move))
        not_running_from(move.state, shooter, target)
        # A failed test would forbid this very shot.
        dilemmas = move.state.asked(Dilemma, shooter.id)
        if any(d.situation == "steel" and d.against and d.against.id == target.id for d in dilemmas):
            refuse("western.choose_first", name=shooter.name)
        if situation := dishonour(move.state, shooter, target, self.in_the_back):
            pose(move, shooter.who, situation, target.who, "aimed" if self.aimed else "snap")
        else:
            land(move, [fire(move, shooter, target, self.aimed)])

    def promise(self, move: WesternMove) -> object:
        shooter, target = move.character(self.character), self._target(move)
        return target.id, shot_odds(move.state, shooter, target)

    def _target(self, move: WesternMove) -> Fighter:
        shooter = move.character(self.character)
        target = move.character(self.target) if self.target else target_of(move.state, shooter)
        return target if target and target.id != shooter.id else refuse("nobody")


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
        move.tell(Waited(TABLE, move.update(fighter.id, idle=True).who))


class ActionRoll(Action):
    area: int
    pace: Pace

    def act(self, move: WesternMove) -> None:
        fighter = able_to_act(move, self.character)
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
    fighter = in_control(move, fighter_id)
    if "action" in fighter.done:
        refuse("western.acted", name=fighter.name)
    if any(dilemma.dishonourable for dilemma in move.state.asked(Dilemma, fighter.id)):
        refuse("western.choose_first", name=fighter.name)
    return fighter


def able_to_shoot(move: WesternMove, fighter_id: int) -> Fighter:
    fighter = able_to_act(move, fighter_id)
    if reason := hindrance(fighter, move.state.turn):
        refuse(reason, name=fighter.name)
    return fighter


def hindrance(fighter: Fighter, turn: int) -> str | None:
    """The refusal for one who may act but not shoot."""
    if fighter.weapon is not Weapon.FIREARM:
        return "western.no_firearm"
    if fighter.under("hold_fire", turn):
        return "western.holds_fire"
    return "western.only_dodges" if fighter.only_dodges(turn) else None


def take_action(move: WesternMove, fighter: Fighter, kind: str = "action") -> None:
    """Outside a fight there are no turns to count."""
    if move.state.fight:
        move.update(fighter.id, done=(*move.character(fighter.id).done, kind))


def dishonour(
    state: Western, shooter: Fighter, target: Fighter, in_the_back: bool = False
) -> Situation | None:
    """The question that this shot brings up, unless it has been answered already."""
    charging = not target.panic and (target.stance is Stance.MELEE or target.advancing)
    if not in_the_back and (target.weapon is not Weapon.UNARMED or charging):
        return None
    situation: Situation = "back" if in_the_back else "unarmed"
    return None if steeled(state, shooter, target.id, situation) else situation


def steeled(state: Western, shooter: Fighter, target: int, situation: Situation) -> bool:
    """The answer for a shot in the back serves for the unarmed too."""
    return shooter.effect("steeled", state.turn, target) >= PRICES[situation]


def shot_modifier(shooter: Fighter, target: Fighter, turn: int) -> int:
    return target.effect("shots_at", turn) + shooter.qualm("aim", turn, target.id)


def shot_odds(state: Western, shooter: Fighter, target: Fighter) -> Odds | None:
    return open_odds(state, shooter, "aim", shot_modifier(shooter, target, state.turn))


def fire(move: WesternMove, shooter: Fighter, target: Fighter, aimed: bool) -> Bullet:
    take_action(move, shooter)
    effects = move.character(shooter.id).effects
    unspent = tuple(e for e in effects if (e.kind, e.against) != ("steeled", target.id))
    move.update(shooter.id, target=target.id, effects=unspent)
    move.tell(Shot(TABLE, shooter.who, target.who, aimed))
    damnit = action_roll(move, shooter.id, "shot", shooter.gunplay, "passive" if aimed else "aggressive")
    modifier = shot_modifier(move.character(shooter.id), move.character(target.id), move.state.turn)
    over = margin(move, shooter.id, "aim", "shot", modifier)
    if damnit and move.state.house.shots_spend_damnit and move.state.fight:
        affect(move, shooter.id, "shots_at", min(damnit, most_open(move.character(shooter.id))))
    return Bullet(shooter.who, target.who, over)


def not_driven_back(move: WesternMove, fighter: Fighter) -> None:
    if fighter.only_dodges(move.state.turn):
        refuse("western.only_dodges", name=fighter.name)
