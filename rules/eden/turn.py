"""Whose turn it is in a fight: a side that succeeds keeps it, and one that fails hands it over."""

from collections.abc import Callable

from rules.core import TABLE, Command, Event, changed, refuse
from rules.core.fights import in_fight, still_open, update_fight
from rules.eden.attempts import announce, can_overcome, remember
from rules.eden.state import Attempt, Enemy, Hero, Side
from rules.eden.table import Eden, EdenMove, fight

# Does what a success or a failure leads to, and returns the id of the prompt that depends on it, or 0.
Effect = Callable[[EdenMove, Attempt, bool], int]


class TurnGoes(Event):
    side: Side
    kept: bool = False


class PassTurn(Command):
    beat: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        in_fight(move, self.beat)
        side = other(fight(move).side)
        _give_turn(move, side)
        move.tell(TurnGoes(TABLE, side))

    def promise(self, move: EdenMove) -> object:
        return still_open(move)


def other(side: Side) -> Side:
    return "enemies" if side == "heroes" else "heroes"


def able(state: Eden, side: Side) -> list[Hero | Enemy]:
    if side == "enemies":
        return [enemy for enemy in state.enemies if enemy.can_act]
    return [hero for hero in state.characters if hero.can_act or can_overcome(hero)]


def needs_turn(move: EdenMove, side: Side) -> None:
    if move.state.fight and move.state.fight.side != side:
        refuse("eden.enemies_turn" if side == "heroes" else "eden.heroes_turn")


def as_action(move: EdenMove, attempt: Attempt) -> Attempt:
    """In a fight, this attempt will pass or keep the turn."""
    if not move.state.fight:
        return attempt
    update_fight(move, acted=tuple(sorted({*move.state.fight.acted, attempt.who.id})))
    return changed(attempt, beat=move.state.fight.beat)


def watch_round(move: EdenMove) -> None:
    """Once all of a side who can act have had a go, its list starts again."""
    state = move.state
    if not state.fight:
        return
    acted = set(state.fight.acted)
    if all(hero.id in acted for hero in able(state, "heroes")):
        acted -= {hero.id for hero in state.characters}
    if all(enemy.id in acted for enemy in able(state, "enemies")):
        acted -= {enemy.id for enemy in state.enemies}
    update_fight(move, acted=tuple(sorted(acted)))


def conclude(
    move: EdenMove, attempt: Attempt, effect: Effect | None = None, *, amended: bool = False
) -> None:
    """Tells the result and acts on it. If the attempt was an action, the turn follows it."""
    success = announce(move, attempt, amended=amended)
    prompt = effect(move, attempt, success) if effect else 0
    if attempt.beat:
        own: Side = "heroes" if isinstance(move.state.fighter(attempt.who.id), Hero) else "enemies"
        side = own if success else other(own)
        _give_turn(move, side)
        move.tell(TurnGoes(TABLE, side, kept=success))
    remember(move, changed(attempt, prompt=prompt, beat=move.state.beat if attempt.beat else 0))


def _give_turn(move: EdenMove, side: Side) -> None:
    beat, was = move.new_id(), fight(move)
    update_fight(move, side=side, beat=beat, since=was.since if side == was.side else beat)
