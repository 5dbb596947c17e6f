"""A fight in numbered turns. One tap settles a turn's end and the next one's start."""

from typing import Literal

from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western.actions import pose, take_action
from rules.western.adrenaline import come_down, end_adrenaline
from rules.western.dice import test
from rules.western.panic import PanicGoesOn, end_panic, recovery_test, roll_due
from rules.western.prompts import Dilemma, Hit, PanicDue, Shop
from rules.western.state import Effect, Fight, Fighter, Side, Stance
from rules.western.stress import change_stress
from rules.western.table import Western, WesternMove, affect, at_beat

Opening = Literal["plain", "lull", "sudden"]
CROSSFIRE_TURNS = 3


class FightStarted(Event):
    opening: Opening


class TurnEnded(Event):
    turn: int


class TurnBegan(Event):
    turn: int


class StillAffected(Event):
    who: Who
    effect: Effect


class FightEnded(Event):
    # None if both sides could have fought on.
    won: bool | None = None

    @property
    def victory(self) -> bool | None:
        return self.won


class LeftOpen(Event):
    """A turn or a fight has ended over this choice, or over a wound that is not named yet."""

    who: Who
    what: str
    dropped: bool = False


class GotUp(Event):
    who: Who


class StartFight(Command):
    opening: Opening = "plain"

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        if move.state.fight:
            refuse("in_a_fight")
        if not move.state.standing:
            refuse("nobody")
        move.set(fight=Fight(move.new_id()))
        move.tell(FightStarted(TABLE, self.opening))
        for fighter in move.characters:
            move.update(fighter.id, under_fire=True, alone="no", sheltered=fighter.stance is Stance.COVER)
        for fighter in move.state.standing:
            if self.opening == "lull" and not test(move, fighter.id, "character", "jitters"):
                change_stress(move, fighter.id, 3, "jitters")
            if self.opening == "sudden" and not test(move, fighter.id, "character", "stupor"):
                affect(move, fighter.id, "rolls", -4)
        move.tell(TurnBegan(TABLE, 1))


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
            take_action(move, fighter)
        for step in (_advance_on_fire, _crossfire, _idle, _recover_from_panic):
            for fighter in move.state.standing:
                step(move, fighter)
        for fighter in move.characters:
            _expire(move, fighter)
        move.set(fight=changed(fight, turn=fight.turn + 1, beat=move.new_id()))
        _begin_turn(move)

    def terms(self, move: WesternMove) -> object:
        return [prompt.id for prompt in unsettled(move.state)]


class EndFight(Command):
    # So that an old button cannot end a later fight.
    beat: int = 0

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        if not move.state.fight:
            refuse("no_fight")
        at_beat(move, self.beat or move.state.beat)
        end_fight(move)

    def terms(self, move: WesternMove) -> object:
        return [prompt.id for prompt in unsettled(move.state)]


def unsettled(state: Western) -> list[Dilemma | Hit]:
    return [prompt for prompt in state.prompts if isinstance(prompt, Dilemma | Hit)]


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
        move.update(fighter.id, under_fire=False, crossfire=False, crossfire_turns=0, advancing=False)
        move.update(fighter.id, idle=False, effects=(), done=(), cheered=(), cheered_last_turn=(), alone="no")
        move.update(fighter.id, enemy_near=False, stance=Stance.OPEN, sheltered=False, placed=False, target=0)
    for prompt in (*move.prompts(Dilemma), *move.prompts(PanicDue)):
        move.close(prompt.id)
    come_down(move, tested=False)


def _tell_open(move: WesternMove, *, ending: bool) -> None:
    for prompt in unsettled(move.state):
        if isinstance(prompt, Hit):
            move.tell(LeftOpen(TABLE, prompt.who, "wound"))
        else:
            move.tell(LeftOpen(TABLE, prompt.who, prompt.situation, dropped=ending))


def _advance_on_fire(move: WesternMove, fighter: Fighter) -> None:
    asked = any(d.who.id == fighter.id and d.situation == "advance" for d in move.prompts(Dilemma))
    if fighter.advancing and not (fighter.panic or asked or test(move, fighter.id, "character", "advance")):
        pose(move, Dilemma(id=move.new_id(), who=fighter.who, situation="advance"))


def _crossfire(move: WesternMove, fighter: Fighter) -> None:
    move.update(fighter.id, crossfire_turns=fighter.crossfire_turns + 1 if fighter.crossfire else 0)
    if fighter.crossfire and fighter.crossfire_turns < CROSSFIRE_TURNS:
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
            move.tell(PanicGoesOn(TABLE, fighter.who, fighter.panic.behaviour))
            continue
        for effect in fighter.effects:
            if effect.holds(turn) and effect.last_turn is not None:
                move.tell(StillAffected(TABLE, fighter.who, effect))
