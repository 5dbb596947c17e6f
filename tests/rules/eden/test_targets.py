"""Whom each fighter attacks, and the enemies' side in one move."""

import pytest

from rules.core.fights import Aim
from rules.eden import EDEN
from rules.eden.attempts import Checked
from rules.eden.combat import Attack, EnemiesAttack
from rules.eden.fights import target_of
from rules.eden.prompts import Fate
from rules.eden.state import Wound
from rules.eden.turn import TurnGoes


@pytest.fixture(autouse=True)
def fight(table):
    table.fight("Барсук", "Крот", "Хорь", "Уж")


def aims(table, *names):
    return [target_of(table.state, table[name]).name for name in names]


def volley(table, *faces):
    table.play(EnemiesAttack(table.beat), *faces)
    return [(e.who.name, e.target.name) for e in table.told(Checked)]


def test_a_target_is_its_choosers_alone(table):
    table.play(Aim(table.id("Уж"), table.id("Кира")), by="Кира")
    assert aims(table, "Кира", "Бор", "Ян") == ["Уж", "Крот", "Хорь"]
    assert table.refusal(Aim(table.id("Уж"), table.id("Бор")), by="Кира") == "not_yours"


def test_a_named_target_is_kept_until_it_falls(table):
    table.attack("Кира", 3, target=table.id("Хорь"))
    assert (table["Хорь"].wound, aims(table, "Кира")) == (Wound.LIGHT, ["Хорь"])
    table.wound("Хорь", Wound.HEAVY)
    assert aims(table, "Кира", "Бор", "Ян") == ["Барсук", "Крот", "Уж"]
    assert table.refusal(Attack(table.beat, table.id("Кира"), target=table.id("Хорь"))) == "no_target"


def test_each_enemy_attacks_once_and_the_targets_spread(table):
    table.pass_turn()
    assert volley(table, 3, 3, 3, 3) == [("Барсук", "Кира"), ("Крот", "Бор"), ("Хорь", "Ян"), ("Уж", "Кира")]
    assert (len(table.prompts(Fate)), len(table.told(TurnGoes)), table.side) == (4, 1, "enemies")


def test_the_first_failure_ends_it_and_those_who_did_not_act_go_first_next_time(table):
    table.pass_turn()
    assert [who for who, _ in volley(table, 3, 2)] == ["Барсук", "Крот"]
    assert table.refusal(EnemiesAttack(table.beat)) == "eden.heroes_turn"
    table.pass_turn()
    assert [who for who, _ in volley(table, 3, 3, 1)] == ["Хорь", "Уж", "Барсук"]


def test_an_enemy_who_cannot_hit_goes_last(table):
    table.given("Барсук", difficulty=7)
    table.pass_turn()
    assert [who for who, _ in volley(table, 3, 3, 3, 6)] == ["Крот", "Хорь", "Уж", "Барсук"]


def test_enemies_leave_the_fallen_alone_unless_the_gm_says_otherwise(table):
    table.given("Кира", wound=Wound.MORTAL)
    assert aims(table, "Барсук", "Крот", "Хорь", "Уж") == ["Бор", "Ян", "Бор", "Ян"]
    table.play(Aim(table.id("Кира"), table.id("Крот")))
    assert aims(table, "Барсук", "Крот", "Хорь") == ["Бор", "Кира", "Ян"]
    table.play(Aim(0))
    assert aims(table, "Крот") == ["Ян"]


def test_the_turn_is_new_only_when_the_side_changes(table):
    first = EDEN.fights.turn(table.state)
    table.attack("Кира", 3)
    assert EDEN.fights.turn(table.state) == first != 0
    table.attack("Кира", 1)
    second = EDEN.fights.turn(table.state)
    volley(table, 1)
    assert len({first, second, EDEN.fights.turn(table.state)}) == 3
