"""Seeded evenings of random moves, legal or not, and what must hold after each."""

import random

import msgspec
import pytest

from rules.core import cast
from rules.core.checks import Call
from rules.core.engine import apply, objection
from rules.core.events import TABLE, seen_by
from rules.core.fields import SetValue
from rules.core.fights import AddFoes, Aim, EndFight
from rules.core.house import SetRule
from rules.core.move import Move
from rules.core.refusal import Refusal
from rules.core.scenes import OpenScene
from rules.core.tracks import AddStress
from rules.eden import (
    EDEN,
    checks,
    combat,
    deals,
    fate,
    pressure,
    prompts,
    resist,
    rest,
    wounds,
)
from rules.eden.amend import Amend
from rules.eden.attempts import Checked
from rules.eden.overload import Decide
from rules.eden.state import Wound
from rules.eden.table import Eden
from rules.eden.treatment import Clinic, Treat
from rules.eden.turn import PassTurn
from tests.dice import ScriptedDice
from tests.rules.foes import foe
from tests.rules.harness import GM, GM_IN_PRIVATE


def some_move(table, rng):
    state, pick = table.state, rng.choice

    def one(things):
        return pick([thing.id for thing in things] or [0])

    def coin():
        return rng.random() < 0.3

    hero, other, enemy = one(state.characters), one(state.characters), one(state.enemies)
    anyone, prompt, level = pick([hero, enemy]), one(state.prompts), pick(list(Wound))
    blow = one(blow.fate for blow in state.blows)
    skill, small = pick([None, None, rng.randrange(12)]), rng.randint(1, 4)
    answers = [
        checks.RollCheck(prompt, hero, skill, coin(), coin()),
        checks.Act(table.beat, hero, skill, coin(), coin()),
        combat.Attack(table.beat, anyone, skill, coin(), coin()),
        Amend(one(state.attempts), pick(["favour", "strike"])),
        Treat(hero, other, coin()),
        fate.Accept(prompt),
        fate.Cover(pick([prompt, blow]), anyone),
        fate.Reword(pick([prompt, blow]), level, coin(), coin()),
        resist.Resist(prompt, skill, coin()),
        resist.BuyDown(prompt, small, coin()),
        wounds.ResolveDying(prompt, not coin()),
        wounds.TakeTrauma(prompt),
        Decide(prompt, pick(["finish", "rehab", "death", "asylum"])),
        pressure.RollPressure(prompt, hero),
        deals.PriceDeal(prompt, small),
        deals.PayDeal(prompt, small, coin()),
        rest.Indulge(prompt, hero),
        rest.ChooseExcess(prompt, small - 1),
        combat.EnemiesAttack(table.beat),
        cast.Join(),
    ]
    openings = [
        Call(pick([(), (hero,)])),
        Call((hero,), "" if skill is None else str(skill), hidden=True),
        checks.Favour(hero),
        AddFoes((foe("Дрон", small, coin()),)),
        Aim(anyone, pick([0, hero, enemy])),
        combat.RemoveEnemy(enemy),
        combat.HideEnemyRolls(coin()),
        PassTurn(table.beat),
        fate.Announce(anyone, level),
        Clinic(hero),
        AddStress(hero, small - 2),
        pressure.CallPressure(small),
        deals.AskDeal(hero, small - 2),
        rest.Rest(not coin()),
        SetValue(anyone, pick(["wound", "hindered", "psyche"]), small - 1),
        SetRule(pick(["skill_die", "naturals", "equal_stacking", "resist_flat", "instant_wounds"]), coin()),
        pick([OpenScene(), cast.LeaveChat(), cast.Remove(hero), EndFight("goal")]),
    ]
    return pick(openings if rng.random() < 0.15 else answers)


@pytest.mark.parametrize("seed", range(5))
def test_random_play_keeps_the_table_sound(table, seed):
    rng, dice, made = random.Random(seed), ScriptedDice(seed), 0
    for _ in range(5000):
        actor, command = rng.choice([GM, GM, GM_IN_PRIVATE, *table.players.values()]), some_move(table, rng)
        outcome = apply(EDEN, table.table, actor, command, dice)
        refusal = outcome if isinstance(outcome, Refusal) else None
        assert objection(EDEN, table.table, actor, command) == refusal, command
        if refusal:
            continue
        command.promise(Move(EDEN, table.table, actor, None))
        table.table, made = outcome.table, made + 1
        state = table.state
        assert all(0 <= hero.stress <= 9 for hero in state.characters)
        assert msgspec.json.decode(msgspec.json.encode(state), type=Eden) == state
        assert all(state.fighter(prompt.who.id) for prompt in table.prompts(prompts.Personal))
        for roster in table.prompts(prompts.Roster):
            assert all(state.fighter(hero).in_play for hero in roster.waiting)
        hidden = {attempt.id for attempt in state.attempts if attempt.hidden}
        assert not [
            e for e in seen_by(TABLE, outcome.events) if isinstance(e, Checked) and e.attempt in hidden
        ]
        if routine := EDEN.routine(state):
            assert objection(EDEN, table.table, GM, routine) is None, routine
    assert made > 200
