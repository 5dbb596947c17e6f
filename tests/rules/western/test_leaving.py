"""Somebody falls, leaves or is removed while a choice is open."""

import pytest

from rules.core.cast import Join, LeaveChat, Remove
from rules.core.engine import awaited
from rules.core.scenes import OpenScene
from rules.western import WESTERN
from rules.western.actions import Shot
from rules.western.harm import NameWound
from rules.western.prompts import Choice, Cornered, Hit
from rules.western.situations import ShotLost
from rules.western.state import Side
from rules.western.volley import ChangeWound
from tests.rules.western.conftest import LOW, MID, PASS

EXITS = {
    "removed": lambda table, name: table.play(Remove(table.id(name))),
    "left the chat": lambda table, name: table.play(LeaveChat(), by=name),
    "killed": lambda table, name: table.harm(name, "killed"),
    "knocked out": lambda table, name: table.harm(name, "knockout"),
}
CHOICES = {
    "a basket": lambda table: table.play(table.recover("Кира"), *LOW),
    "a situation": lambda table: table.confront("Кира", "steel"),
    "a shot": lambda table: table.play(table.shot("Кира", "Джо", in_the_back=True)),
    "surrender": lambda table: table.corner("Кира"),
}


@pytest.fixture(params=EXITS)
def leave(request, fight):
    return lambda name: EXITS[request.param](fight, name)


@pytest.mark.parametrize("choice", CHOICES)
def test_nothing_waits_for_one_who_is_gone(fight, leave, choice):
    CHOICES[choice](fight)
    assert awaited(WESTERN, fight.table) == (fight.players["Кира"].id,)
    leave("Кира")
    assert not fight.prompts(Choice)
    assert not any(fighter.damnit for fighter in fight.state.characters)
    fight.end_turn()
    assert fight.players["Кира"].id not in awaited(WESTERN, fight.table)


@pytest.mark.parametrize("choice", CHOICES)
def test_a_new_scene_closes_the_fight_and_every_choice(fight, choice):
    CHOICES[choice](fight)
    fight.play(OpenScene())
    assert not (fight.state.fight or fight.state.prompts or fight["Кира"].damnit)


def test_one_who_comes_back_cornered_is_asked_again(fight):
    fight.corner("Кира")
    fight.play(LeaveChat(), by="Кира")
    fight.play(Join(), by="Кира")
    assert fight.prompt(Cornered).who.name == "Кира"


def test_a_basket_can_be_confirmed_when_its_ally_is_gone(fight, leave):
    fight.set("Бор", stress=8)
    fight.play(fight.rally("Кира", "Бор"), *MID)
    fight.take("more")
    leave("Бор")
    fight.buy("open_up")
    assert fight["Кира"].damnit == 0


def test_a_basket_can_be_confirmed_when_the_distracted_ally_is_gone(fight, leave):
    fight.recruit("Шериф", Side.POSSE)
    fight.play(fight.rally("Кира", "Шериф"), *LOW)
    fight.take("distract")
    leave("Бор")
    fight.buy()
    assert not any(fighter.effects for fighter in fight.state.characters)


@pytest.mark.parametrize("answer", ["take_stress", "refuse_stress"])
def test_a_shot_whose_target_is_gone_is_lost_and_costs_nothing(fight, leave, answer):
    fight.play(fight.shot("Джо", "Кира", in_the_back=True))
    leave("Кира")
    getattr(fight, answer)()
    assert fight.told(ShotLost)
    assert not fight.told(Shot)
    assert fight["Джо"].stress == 0
    assert fight.refusal(fight.shot("Джо", "Бор")) is None


def test_a_shot_whose_shooter_has_panicked_is_lost_and_costs_nothing(fight):
    fight.play(fight.shot("Кира", "Джо", in_the_back=True))
    fight.set("Кира", panic=True)
    fight.take_stress()
    assert fight.told(ShotLost)
    assert fight["Кира"].stress == 0


def test_a_bullet_still_wounds_when_its_shooter_is_gone(fight, leave):
    fight.house(shots_wound=False)
    fight.play(fight.shot("Кира", "Джо"), *MID, 20)
    leave("Кира")
    fight.play(NameWound(fight.prompt(Hit).id, "light"))
    assert fight["Джо"].light == 1


def test_no_wound_is_named_for_a_removed_target(fight):
    fight.house(shots_wound=False)
    fight.play(fight.shot("Кира", "Джо"), *MID, 20)
    wound = NameWound(fight.prompt(Hit).id, "light")
    fight.play(Remove(fight.id("Джо")))
    assert fight.refusal(wound) == "settled"


def test_a_wound_stands_when_its_shooter_is_gone(fight, leave):
    fight.play(fight.shot("Кира", "Джо"), *MID, PASS)
    change = ChangeWound(fight.state.volley.id, 0, "heavy")
    leave("Кира")
    assert (fight["Джо"].light, fight.refusal(change)) == (1, "western.wound_stands")


def test_no_wound_is_changed_for_a_removed_target(fight):
    fight.play(fight.shot("Кира", "Джо"), *MID, PASS)
    change = ChangeWound(fight.state.volley.id, 0, "heavy")
    fight.play(Remove(fight.id("Джо")))
    assert fight.refusal(change) == "western.wound_stands"
