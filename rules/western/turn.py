"""A fight in numbered turns. One tap settles a turn's end and the next one's start."""

from rules.core import TABLE, Command, Event, Who, changed, refuse
from rules.core.cast import SetPresence
from rules.core.fights import FightEnded, FightStarted, StartFight, at_beat, still_open
from rules.core.script import Foe
from rules.western import ground
from rules.western.actions import DilemmaFaced
from rules.western.adrenaline import come_down, end_adrenaline
from rules.western.dice import test
from rules.western.panic import PanicGoesOn, end_panic, recovery_test, roll_due
from rules.western.prompts import Dilemma, Hit, PanicDue, Shop, Threat
from rules.western.sheets import bring_in
from rules.western.state import ATTRIBUTES, Effect, Fighter, Gunfight, Side, Stance, Weapon
from rules.western.stress import change_stress
from rules.western.strides import go_to_ground
from rules.western.table import Western, WesternMove, affect, take_action
from rules.western.targets import Sides
from rules.western.threats import tell_cause

CROSSFIRE_TURNS = 3


class TurnEnded(Event):
    turn: int


class TurnBegan(Event):
    turn: int


class StillAffected(Event):
    who: Who
    effect: Effect


class LeftOpen(Event):
    """A turn or a fight has ended over this choice, or over a wound that is not named yet."""

    who: Who
    what: str
    dropped: bool = False


class GotUp(Event):
    who: Who


class WesternFights(Sides):
    openings = ("lull", "sudden")
    muster = staticmethod(bring_in)

    def to_act(self, state: Western) -> tuple[int, ...]:
        return tuple(f.id for f in state.standing if state.fight and f.yet_to_act)

    def enlist(self, move: WesternMove, name: str, bonus: int) -> None:
        """A sheet that the GM has under this name is theirs, with its wounds."""
        known = next((f for f in move.characters if f.name == name and f.run_by_gm), None)
        if known and known.here and move.state.fight:
            refuse("fighting_already", name=name)
        if known and not known.here:
            SetPresence(known.id, "here").play(move)
        if not known:
            bring_in(move, [Foe(name, dict.fromkeys(ATTRIBUTES, max(move.state.house.attribute + bonus, 1)))])
        if not move.state.fight:
            StartFight().play(move)

    def begin(self, move: WesternMove, opening: str) -> None:
        move.set(fight=Gunfight(beat=move.new_id()))
        move.tell(FightStarted(TABLE, opening))
        for fighter in move.characters:
            move.update(fighter.id, alone="no", sheltered=fighter.stance is Stance.COVER)
        for fighter in move.state.standing:
            if opening == "lull" and not test(move, fighter.id, "character", "jitters"):
                change_stress(move, fighter.id, 3, "jitters")
            if opening == "sudden" and not test(move, fighter.id, "character", "stupor"):
                affect(move, fighter.id, "rolls", -4)
        move.tell(TurnBegan(TABLE, 1))

    def end(self, move: WesternMove, ending: str) -> None:
        end_fight(move)

    def left_open(self, state: Western) -> list[Dilemma | Hit]:
        return unsettled(state)


class EndTurn(Command):
    beat: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fight = move.state.fight or refuse("no_fight")
        at_beat(move, self.beat)
        # What is bought for "this turn" has to land in it.
        for shop in move.prompts(Shop):
            refuse("western.shopping", name=shop.who.name)
        for fighter in move.state.standing:
            roll_due(move, fighter.id)
        move.tell(TurnEnded(TABLE, fight.turn))
        _tell_open(move, ending=False)
        # It is too late to act in this turn, so whatever its end compels falls on the next.
        for fighter in move.state.standing:
            if not fighter.panic:
                go_to_ground(move, fighter.id)
            if fighter.yet_to_act and fighter.gait(fight.turn) == "walk":
                move.update(fighter.id, idle=True)
            take_action(move, fighter)
        for step in (_advance_on_fire, _crossfire, _idle, _recover_from_panic):
            for fighter in move.state.standing:
                step(move, fighter)
        for fighter in move.characters:
            _expire(move, fighter)
        move.set(fight=changed(fight, turn=fight.turn + 1, beat=move.new_id()))
        _begin_turn(move)

    def promise(self, move: WesternMove) -> object:
        return still_open(move)


def unsettled(state: Western) -> list[Dilemma | Hit]:
    return [prompt for prompt in state.prompts if isinstance(prompt, Dilemma | Hit)]


def subject(prompt: Dilemma | Hit) -> str:
    return "wound" if isinstance(prompt, Hit) else prompt.situation


