"""Plays the built-in adventures on the rules alone: `python -m benchmarks.adventures [--plays 1000]`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from bot.app import REGISTRY
from bot.features.adventures.format.reading import Adventure
from bot.features.adventures.shelf import built_in
from rules.core.adventure import steps
from rules.core.adventure.playing import ChooseWay, ReadOn, SetOut, offer
from rules.core.cast import Join
from rules.core.checks import Check
from rules.core.command import Command
from rules.core.data import changed
from rules.core.dice import fair_face
from rules.core.engine import Play, apply, objection, open_table
from rules.core.events import Event
from rules.core.move import AnyMove, Move
from rules.core.refusal import Refusal
from rules.core.script import Script, Way
from rules.core.table import NARRATOR, Actor
from rules.eden import combat, fate, overload, pressure, prompts, resist, rest, wounds
from rules.eden.checks import RollCheck, trained
from rules.eden.state import AGILITY, BRAWL, Wound
from rules.western import actions, checks, field, grit, menus, options, panic, situations
from rules.western import prompts as asked

PARTIES = (1, 2, 3, 4)
_MOST_MOVES = 2000
# A sensible hero of Eden pushes a roll that is no better than even, while that leaves them this calm.
_CALM = 6


class Played(NamedTuple):
    ending: str
    scenes: set[str]
    events: list[Event]
    moves: int


class _Dice:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def face(self, seed: str, number: int, sides: int) -> int:
        return fair_face(seed, number, sides)

    def new_seed(self) -> str:
        return self._chance.randbytes(32).hex()


def play(adventure: Adventure, party: int, seed: int, *, sensible: bool) -> Played:
    """Fails if the players are ever left with no move before the end."""
    chance, game = random.Random(f"{seed}/{party}"), REGISTRY.games[adventure.game]
    dice, players = _Dice(chance), [Actor(n, f"Hero {'ABCD'[n - 1]}") for n in range(1, party + 1)]
    table, events = open_table(game, "t", "", "en", NARRATOR, dice).table, list[Event]()
    opening: list[tuple[Actor, Play]] = [(players[0], partial(offer, adventure.script))]
    opening += [*((player, Join()) for player in players[1:]), (players[0], SetOut())]
    for moves in range(_MOST_MOVES):
        if table.state.progress and table.state.progress.over:
            (ended,) = (event for event in events if isinstance(event, steps.AdventureEnded))
            reached = {event.title for event in events if isinstance(event, steps.SceneReached)}
            return Played(ended.ending, reached, events, moves)
        if opening:
            actor, move = opening.pop(0)
        else:
            offers = list(_options(Move(game, table, NARRATOR, None), players))
            chance.shuffle(offers)
            offers.sort(key=lambda option: -option[0] * sensible)
            legal = ((who, one) for _, who, one in offers if not objection(game, table, who, one))
            actor, move = next(legal, None) or _stuck(seed, table.state)
        outcome = apply(game, table, actor, move, dice)
        assert not isinstance(outcome, Refusal), outcome
        table = outcome.table
        events += outcome.events
    return _stuck(seed, table.state)


def _stuck(seed: int, state: object) -> Any:
    raise AssertionError(f"The play of seed {seed} does not end: {state}")


def _options(move: AnyMove, players: list[Actor]) -> Iterator[tuple[float, Actor, Command]]:
    """Every move that a card offers, and how good it looks to a sensible player."""
    for player in players:
        hero = move.table.character_of(player.id)
        if move.state.progress.paused:
            yield 1, player, ReadOn(move.state.progress.beat)
        elif steps.is_quiet(move):
            for n, way in steps.open_choices(move).items():
                yield _appeal(move, hero, way), player, ChooseWay(move.state.progress.beat, n)
        elif hero:
            answers = _eden if move.game.key == "eden" else _western
            yield from ((worth, player, command) for worth, command in answers(move.state, hero))


def _appeal(move: AnyMove, hero: Any, way: Way) -> float:
    """Never gives up, pays rather than rolls, takes the best odds, and fights or loses time last."""
    script = steps.script_of(move.table)
    if not _may_end_well(script, way.exits[0], set()):
        return -1
    if way.trial:
        trial = way.trial
        odds = (
            None
            if trial.opponents or not hero
            else move.game.checks.odds(move.state, hero, trial.skill, trial.difficulty)
        )
        worth = odds.ways / odds.of if odds else 0.1
        # What can be tried without leaving the scene is tried first, if it is likely to work.
        return worth + 1 if not any(way.exits) and worth > 0.5 else worth
    return 0 if any(one.kind == "tick" and one.amount > 0 for one in way.passage.happenings) else 1


def _may_end_well(script: Script, title: str, passed: set[str]) -> bool:
    if not (scene := script.titled(title)):
        return True
    exits = {to for way in scene.ways for to in way.exits if to} - passed
    return scene.ending == "good" or any(_may_end_well(script, to, passed | {title}) for to in exits)


def _eden(state: Any, hero: Any) -> Iterator[tuple[float, Command]]:
    calm, hurt = hero.stress + 2 <= _CALM, hero.wound is Wound.HEAVY
    fighting = next((skill for skill in (AGILITY, BRAWL) if skill in hero.skills), None)
    if state.fight:
        yield 1, combat.Attack(state.fight.beat, hero.id, fighting, overcome=hurt)
    for prompt in state.prompts:
        if isinstance(prompt, Check):
            skill = trained(hero, prompt.skill)
            hard = prompt.difficulty + hero.wound - (skill is not None) > 3
            yield 1, RollCheck(prompt.id, hero.id, skill, False, hurt)
            yield 2 * (hard and calm), RollCheck(prompt.id, hero.id, skill, True, hurt)
        elif isinstance(prompt, prompts.Pressure):
            yield 1, pressure.RollPressure(prompt.id, hero.id)
        elif isinstance(prompt, prompts.Fate):
            yield from ((1.5, fate.Accept(prompt.id)), (2 * calm, resist.Resist(prompt.id, fighting)))
            yield from ((2 * calm + n / 10, resist.BuyDown(prompt.id, n, sure=True)) for n in (1, 2))
            yield 0, fate.Cover(prompt.id, hero.id)
        elif isinstance(prompt, prompts.Respite):
            yield from ((2, rest.Indulge(prompt.id, hero.id)), (1, rest.Abstain(prompt.id, hero.id)))
        elif isinstance(prompt, prompts.Trauma):
            yield 1, wounds.TakeTrauma(prompt.id)
        elif isinstance(prompt, prompts.Overload):
            yield from ((1, overload.Decide(prompt.id, "rehab")), (0, overload.Decide(prompt.id, "finish")))


def _western(state: Any, hero: Any) -> Iterator[tuple[float, Command]]:
    beat, frayed = state.beat, hero.stress >= 2 * hero.character - 2
    if state.fight:
        yield from ((1, actions.Shoot(beat, hero.id)), (0, actions.Wait(beat, hero.id)))
        yield 0.9, actions.Strike(beat, hero.id)
        yield from ((2 * frayed + hides / 10, grit.Recover(beat, hero.id, hides)) for hides in (True, False))
        # Cover is worth a walk, which leaves the shot as it is.
        for kind, move, _ in options.options(state, hero):
            if kind == "cover":
                yield 1.5, changed(move, gait="walk") if isinstance(move, field.Go) else move
        yield from ((2 * bool(one.panic), grit.Rally(beat, hero.id, one.id)) for one in state.allies(hero))
    for prompt in state.prompts:
        answers: list[Command] = []
        if isinstance(prompt, Check):
            answers = [checks.RollTest(prompt.id)]
        elif isinstance(prompt, asked.PanicDue):
            answers = [panic.RollPanic(prompt.id)]
        elif isinstance(prompt, asked.Cornered):
            answers = [panic.AnswerCornered(prompt.id, surrender=one) for one in (False, True)]
        elif isinstance(prompt, asked.Dilemma):
            answers = [situations.Face(prompt.id, take_stress=one) for one in (False, True)]
        elif isinstance(prompt, asked.Shop):
            for pick in menus.Basket(state, prompt).options():
                yield (
                    5 if pick.item in ("more", "end_panic") else 3,
                    grit.Take(prompt.id, pick.item, pick.target),
                )
            answers = [grit.Checkout(prompt.id)]
        yield from ((4, answer) for answer in answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--plays", type=int, default=1000, help="of each adventure and manner, over all parties"
    )
    parser.add_argument("--adventure", choices=list(built_in(REGISTRY, "en")))
    parser.add_argument("--manner", choices=("random", "sensible"))
    args = parser.parse_args()
    print("| Adventure | Play | Heroes | Good | Bitter | Bad | Moves | Scenes reached |\n" + "|---" * 8 + "|")
    for key, adventure in built_in(REGISTRY, "en").items():
        for manner in [args.manner] if args.manner else ("random", "sensible"):
            sensible = manner == "sensible"
            for party in PARTIES if args.adventure in (None, key) else ():
                plays = [
                    play(adventure, party, n, sensible=sensible) for n in range(args.plays // len(PARTIES))
                ]
                endings, reached = (
                    Counter(one.ending for one in plays),
                    set().union(*(p.scenes for p in plays)),
                )
                cells = [adventure.script.title, manner, str(party)]
                cells += [f"{endings[ending] / len(plays):.0%}" for ending in ("good", "mixed", "bad")]
                cells += [f"{sum(one.moves for one in plays) / len(plays):.0f}"]
                print("|", " | ".join([*cells, f"{len(reached)} of {len(adventure.script.scenes)}"]), "|")


if __name__ == "__main__":
    main()
