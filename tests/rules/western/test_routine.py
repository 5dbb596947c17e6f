"""With no GM, nothing ever waits for one."""

import pytest

from rules.core.data import changed
from rules.core.dice import Seal
from rules.core.engine import apply, objection
from rules.core.fights import FightEnded, StartFight
from rules.core.refusal import Refusal
from rules.western import WESTERN
from rules.western.actions import Shoot, Wait
from rules.western.panic import AnswerCornered, RollPanic
from rules.western.prompts import Cornered, PanicDue, Threat
from rules.western.situations import Face
from rules.western.state import Side, Weapon
from tests.dice import ScriptedDice
from tests.rules.harness import GM
from tests.rules.western.conftest import RULINGS, WesternTable


def players_move(table):
    for prompt in table.state.prompts:
        answers = {
            PanicDue: RollPanic(prompt.id),
            Cornered: AnswerCornered(prompt.id, False),
            Threat: Face(prompt.id, False),
        }
        return table.players[prompt.who.name], answers[type(prompt)]
    hero = next(f for f in table.state.standing if f.player and not f.panic and "action" not in f.done)
    shot = Shoot(table.state.beat, hero.id)
    return table.players[hero.name], Wait(shot.beat, hero.id) if objection(
        WESTERN, table.table, GM, shot
    ) else shot


@pytest.mark.parametrize("switched_off", [(), RULINGS], ids=["a new table", "no rulings"])
@pytest.mark.parametrize("seed", range(10))
def test_a_fight_comes_to_its_end_on_the_players_moves_alone(seed, switched_off):
    table, dice = WesternTable(), ScriptedDice(seed)
    table.house(**dict.fromkeys(switched_off, False))
    table.recruit("Шериф", Side.POSSE)
    table.recruit("Нож", weapon=Weapon.BLADE)
    table.play(StartFight())
    table.table = changed(table.table, seal=Seal(dice.new_seed()), hidden_seal=Seal(dice.new_seed()))
    ends = []
    for _ in range(400):
        command = WESTERN.routine(table.state)
        if not (command or table.state.fight):
            break
        actor, command = (GM, command) if command else players_move(table)
        outcome = apply(WESTERN, table.table, actor, command, dice)
        assert not isinstance(outcome, Refusal), (command, outcome)
        table.table = outcome.table
        ends += [event.won for event in outcome.events if isinstance(event, FightEnded)]
    assert ends in ([True], [False])
    assert not table.state.prompts


def test_outside_a_fight_panic_and_adrenaline_pass(table):
    table.set("Кира", panic=1)
    table.set("Бор", adrenaline=3)
    while command := WESTERN.routine(table.state):
        table.play(command)
    assert (table["Кира"].panic, table["Бор"].adrenaline, table["Бор"].stress) == (None, 0, 2)