def outcome(state: Western) -> bool | None:
    """Whether the players have won, once a side has nobody left who is up and in control."""
    fighting = [fighter for fighter in state.standing if not fighter.panic]
    if not any(fighter.side is Side.POSSE for fighter in fighting):
        return False
    return None if any(fighter.side is Side.FOES for fighter in fighting) else True


def end_fight(move: WesternMove) -> None:
    if move.state.fight:
        move.tell(FightEnded(TABLE, outcome(move.state)))
        _tell_open(move, ending=True)
    move.set(fight=None)
    for fighter in move.characters:
        if fighter.down and fighter.side is Side.POSSE and fighter.presence != "gone":
            move.tell(GotUp(TABLE, move.update(fighter.id, down=False).who))
        end_panic(move, fighter.id)
        end_adrenaline(move, fighter.id)
        move.update(fighter.id, crossfire=False, crossfire_turns=0, advancing=None, fire=(), met=())
        move.update(fighter.id, idle=False, effects=(), done=(), cheered=(), cheered_last_turn=(), alone="no")
        move.update(fighter.id, spot=None, stride=None, stance=Stance.OPEN, sheltered=False, target=0)
        # A hero who fled comes back, and an enemy is gone.
        gone = fighter.fled and fighter.side is Side.FOES and fighter.run_by_gm and fighter.here
        move.update(
            fighter.id, fled=False, bolts=False, insists=False, presence="away" if gone else fighter.presence
        )
    for prompt in (*move.prompts(Dilemma), *move.prompts(PanicDue)):
        move.close(prompt.id)
    come_down(move, tested=False)


def _tell_open(move: WesternMove, *, ending: bool) -> None:
    for prompt in unsettled(move.state):
        move.tell(LeftOpen(TABLE, prompt.who, subject(prompt), ending and isinstance(prompt, Dilemma)))


def _advance_on_fire(move: WesternMove, fighter: Fighter) -> None:
    asked = any(d.situation == "advance" for d in move.state.asked(Dilemma, fighter.id))
    if fighter.panic or fighter.bolts or asked or not ground.faces_bullets(move.state, fighter):
        return
    if shooter := ground.pressing_on(move.state, fighter):
        tell_cause(move, "advance", [fighter], shooter)
    if test(move, fighter.id, "character", "advance"):
        return
    if not fighter.run_by_gm:
        against = shooter.who if shooter else None
        move.ask(Threat(id=move.new_id(), who=fighter.who, situation="advance", against=against))
        move.tell(DilemmaFaced(TABLE, fighter.who, "advance"))
    elif fighter.weapon is Weapon.FIREARM:
        affect(move, fighter.id, "go_to_ground", next_turn=True)
    else:
        change_stress(move, fighter.id, 1, "advance")


def _crossfire(move: WesternMove, fighter: Fighter) -> None:
    if fighter.crossfire and fighter.crossfire_turns < CROSSFIRE_TURNS:
        move.update(fighter.id, crossfire_turns=fighter.crossfire_turns + 1)
        change_stress(move, fighter.id, 1, "crossfire")


def _idle(move: WesternMove, fighter: Fighter) -> None:
    if fighter.adrenaline and (fighter.idle or fighter.sheltered):
        change_stress(move, fighter.id, 1, "idle")


def _recover_from_panic(move: WesternMove, fighter: Fighter) -> None:
    if fighter.panic and not fighter.panic.passing and fighter.panic.since_turn < move.state.turn:
        recovery_test(move, fighter, fighter.panic)


def _expire(move: WesternMove, fighter: Fighter) -> None:
    turn = move.state.turn
    move.update(
        fighter.id,
        effects=tuple(e for e in fighter.effects if e.last_turn is None or e.last_turn > turn),
        done=(),
        idle=False,
        crossfire=False,
        advancing=None,
        sheltered=fighter.stance is Stance.COVER,
        cheered=(),
        cheered_last_turn=fighter.cheered,
        adrenaline_fresh=False,
    )
    if fighter.adrenaline_fresh:
        return
    if fighter.adrenaline > 1:
        move.update(fighter.id, adrenaline=fighter.adrenaline - 1)
    else:
        end_adrenaline(move, fighter.id)


def _begin_turn(move: WesternMove) -> None:
    turn, carried_over = move.state.turn, move.state.standing
    move.tell(TurnBegan(TABLE, turn))
    come_down(move)
    for fighter in carried_over:
        if fighter.panic:
            # One who runs is told of by their move.
            if not fighter.panic.running:
                move.tell(PanicGoesOn(TABLE, fighter.who, fighter.panic.behaviour))
            continue
        for effect in fighter.effects:
            if effect.holds(turn) and effect.last_turn is not None and effect.kind != "take_cover":
                move.tell(StillAffected(TABLE, fighter.who, effect))
