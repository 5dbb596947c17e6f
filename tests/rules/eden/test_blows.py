"""An enemy's wound lands at once, and stays the GM's to change until a move depends on it."""

import pytest

from rules.core.fights import FightEnded
from rules.eden.amend import Amend
from rules.eden.fate import Cover, Reword
from rules.eden.fights import FightResumed
from rules.eden.prompts import Fate
from rules.eden.rest import Rest
from rules.eden.state import AGILITY, Wound
from tests.rules.foes import foe

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


def hit(table, *faces, **options):
    table.attack("Кира", *faces, **options)
    return table.state.blows[-1].fate.id


def test_it_lands_at_once_at_a_new_table(table):
    table.fight("Барсук")
    hit(table, 6)
    assert (table["Барсук"].wound, table.prompts(Fate)) == (MEDIUM, [])


@pytest.mark.parametrize(("level", "wound"), [(NONE, LIGHT), (LIGHT, MEDIUM), (MORTAL, MORTAL)])
def test_a_change_is_worked_out_from_the_wound_held_before(table, level, wound):
    table.fight("Барсук", "Крот")
    hit(table, 3)
    change = Reword(hit(table, 6), level)
    assert table.refusal(change, by="Кира") == "gm_only"
    table.play(change)
    assert table["Барсук"].wound is wound


def test_the_gm_can_add_tags_and_take_them_off_again(table):
    table.fight("Барсук")
    blow = hit(table, 3)
    table.play(Reword(blow, LIGHT, slows=True, hinders=True))
    table.play(Reword(blow, LIGHT, slows=True))
    assert (table["Барсук"].wound, table["Барсук"].slowed, table["Барсук"].hindered) == (LIGHT, True, False)


def test_another_enemy_covers_once(table):
    table.fight("Барсук", "Крот")
    cover = Cover(hit(table, 6), table.id("Крот"))
    assert table.refusal(cover, by="Кира") == "gm_only"
    table.play(cover)
    assert (table["Барсук"].wound, table["Крот"].wound) == (NONE, MEDIUM)
    assert table.refusal(Cover(table.state.blows[-1].fate.id, table.id("Барсук"))) == "eden.covered_already"


def test_it_stands_once_the_enemy_is_hit_again_or_the_enemies_roll(table):
    table.fight("Барсук", "Крот")
    first = hit(table, 3)
    table.attack("Бор", 3)
    assert table.refusal(Reword(first, NONE)) is None
    second = hit(table, 3)
    assert table.refusal(Reword(first, NONE)) == "settled"
    table.pass_turn()
    table.attack("Крот", 1)
    assert table.refusal(Reword(second, NONE)) == "settled"


def test_an_amended_roll_takes_its_wound_back(table):
    table.fight("Барсук")
    hit(table, 2, skill=AGILITY)
    table.play(Amend(table.check.attempt, "strike"))
    assert (table["Барсук"].wound, table.side) == (NONE, "enemies")
    table.play(Amend(table.check.attempt, "favour"))
    assert (table["Барсук"].wound, table.side) == (LIGHT, "heroes")


def test_changing_the_winning_blow_resumes_the_fight(table):
    table.fight("Барсук")
    blow = hit(table, 6, 2, push=True)
    assert table.told(FightEnded)[0].won
    table.play(Reword(blow, MEDIUM))
    assert (len(table.told(FightResumed)), table.side, table["Барсук"].wound) == (1, "heroes", MEDIUM)


def test_a_won_fight_stays_won_once_the_story_goes_on(table):
    table.fight(foe("Охранник", extra=True))
    blow = hit(table, 3)
    table.play(Rest())
    assert table.refusal(Reword(blow, NONE)) == "settled"
