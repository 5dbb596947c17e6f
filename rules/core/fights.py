"""A fight: its sides and targets, its beginning and its end. Turns and hits are each game's own."""

from collections.abc import Hashable, Sequence
from typing import Any

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.script import Foe
from rules.core.table import Character, Fight, Figure

# For a button that is guarded by its promise, so that a companion's success does not spoil it.
ANY_BEAT = -1


class FightStarted(Event):
    opening: str = "plain"
    difficulty: int = 0


class FightEnded(Event):
    # None if both sides could have fought on.
    won: bool | None = None
    # In the game's own terms, if it has any.
    ending: str = ""


class Aimed(Event):
    who: tuple[Who, ...]
    # None: the bot picks again.
    target: Who | None = None


class Fights:
    """As it stands, the GM's characters are one side, and everyone else the other."""

    # The ways in which one can begin, besides "plain".
    openings: Sequence[str] = ()
    most_foes = limits.CHARACTERS

    def standing(self, state: Any) -> Sequence[Any]:
        return [character for character in state.characters if character.here]

    def side(self, figure: Any) -> Hashable:
        return bool(figure.run_by_gm)

    def to_act(self, state: Any) -> tuple[int, ...]:
        """The characters whose turn it is. With none, it is the GM's."""
        return ()

    def turn(self, state: Any) -> int:
        """Changes whenever those who are to act should be called anew."""
        return int(state.beat)

    def targets(self, state: Any, attacker: Any) -> Sequence[Any]:
        return [other for other in self.standing(state) if self.side(other) != self.side(attacker)]

    def usual_target(self, state: Any, attacker: Any) -> Any:
        return next(iter(self.targets(state, attacker)), None)

    def picked(self, state: Any, attacker: Figure) -> Any:
        """A pick stands until it is changed, or its target is lost."""
        picks = (one for one in self.targets(state, attacker) if one.id == attacker.target)
        return next(picks, None) if attacker.target else None

    def target_of(self, state: Any, attacker: Figure) -> Any:
        return self.picked(state, attacker) or self.usual_target(state, attacker)

    def muster(self, move: AnyMove, foes: Sequence[Foe]) -> None:
        refuse("not_in_this_game")

    def enlist(self, move: AnyMove, name: str, bonus: int) -> None:
        """Someone of the story fights the party."""
        if name in move.state.names:
            refuse("fighting_already", name=name)
        AddFoes((Foe(name, {"bonus": bonus}),), "plain").play(move)

    def begin(self, move: AnyMove, opening: str) -> None:
        move.set(fight=Fight(beat=move.new_id()))
        move.tell(FightStarted(TABLE, opening))

    def end(self, move: AnyMove, ending: str) -> None:
        move.set(fight=None)
        move.tell(FightEnded(TABLE))

    def left_open(self, state: Any) -> Sequence[Any]:
        """The prompts that the GM would be going past by ending the turn or the fight."""
        return ()


class AddFoes(Command):
    foes: tuple[Foe, ...]
    # With one, they begin a fight if there is none.
    opening: str = ""

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        move.game.fights.muster(move, self.foes or refuse("empty_text"))
        if self.opening and not move.state.fight:
            StartFight(self.opening).play(move)


class StartFight(Command):
    opening: str = "plain"

    def play(self, move: AnyMove) -> None:
        fights: Fights = move.game.fights
        move.gm_only()
        if move.state.fight:
            refuse("in_a_fight")
        if self.opening not in ("plain", *fights.openings):
            refuse("settled")
        fights.begin(move, self.opening if fights.standing(move.state) else refuse("nobody"))


class EndFight(Command):
    ending: str = ""
    # So that an old button cannot end a later fight.
    beat: int = 0

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        in_fight(move, self.beat or ANY_BEAT)
        move.game.fights.end(move, self.ending)

    def promise(self, move: AnyMove) -> object:
        return still_open(move)


class Aim(Command):
    """With no fighter, for all whom the GM runs. Target 0 leaves the pick to the bot."""

    target: int
    fighter: int = 0

    def play(self, move: AnyMove) -> None:
        fights: Fights = move.game.fights
        in_fight(move)
        gms = (one for one in fights.standing(move.state) if not isinstance(one, Character) or one.run_by_gm)
        aiming = [move.figure(self.fighter)] if self.fighter else list(gms)
        for one in aiming:
            move.controls(one)
            move.update_figure(one.id, target=self.target and legal_target(move, one, self.target).id)
        if all(one.target == self.target for one in aiming):
            refuse("no_change")
        target = move.figure(self.target).who if self.target else None
        move.tell(Aimed(TABLE, tuple(one.who for one in aiming), target))


def at_beat(move: AnyMove, beat: int) -> None:
    if beat not in (move.state.beat, ANY_BEAT):
        refuse("turn_over")


def in_fight(move: AnyMove, beat: int = ANY_BEAT) -> None:
    at_beat(move, beat) if move.state.fight else refuse("no_fight")


def update_fight(move: AnyMove, **fields: object) -> None:
    move.set(fight=changed(move.state.fight, **fields))


def legal_target(move: AnyMove, attacker: Figure, target_id: int) -> Any:
    target = move.figure(target_id)
    return (
        target
        if target in move.game.fights.targets(move.state, attacker)
        else refuse("no_target", name=target.name)
    )


def still_open(move: AnyMove) -> list[int]:
    return [prompt.id for prompt in move.game.fights.left_open(move.state)]
