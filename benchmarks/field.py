"""Plays 4 against 4 on each ready field, on the rules alone: `python -m benchmarks.field [--fights 1000]`."""

import argparse
import random
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any, NamedTuple

from bot.app import REGISTRY
from bot.games.western.places import READY, ready_field
from bot.ui.view import group_view
from rules.core import Command
from rules.core.cast import Join
from rules.core.engine import apply, objection, open_table
from rules.core.fights import AddFoes
from rules.core.refusal import Refusal
from rules.core.script import Foe
from rules.core.table import Actor
from rules.western import WESTERN, ground
from rules.western.actions import Shoot, Wait
from rules.western.field import Go, LayField, TakeStance
from rules.western.harm import ReportAlone
from rules.western.panic import AnswerCornered, RollPanic
from rules.western.prompts import Alone, Cornered, Dilemma, PanicDue
from rules.western.side import PlaySide
from rules.western.situations import Face
from rules.western.state import Fighter, Side, Stance
from rules.western.table import Western
from rules.western.targets import faced
from rules.western.turn import EndTurn, outcome

GM = Actor(1, "GM")
_MOST_TURNS = 100
# A fighter's moves for one turn, each tried in its order.
Manner = Callable[[Western, Fighter], Iterator[Command]]


class Fought(NamedTuple):
    # None if it did not end.
    won: bool | None
    turns: int


class _Dice:
    def __init__(self, seed: str) -> None:
        self._chance = random.Random(seed)

    def face(self, seed: str, number: int, sides: int) -> int:
        return self._chance.randint(1, sides)

    def new_seed(self) -> str:
        return "00" * 32


def stands_still(state: Western, fighter: Fighter) -> Iterator[Command]:
    yield Shoot(state.beat, fighter.id)


def manoeuvres(state: Western, fighter: Fighter) -> Iterator[Command]:
    """Two make for the place aside, the other two take cover, and each takes the best shot."""
    band = [one.id for one in state.characters if one.side is fighter.side]
    flank = next(ground.spot_at(place) for place in ground.places(state) if place.aside)
    taken = ground.enemies_at(state, fighter, flank)
    goal = flank if fighter.id in band[:2] and not taken else ground.nearest_cover(state, fighter)
    if goal and goal != ground.spot_of(state, fighter):
        yield Go(state.beat, fighter.id, goal.at, goal.aside)
    yield TakeStance(state.beat, fighter.id, Stance.COVER)

    def worth(enemy: Fighter) -> tuple[bool, int, int]:
        return not enemy.panic, sum(ground.terms(state, fighter, enemy).values()), enemy.wounds

    if target := max(faced(state, fighter), key=worth, default=None):
        yield Shoot(state.beat, fighter.id, target.id)


def fight(field: str, seed: int, heroes: Manner, foes: Manner | None) -> Fought:
    """With no manner, the enemies are played by the GM's one tap. The heroes go first in every turn."""
    dice = _Dice(f"{field}/{seed}")
    table = open_table(WESTERN, "t", "", "en", GM, dice).table

    def play(move: Command, actor: Actor = GM) -> None:
        nonlocal table
        result = apply(WESTERN, table, actor, move, dice)
        assert not isinstance(result, Refusal), (move, result)
        table = result.table

    def try_to(move: Command) -> None:
        if outcome(table.state) is None and not objection(WESTERN, table, GM, move):
            play(move)
            while table.state.prompts:
                play(_answer(table.state.prompts[0]))

    for n in range(4):
        play(Join(), Actor(2 + n, f"Hero {'ABCD'[n]}"))
    play(LayField(ready_field(group_view(REGISTRY, table), field)))
    play(AddFoes(tuple(Foe(f"Bandit {n + 1}") for n in range(4)), "plain"))
    while outcome(table.state) is None and table.state.turn <= _MOST_TURNS:
        for id in [one.id for one in table.state.standing]:
            fighter = next(one for one in table.state.characters if one.id == id)
            if manner := heroes if fighter.side is Side.POSSE else foes:
                for move in (*manner(table.state, fighter), Wait(table.state.beat, id)):
                    try_to(move)
        try_to(PlaySide(table.state.beat))
        try_to(EndTurn(table.state.beat))
    return Fought(outcome(table.state), table.state.turn)


def _answer(prompt: Any) -> Command:
    match prompt:
        case PanicDue():
            return RollPanic(prompt.id)
        case Cornered():
            return AnswerCornered(prompt.id, surrender=True)
        case Alone():
            return ReportAlone(prompt.who.id)
    assert isinstance(prompt, Dilemma), prompt
    return Face(prompt.id, take_stress=prompt.situation == "advance")


MATCHES: dict[str, tuple[Manner, Manner | None]] = {
    "manoeuvre / stand still": (manoeuvres, stands_still),
    "stand still / manoeuvre": (stands_still, manoeuvres),
    "manoeuvre / one tap": (manoeuvres, None),
    "stand still / one tap": (stands_still, None),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=1000, help="of each match on each field")
    fights = parser.parse_args().fights
    print("| Field | Heroes / enemies | Ended | Median turns | Longest | Heroes win |\n" + "|---" * 6 + "|")
    for field in READY:
        for name, manners in MATCHES.items():
            fought = [fight(field, seed, *manners) for seed in range(fights)]
            turns, ended = [one.turns for one in fought], sum(one.won is not None for one in fought)
            wins = sum(bool(one.won) for one in fought) / fights
            print(
                f"| {field} | {name} | {ended} | {median(turns):g} | {max(turns)} | {wins:.0%} |", flush=True
            )


if __name__ == "__main__":
    main()
